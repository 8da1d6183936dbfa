"""The options of the commands that keep something of many deals."""

from pathlib import Path

import click

from solitaire_solver.studies import output as output_options

from .options import Options, together

transcript_options = together(
    click.option("--moves", is_flag=True, help="Put the moves in each row."),
    click.option("--transcripts", type=click.Path(file_okay=False, path_type=Path), help="A folder for the wins."),
    click.option(
        "--transcript-format", type=click.Choice(output_options.TRANSCRIPT_FORMATS), default="text", show_default=True
    ),
)


def output_options_in(options: Options) -> output_options.Keeping:
    return output_options.Keeping(*(options[name] for name in output_options.Keeping._fields))

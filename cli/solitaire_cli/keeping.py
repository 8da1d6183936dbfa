"""The options of the commands that keep something of many deals."""

from pathlib import Path

import click

from solitaire_solver.studies import output as keeping

from .options import Options, together

transcript_options = together(
    click.option("--moves", is_flag=True, help="Put the moves in each row."),
    click.option("--transcripts", type=click.Path(file_okay=False, path_type=Path), help="A folder for the wins."),
    click.option(
        "--transcript-format", type=click.Choice(keeping.TRANSCRIPT_FORMATS), default="text", show_default=True
    ),
)


def keeping_in(options: Options) -> keeping.Keeping:
    return keeping.Keeping(*(options[name] for name in keeping.Keeping._fields))

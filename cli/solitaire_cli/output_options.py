"""The options for the output and the workers of commands that handle many deals."""

from pathlib import Path

import click

from solitaire_solver.formats.transcripts.writing import SUFFIXES
from solitaire_solver.studies.output import OutputOptions
from solitaire_solver.support.workers.in_order import WorkerOptions

from .options import Options, together

transcript_options = together(
    click.option("--moves", is_flag=True, help="Put the moves in each row."),
    click.option("--transcripts", type=click.Path(file_okay=False, path_type=Path), help="A folder for the wins."),
    click.option("--transcript-format", type=click.Choice(list(SUFFIXES)), default="text", show_default=True),
)


def output_in(options: Options) -> OutputOptions:
    return OutputOptions(options["output"], *(options[name] for name in OutputOptions._fields[1:]))


def workers_in(options: Options) -> WorkerOptions:
    return WorkerOptions(options["jobs"], options["scheduler"])

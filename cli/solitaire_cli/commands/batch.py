from typing import Any

import click

from solitaire_solver.studies.batch import run as batch

from ..display import Terminal, show_rows
from ..options import (
    OUTPUT,
    after_option,
    force_option,
    given_in,
    goal_in,
    json_option,
    limits_in,
    rule_options,
    search_options,
    shuffle_option,
    worker_options,
    workers_in,
)
from ..output_options import output_options_in, transcript_options
from ..status import BAD_INPUT, YES


@click.command("batch")
@click.argument("file", type=click.Path(readable=False), metavar="A..B|FILE")
@shuffle_option
@after_option
@rule_options
@search_options
@click.option("-o", "--output", type=OUTPUT, help="Write rows to this .jsonl or .csv file, or resume it.")
@click.option("--retry-unknown", is_flag=True, help="Solve again the rows of -o that met a limit.")
@click.option("--recheck", is_flag=True, help="Have the other backend confirm each loss of -o.")
@click.option("--verdict-only", is_flag=True, help="For studies: wins are refereed, but not shortened or kept.")
@click.option("--rate", is_flag=True, help="Klondike: add each deal's rating, from 0 to 100.")
@force_option
@transcript_options
@worker_options
@json_option
def command(**options: Any) -> int:
    """Solve a range of seeds, or a file of many deals.

    Rows come in order. With -o, the same command again takes up where it stopped.

    \b
    Examples:
      solitaire-solve batch 1..10000 -o results.jsonl --transcripts wins/
      solitaire-solve batch 1..10000 -o results.jsonl --retry-unknown --time-limit 600
      solitaire-solve batch 1..10000 -o results.jsonl --recheck
      solitaire-solve batch deals.txt --draw 1 --rate -o results.csv
    """
    again = options["verdict_only"], options["retry_unknown"], options["recheck"], options["rate"]
    how, terminal = batch.Solving(goal_in(options), options["backend"], limits_in(options), *again), Terminal()
    show_rows(batch.run(given_in(options), how, output_options_in(options), workers_in(options), terminal))
    return BAD_INPUT if terminal.had_an_error else YES

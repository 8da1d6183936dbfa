from typing import Any

import click

from solitaire_solver import InputError
from solitaire_solver.analysis.klondike.reasons import OTHER
from solitaire_solver.analysis.klondike.record import HABITS
from solitaire_solver.games.klondike.difficulty import GRADES
from solitaire_solver.studies.generating.levels import MOST_LEVELS
from solitaire_solver.studies.generating.puzzles import run_puzzles
from solitaire_solver.studies.generating.run import GenerateOptions, run_generate

from ..arguments import DealArguments
from ..display import Terminal, show_rows
from ..options import (
    OUTPUT,
    Options,
    after_option,
    force_option,
    json_option,
    limit_options,
    limits_in,
    rule_options,
    shuffle_option,
    single_option,
    worker_options,
)
from ..output_options import output_in, transcript_options, workers_in
from ..status import BAD_INPUT, YES

PUZZLE_TIPS = [tip for tip in HABITS if tip != OTHER]


@click.command("generate")
@click.argument("file", type=click.Path(readable=False), required=False, metavar="[A..B|FILE]")
@click.option("--count", type=click.IntRange(1), help="How many deals.  [default: 10, or all of a range or a file]")
@single_option("--seed", metavar="N", help="The first seed to try.  [default: 1]")
@click.option("--daily", metavar="DATE", help="A deal for each day from this one, such as 2027-01-31.")
@click.option("--difficulty", type=click.Choice(list(GRADES)), help="Klondike: only deals of this grade.")
@click.option("--levels", type=click.IntRange(1, MOST_LEVELS), help="Klondike: a pack of so many, easiest first.")
@click.option("--pack", type=OUTPUT, help="Write the levels to this new .json file.")
@click.option("--puzzles", type=click.IntRange(1), metavar="N", help="Klondike: so many puzzles, for `play`.")
@click.option("--tip", type=click.Choice(PUZZLE_TIPS), help="Only puzzles of this tip.")
@shuffle_option
@after_option
@rule_options
@limit_options
@click.option("-o", "--output", type=OUTPUT, help="Write rows to this new .jsonl or .csv file.")
@force_option
@transcript_options
@worker_options
@json_option
def command(**options: Any) -> int:
    """List winnable deals: from a seed on, among your own, or one for each day; or make levels or puzzles.

    \b
    Examples:
      solitaire-solve generate --count 100 --difficulty hard
      solitaire-solve generate --count 1000 --draw 1 --seed 5000 --moves -o deals.jsonl
      solitaire-solve generate --levels 100 --pack pack.json
      solitaire-solve generate deals.txt --levels 20 --pack pack.json
      solitaire-solve generate --puzzles 50 -o puzzles.jsonl
      solitaire-solve generate --daily 2027-01-01 --count 365 --difficulty easy
    """
    _check(options)
    generate_options = GenerateOptions(*(options[name] for name in ("count", "difficulty", "levels", "pack", "daily")))
    limits, deals = limits_in(options), DealArguments(options).many(terminal := Terminal())
    rest = limits, output_in(options), workers_in(options), terminal
    if options["puzzles"]:
        show_rows(run_puzzles(deals, options["puzzles"], options["tip"], *rest))
    else:
        show_rows(run_generate(deals, generate_options, *rest))
    return BAD_INPUT if terminal.had_an_error else YES


def _check(options: Options) -> None:
    if options["pack"] and not options["levels"]:
        raise InputError("--pack needs --levels, the number of levels in it")
    for name in ("count", "difficulty", "daily", "output", "transcripts"):
        if options[name] and options["levels"]:
            raise InputError(f"--{name} is for a list of deals, and --levels makes a pack, which goes to --pack")
    if options["tip"] and not options["puzzles"]:
        raise InputError("--tip needs --puzzles, the number of puzzles")
    for name in ("count", "difficulty", "daily", "levels", "moves", "transcripts"):
        if options[name] and options["puzzles"]:
            raise InputError(f"--{name} is for deals, and does not go with --puzzles")
    if options["file"] is not None and options["seed"] is not None:
        raise InputError("give either the deals to choose from, or --seed, the first to try")
    for name, words in {"file": "a file or a range", "seed": "--seed", "shuffle": "--shuffle"}.items():
        if options[name] is not None and options["daily"] is not None:
            raise InputError(f"each day has game numbers of its own, so --daily cannot go with {words}")

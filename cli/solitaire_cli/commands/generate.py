import sys
from contextlib import closing, nullcontext
from typing import Any

import click

from solitaire_solver import InputError, Verdict
from solitaire_solver.batch.generation import Sieve
from solitaire_solver.batch.result_file import encoding_of
from solitaire_solver.batch.rows import CSV_HEADER
from solitaire_solver.batch.workers import in_order
from solitaire_solver.deals.numberings import NUMBERINGS
from solitaire_solver.deals.settings import rules_from
from solitaire_solver.files import replacing
from solitaire_solver.klondike.players.difficulty import GRADES
from solitaire_solver.klondike.rules import Rules

from ..many import TranscriptFolder, progress, seeds_in, task_from, transcript_options, warn
from ..options import OUTPUT, json_option, limit_options, number_in, rule_options, shuffle_option, worker_options
from ..overwriting import force_option, holds_something, refusal

MOST_IN_VAIN = 1_000_000  # seeds in a row


@click.command("generate")
@click.option("--count", type=click.IntRange(1), default=10, show_default=True, help="How many deals.")
@click.option("--seed", "--start", metavar="N", default="1", show_default=True, help="The first seed to try.")
@click.option("--difficulty", type=click.Choice(list(GRADES)), help="Klondike: only deals of this grade.")
@shuffle_option
@rule_options
@limit_options
@click.option("-o", "--output", type=OUTPUT, help="Write rows to this new .jsonl or .csv file.")
@force_option
@transcript_options
@worker_options
@json_option
def command(count: int, **options: Any) -> None:
    """List winnable deals: the first so many from a seed on.

    \b
    Examples:
      solitaire-solve generate --count 100 --difficulty hard
      solitaire-solve generate --count 1000 --draw 1 --seed 5000 --moves -o deals.jsonl
    """
    seed, options["shuffle"], settings = number_in(options["seed"], options)
    rules, shuffle, output = rules_from({}, settings), options["shuffle"] or "pysolfc", options["output"]
    if options["difficulty"] and not isinstance(rules, Rules):
        raise InputError("--difficulty is for Klondike only")
    seeds = range(seeds_in(str(seed), shuffle, rules).start, NUMBERINGS[shuffle].seeds.stop)
    if output and holds_something(output) and not options["force"]:
        raise refusal(output, "exists")
    encoding = encoding_of(output) if output else "json" if options["as_json"] else "text"
    sieve = Sieve(task_from(options, rules, (encoding,)), options["difficulty"])
    transcripts, found, last = TranscriptFolder(options), 0, seed
    with (
        replacing(output) if output and str(output) != "-" else nullcontext(sys.stdout) as file,
        progress(count, "deal", not output) as count_one,
        closing(in_order(sieve, seeds, options["jobs"], options["scheduler"])) as sieved,
    ):
        file.write(CSV_HEADER * (encoding == "csv"))
        for tried, done in zip(seeds, sieved, strict=False):
            if done and done.verdict is Verdict.UNKNOWN:
                warn(f"seed {tried} is passed over, as it met a limit; with larger limits the list may differ")
            elif done:
                transcripts.save(done)
                print(done.lines[0], end="", file=file, flush=True)
                count_one()
                found, last = found + 1, tried
            if found == count or tried - last >= MOST_IN_VAIN:
                break
    if found < count:
        raise InputError(f"only {found} such deals were found in seeds {seed} to {tried}")

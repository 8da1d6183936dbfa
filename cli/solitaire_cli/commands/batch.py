from collections import Counter
from typing import Any

import click

from solitaire_solver import InputError, Verdict
from solitaire_solver.studies.batch.recheck import Losses
from solitaire_solver.studies.batch.run import BatchOptions, BatchSummary, run_batch
from solitaire_solver.studies.batch.tallying import run_tally
from solitaire_solver.studies.deals import SeedRange

from ..arguments import DealArguments
from ..display import Terminal, show_rows
from ..options import (
    OUTPUT,
    Options,
    after_option,
    force_option,
    goal_in,
    json_option,
    limits_in,
    search_options,
    several_rule_options,
    shuffle_option,
    worker_options,
)
from ..output_options import output_in, transcript_options, workers_in
from ..several_rules import combinations_in
from ..status import BAD_INPUT, YES


@click.command("batch")
@click.argument("file", type=click.Path(readable=False), metavar="A..B|FILE")
@shuffle_option
@after_option
@several_rule_options
@search_options
@click.option("-o", "--output", type=OUTPUT, help="Write rows to this .jsonl or .csv file, or resume it.")
@click.option("--tally", type=OUTPUT, help="For long runs: keep only counts and hard deals in this .json file.")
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

    Rows come in order. With -o or --tally, the same command again takes up where it stopped.
    A rule may have several values, as in `--draw 1 --draw 3`, `--draw 1,3` or `--passes 1..5`.

    \b
    Examples:
      solitaire-solve batch 1..10000 -o results.jsonl --transcripts wins/
      solitaire-solve batch 1..10000 -o results.jsonl --retry-unknown --time-limit 600
      solitaire-solve batch 1..10000 -o results.jsonl --recheck
      solitaire-solve batch 1..10000 --passes 1..5,unlimited -o curve.csv
      solitaire-solve batch 1..100000000 --verdict-only --tally run.json
      solitaire-solve batch deals.txt --draw 1 --rate -o results.csv
    """
    _check(options, goal := goal_in(options))
    flags = options["verdict_only"], options["retry_unknown"], options["recheck"], options["rate"]
    (settings, *others), varied = combinations_in(options)
    if varied and options["tally"]:
        raise InputError("a tally has one set of rules; make one for each, which `stats` takes together, or use -o")
    batch_options = BatchOptions(goal, options["backend"], limits_in(options), *flags, varied)
    deals, summary = DealArguments(options, settings).many(terminal := Terminal(), *others), BatchSummary()
    output, workers = output_in(options), workers_in(options)
    if not options["tally"]:
        show_rows(run_batch(deals, batch_options, output, workers, terminal, summary))
    elif isinstance(deals, SeedRange):
        show_rows(run_tally(deals, batch_options, output._replace(path=options["tally"]), workers, terminal, summary))
    else:
        raise InputError("--tally counts seeds, such as 1..1000000; for a file of deals, use -o")
    terminal.note(_in_words(summary))
    if summary.losses:
        _report_recheck(summary.losses, summary.corrected, terminal)
    return BAD_INPUT if terminal.had_an_error else YES


def _check(options: Options, goal: str) -> None:
    has_a_file = options["output"] or options["tally"]
    if options["retry_unknown"] and not has_a_file:
        raise InputError("--retry-unknown needs -o or --tally, the file to retry")
    if options["recheck"] and not has_a_file:
        raise InputError("--recheck needs -o or --tally, the file whose losses are to be confirmed")
    for name in ("output", "moves", "transcripts", "rate"):
        if options[name] and options["tally"]:
            raise InputError(f"--tally keeps counts in place of rows, so it does not go with --{name}")
    needing_moves = {"moves": options["moves"], "transcripts": options["transcripts"], goal: goal != "win"}
    for name, is_wanted in needing_moves.items():
        if is_wanted and options["verdict_only"]:
            raise InputError(f"--verdict-only keeps no moves, and --{name} needs them")


def _in_words(summary: BatchSummary) -> str:
    by_rules = summary.by_rules()
    whole = Counter(unreadable=summary.unreadable) + sum(by_rules.values(), Counter[str]())
    before = f" ({summary.done_before:,} done before)" if summary.done_before else ""
    lines = [f"{whole.total():,} deals in {summary.seconds:.1f} s{before}: {_shares(whole)}"]
    return "\n".join([*lines, *(f"  {label}: {_shares(verdicts)}" for label, verdicts in by_rules.items() if label)])


def _shares(verdicts: Counter[str]) -> str:
    shown = [name for name in (*Verdict, "unreadable") if verdicts[name] or name == Verdict.UNKNOWN]
    return ", ".join(f"{verdicts[name]:,} {name} ({verdicts[name] / verdicts.total():.2%})" for name in shown)


def _report_recheck(losses: Losses, corrected: int, terminal: Terminal) -> None:
    counts = f"{losses.confirmed:,} confirmed, {corrected:,} corrected, {losses.met_a_limit:,} unconfirmed"
    advice = " (a limit was met; raise --time-limit or --memory)" if losses.met_a_limit else ""
    terminal.note(f"Losses: {counts}{advice}")
    for game, count in losses.passed_over.items():
        terminal.warn(f"losses of {game.capitalize()}, which has no second backend, were passed over: {count:,}")
    if losses.outside:
        span = f"{losses.first_outside}..{losses.last_outside}"
        terminal.warn(f"losses outside the range were not rechecked: {losses.outside:,}, in seeds {span}")

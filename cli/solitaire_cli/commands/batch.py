from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from itertools import chain
from time import monotonic
from typing import Any

import click

from solitaire_solver import InputError, Rules, Verdict
from solitaire_solver.batch.result_file import encoding_of, result_file
from solitaire_solver.batch.tasks import Job
from solitaire_solver.batch.workers import in_order
from solitaire_solver.deals.settings import rules_from
from solitaire_solver.deals.streaming import deals_in
from solitaire_solver.deals.text import opened
from solitaire_solver.solving import check_options

from ..many import is_range, progress, save_transcript, seeds_in, task_from, transcript_options
from ..options import (
    OUTPUT,
    Options,
    json_option,
    refuse_to_overwrite,
    rule_options,
    search_options,
    settings_in,
    shuffle_option,
    source_of,
    worker_options,
)
from ..status import BAD_INPUT, YES


@click.command("batch")
@click.argument("deals", type=click.Path(readable=False), metavar="A..B|FILE")
@shuffle_option
@rule_options
@search_options
@click.option("-o", "--output", type=OUTPUT, help="Write rows to this .jsonl or .csv file, or resume it.")
@click.option("--retry-unknown", is_flag=True, help="Solve again the rows of -o that met a limit.")
@transcript_options
@worker_options
@json_option
def command(deals: str, **options: Any) -> int:
    """Solve a range of seeds, or a file of many deals.

    Rows come in order. With -o, the same command again takes up where it stopped.

    \b
    Examples:
      solitaire-solve batch 1..10000 -o results.jsonl --transcripts wins/
      solitaire-solve batch 1..10000 -o results.jsonl --retry-unknown --time-limit 600
      solitaire-solve batch deals.txt --draw 1 -o results.csv
    """
    output, started = options["output"], monotonic()
    if options["retry_unknown"] and not output:
        raise InputError("--retry-unknown needs -o, the file to retry")
    refuse_to_overwrite(output, deals)
    printed = ["json"] if options["as_json"] else [] if output else ["text"]
    verdicts: Counter[str] = Counter()
    with ExitStack() as stack:
        jobs: Iterator[Job]
        if is_range(deals):
            rules = rules_from({}, settings_in(options))
            seeds = seeds_in(deals, options["shuffle"] or "pysolfc", rules)
            jobs, total, prefix = ((seed, None) for seed in seeds), seeds.stop - seeds.start, ""
        else:
            rules, jobs, total, prefix = Rules(), _jobs_in_file(deals, options, verdicts), None, "line-"
        task = task_from(options, rules, (*printed, *([encoding_of(output)] if output else [])))
        if first := next(jobs, None):
            check_options(task.deal_of(first).game, task.goal, task.backend)
            count_one = stack.enter_context(progress(total, "deal", bool(printed)))
            jobs, results = chain([first], jobs), output and stack.enter_context(result_file(output, task, first))
            if results:
                task = replace(task, columns=results.columns)
                jobs = results.to_do(jobs, options["retry_unknown"], count_one)
            for done in stack.enter_context(closing(in_order(task, jobs, options["jobs"], options["scheduler"]))):
                save_transcript(done, options, prefix)
                if results:
                    results.add(done.key, done.lines[-1])
                if printed:
                    print(done.lines[0], end="", flush=True)
                verdicts[done.verdict] += 1
                count_one()
        elif not verdicts:
            raise InputError(f"there is no deal in {deals}")
    kept = results.kept if first and results else Counter()
    click.echo(_summary(verdicts + kept, kept.total(), monotonic() - started), err=True)
    return BAD_INPUT if verdicts["unreadable"] else YES


def _jobs_in_file(name: str, options: Options, verdicts: Counter[str]) -> Iterator[Job]:
    if options["shuffle"]:
        raise InputError("--shuffle goes with a range of seeds such as 1..1000, not with a file")
    with opened(source_of(name)) as file:
        for line, deal in deals_in(file, settings_in(options)):
            if isinstance(deal, InputError):
                click.echo(f"Error: {deal}", err=True)
                verdicts["unreadable"] += 1
            else:
                yield line, deal


def _summary(verdicts: Counter[str], kept: int, seconds: float) -> str:
    total = verdicts.total()
    shown = [name for name in (*Verdict, "unreadable") if verdicts[name] or name == Verdict.UNKNOWN]
    counts = ", ".join(f"{verdicts[name]:,} {name} ({verdicts[name] / total:.2%})" for name in shown)
    return f"{total:,} deals in {seconds:.1f} s{f' ({kept:,} done before)' if kept else ''}: {counts}"

"""A range of seeds or a file of deals, solved in order."""

from collections import Counter
from collections.abc import Generator
from contextlib import ExitStack, closing
from dataclasses import replace
from itertools import chain, repeat
from time import perf_counter
from typing import NamedTuple

from ...formats.results.result_file import ResultFile, encoding_of
from ...formats.results.rows import Row
from ...formats.source import DealSource, Workers
from ...games.outcomes import Verdict
from ...games.registry import require_feature
from ...games.solve import Backend, Goal, check_options
from ...support.errors import InputError
from ...support.limits import Limits
from ...support.reporter import Reporter
from ...support.workers.in_order import in_chunks, in_order
from ..deals import DealStream
from ..output import OutputOptions
from .recheck import Losses, losses_in
from .resuming import Resuming
from .tasks import JobResult, SolveTask


class BatchOptions(NamedTuple):
    goal: Goal
    backend: Backend
    limits: Limits
    verdict_only: bool = False
    retry_unknown: bool = False
    recheck: bool = False
    rate: bool = False


def run(
    given: DealSource, how: BatchOptions, output_options: OutputOptions, workers: Workers, reporter: Reporter
) -> Generator[str, None, None]:
    """Yields the rows that go to no file. A deal that cannot be read is an error for the audience."""
    _check(how, output_options)
    output, started = output_options.output, perf_counter()
    deals = DealStream(given, output_options.force, reporter, "--rate" if how.rate else None)
    seeds, folder = deals.seeds, output_options.folder(deals.source)
    verdicts, kept, corrected = Counter[str](), Counter[str](), 0
    if seeds and how.recheck:
        require_feature(seeds.rules, "cpsat", "--recheck, which needs a second backend,")
    yielded = ["json"] if output_options.as_json else [] if output else ["text"]
    encodings = [*yielded, encoding_of(output)] if output else yielded
    task = output_options.task(deals.dealing, how.goal, how.backend, how.limits, *encodings)
    task = replace(task, verdict_only=how.verdict_only, rate=how.rate)

    def keep(row: Row) -> None:
        kept[row["verdict"]] += 1
        count()

    (first, jobs), results = deals.jobs(folder.noting), None
    with ExitStack() as stack:
        if first:
            check_options(task.deal_of(first).rules, task.goal, task.backend)
            results = stack.enter_context(deals.results(output, task, first)) if output else None
            if results and (added := results.widen(first, _columns_needed(how))):
                reporter.note(f"Added the columns {', '.join(added)} to {output}.")
            count = stack.enter_context(reporter.progress(deals.total, "deal", bool(yielded)))
            fresh = _fresh(seeds.numbers, results) if seeds and task.needs_no_move_names and not how.recheck else None
            if fresh:
                jobs = zip(range(first[0], fresh.start), repeat(None))
            if results:
                task = replace(task, columns=results.columns)
                resuming = Resuming(task, how.retry_unknown, how.recheck)
                work = in_order(resuming, resuming.to_do(results, jobs, folder.lacks, keep), *workers, resuming.abandon)
            else:
                work = in_order(task, jobs, *workers, task.abandon)
            for done in chain(
                stack.enter_context(closing(work)), stack.enter_context(closing(_swept(task, fresh, workers)))
            ):
                for words in filter(None, (done.correction, done.shortfall)):
                    reporter.warn(words)
                corrected += bool(done.correction)
                folder.save(done)
                if results and done.lines:
                    results.add(done.key, done.lines[-1])
                if yielded and done.lines:
                    yield done.lines[0]
                verdicts.update(done.verdicts)
                count(done.verdicts.total())
    verdicts["unreadable"] = deals.unusable
    reporter.note(_summary(verdicts + kept, kept.total(), perf_counter() - started))
    if results and how.recheck:
        _report_recheck(losses_in(results.rows(), seeds.numbers if seeds else None), corrected, reporter)


def _fresh(seeds: range, results: ResultFile | None) -> range:
    """Those that come after every row of the file."""
    return range(max(seeds.start, results.last_key + 1), seeds.stop) if results else seeds


def _swept(task: SolveTask, seeds: range | None, workers: Workers) -> Generator[JobResult, None, None]:
    return in_chunks(task.by_short_cut, seeds or (), *workers, lambda seed: task.abandon((seed, None)))


def _columns_needed(how: BatchOptions) -> list[str]:
    return [*(["confirmed_by", "version"] if how.recheck else []), *(["rating"] if how.rate else [])]


def _check(how: BatchOptions, output_options: OutputOptions) -> None:
    if how.retry_unknown and not output_options.output:
        raise InputError("--retry-unknown needs -o, the file to retry")
    if how.recheck and not output_options.output:
        raise InputError("--recheck needs -o, the file whose losses are to be confirmed")
    for name, is_wanted in (
        ("moves", output_options.moves),
        ("transcripts", output_options.transcripts),
        (how.goal, how.goal != "win"),
    ):
        if is_wanted and how.verdict_only:
            raise InputError(f"--verdict-only keeps no moves, and --{name} needs them")


def _summary(verdicts: Counter[str], kept: int, seconds: float) -> str:
    total = verdicts.total()
    shown = [name for name in (*Verdict, "unreadable") if verdicts[name] or name == Verdict.UNKNOWN]
    counts = ", ".join(f"{verdicts[name]:,} {name} ({verdicts[name] / total:.2%})" for name in shown)
    return f"{total:,} deals in {seconds:.1f} s{f' ({kept:,} done before)' if kept else ''}: {counts}"


def _report_recheck(losses: Losses, corrected: int, reporter: Reporter) -> None:
    counts = f"{losses.confirmed:,} confirmed, {corrected:,} corrected, {losses.met_a_limit:,} unconfirmed"
    advice = " (a limit was met; raise --time-limit or --memory)" if losses.met_a_limit else ""
    reporter.note(f"Losses: {counts}{advice}")
    for game, count in losses.passed_over.items():
        reporter.warn(f"losses of {game.capitalize()}, which has no second backend, were passed over: {count:,}")
    if losses.outside:
        span = f"{losses.first_outside}..{losses.last_outside}"
        reporter.warn(f"losses outside the range were not rechecked: {losses.outside:,}, in seeds {span}")

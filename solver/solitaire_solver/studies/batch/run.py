"""Solves a range of seeds or a file of deals, in order."""

from collections import Counter, defaultdict
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from itertools import chain
from time import perf_counter
from typing import NamedTuple

from ...formats.results.result_file import Job, encoding_of
from ...formats.results.rows import Row
from ...games.solve import Backend, Goal, check_options
from ...support.limits import Limits
from ...support.reporter import Reporter
from ...support.sources import is_piped
from ...support.workers.in_order import WorkerOptions, in_chunks, in_order
from ..deals import Deals, DealStream
from ..output import OutputOptions
from .recheck import Losses, losses_in, require_second_backend
from .resuming import Resumer


class BatchOptions(NamedTuple):
    goal: Goal
    backend: Backend
    limits: Limits
    verdict_only: bool = False
    retry_unknown: bool = False
    recheck: bool = False
    rate: bool = False
    varied: tuple[str, ...] = ()  # the settings in which the sets of rules differ


@dataclass
class BatchSummary:
    """The totals of a batch, filled in as it runs."""

    verdicts: Counter[tuple[str, str]] = field(default_factory=Counter)  # by the label of the rules, and the verdict
    unreadable: int = 0
    done_before: int = 0  # rows that the file had already
    seconds: float = 0
    corrected: int = 0
    losses: Losses | None = None  # after a recheck

    def by_rules(self) -> dict[str, Counter[str]]:
        counts = defaultdict[str, Counter[str]](Counter)
        for (label, verdict), count in self.verdicts.items():
            counts[label][verdict] += count
        return counts


def run_batch(
    given: Deals,
    how: BatchOptions,
    output: OutputOptions,
    workers: WorkerOptions,
    reporter: Reporter,
    summary: BatchSummary,
) -> Generator[str, None, None]:
    """Solves the deals, and yields the rows that go to no file."""
    path, started = output.path, perf_counter()
    deals = DealStream(given, output.force, reporter, "a rating" if how.rate else None)
    seeds, folder = deals.seeds, output.folder(deals.source)
    if seeds and how.recheck:
        require_second_backend(seeds.rule_sets[0])
    yielded = ["json"] if output.as_json else [] if path else ["text"]
    task = output.task(
        deals.dealing, how.goal, how.backend, how.limits, *yielded, *([encoding_of(path)] if path else [])
    )
    task = replace(task, verdict_only=how.verdict_only, rate=how.rate, varied=how.varied)

    def keep(row: Row) -> None:
        summary.verdicts[task.outcome_of(row)] += 1
        summary.done_before += 1
        count()

    # A file cannot take a row back, so with one a piped deal is read only when the next shows where it ends.
    at_once = is_piped(deals.source) and not path
    (first, jobs), results = deals.jobs(folder.noting, at_once), None
    with ExitStack() as stack:
        if first:
            check_options(first[0][2], task.goal, task.backend)
            results = stack.enter_context(deals.results(path, task, first)) if path else None
            if results and (added := results.widen(_columns_needed(how))):
                reporter.note(f"Added the columns {', '.join(added)} to {path}.")
            count = stack.enter_context(reporter.progress(deals.total, "deal", bool(yielded)))
            # A transcript or a second opinion is slow enough to need no chunks, and a chunk may wait for a pipe.
            is_chunked = not (how.recheck or how.rate or task.transcript_format or (path and is_piped(deals.source)))
            last_key = results.last_key if results and not (seeds and first[0][0] > results.last_key) else -1
            earlier, later = _split(jobs, last_key) if is_chunked else (jobs, iter(()))
            if results:
                task, later = replace(task, columns=results.columns), iter(results.appendable(later))
                resumer = Resumer(task, how.retry_unknown, how.recheck)
                pending = resumer.to_do(results, earlier, folder.lacks, keep)
                work = in_order(resumer, pending, *workers, resumer.abandon)
            else:
                work = in_order(task, earlier, *workers, task.abandon)
            rest = in_chunks(task.many, later, *workers, task.abandon)
            for done in chain(stack.enter_context(closing(work)), stack.enter_context(closing(rest))):
                for words in filter(None, (done.correction, done.shortfall)):
                    reporter.warn(words)
                summary.corrected += bool(done.correction)
                folder.save(done)
                if results and done.lines:
                    results.add(done.key, done.lines[-1])
                if yielded and done.lines:
                    yield done.lines[0]
                summary.verdicts.update(done.verdicts)
                count(done.verdicts.total())
    summary.unreadable, summary.seconds = deals.unusable, perf_counter() - started
    if results and how.recheck:
        summary.losses = losses_in(results.rows(), seeds.numbers if seeds else None)


def _split(jobs: Iterator[Job], last_key: int) -> tuple[Iterator[Job], Iterator[Job]]:
    """The jobs as far as a file's last row, and then those whose rows can simply be appended."""
    first_later: list[Job] = []

    def earlier() -> Iterator[Job]:
        for job in jobs if last_key >= 0 else ():
            if job[0] > last_key:
                first_later.append(job)
                return
            yield job

    return earlier(), chain(first_later, jobs)


def _columns_needed(how: BatchOptions) -> list[str]:
    return [*(["confirmed_by", "version"] if how.recheck else []), *(["rating"] if how.rate else [])]

"""Generates winnable deals from a seed on, among given ones or for each day; or a pack of levels."""

import json
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ...formats.results.result_file import Job, encoding_of
from ...formats.results.rows import CSV_HEADER
from ...formats.results.side_file import set_aside
from ...support.errors import InputError
from ...support.files import row_writer, write_text
from ...support.limits import Limits
from ...support.overwriting import is_same_file, require_empty
from ...support.reporter import Reporter
from ...support.workers.in_order import KILLED, WorkerOptions, in_order
from ..batch.tasks import JobResult
from ..deals import Deals, DealStream
from ..output import OutputOptions
from ..transcript_folder import TranscriptFolder
from .daily import days_from
from .levels import LevelMaker, candidates_for, spread
from .winnable import Find, SkippedDeal, WinnableFilter, finds_in

USUAL_COUNT = 10


@dataclass(frozen=True)
class GenerateOptions:
    count: int | None = None  # by default USUAL_COUNT, or all among given deals
    difficulty: str | None = None
    levels: int | None = None  # the size of a pack, in place of `count` and `difficulty`
    pack: Path | None = None  # for the levels; with none, their document is yielded
    daily: str | None = None  # the first date


def run_generate(
    given: Deals,
    order: GenerateOptions,
    limits: Limits,
    output: OutputOptions,
    workers: WorkerOptions,
    reporter: Reporter,
) -> Generator[str, None, None]:
    """Finds the deals, and yields the lines that go to no file."""
    deals = DealStream(given, output.force, reporter, "a level" if order.levels else None)
    path = None if str(named := order.pack or output.path) == "-" else named
    if check := partial(require_empty, path) if path and not output.force else None:
        check()
    encoding = encoding_of(output.path) if output.path else "json" if output.as_json else "text"
    folder = output.folder(deals.source)
    select = WinnableFilter(output.task(deals.dealing, "win", "auto", limits, encoding), order.difficulty)
    first, jobs = deals.jobs(folder.noting)
    if not first:
        return
    if path and deals.source and is_same_file(deals.source, path):
        jobs = iter(list(jobs))  # before it is overwritten
    [(_, _, rules)] = first
    if order.levels:
        maker = LevelMaker(deals.dealing.shuffle, rules, limits)
        lines = _pack(maker, order.levels, deals, jobs, workers)
    elif order.daily is not None:
        days = days_from(order.daily, count := order.count or USUAL_COUNT)
        lines = _rows(in_order(partial(select.of_the_day, rules), days, *workers), count, folder, reporter, not path)
    else:
        wanted = order.count or (USUAL_COUNT if deals.is_endless else None)
        lines = _rows(_finds(select, deals, jobs, workers, wanted, wanted or 1), wanted, folder, reporter, not path)
    with closing(lines):
        if not path:
            yield from lines
        elif order.levels:
            write_text(path, "".join(lines), check)
        else:
            with row_writer(path, CSV_HEADER if encoding == "csv" else "", check) as add:
                for number, line in enumerate(lines):
                    if not number and path.is_file():
                        set_aside(path, reporter.warn)
                    add(line)


def _rows(
    finds: Generator[JobResult, None, None],
    count: int | None,
    folder: TranscriptFolder,
    reporter: Reporter,
    is_shown: bool,
) -> Generator[str, None, None]:
    with reporter.progress(count, "deal", is_shown) as count_one, closing(finds):
        for done in finds:
            folder.save(done)
            yield done.lines[0]
            count_one()


def _pack(
    maker: LevelMaker, count: int, deals: DealStream, jobs: Iterable[Job], workers: WorkerOptions
) -> Generator[str, None, None]:
    """Yields a pack of levels as JSON. If the deals are given, all of them are candidates."""
    most, candidates, levels = candidates_for(count) if deals.is_endless else None, [], []
    finds = _finds(maker.candidate, deals, maker.fitting(jobs, deals), workers, most, most or count)
    with deals.reporter.progress(most, "deal") as count_one, closing(finds):
        for candidate in finds:
            candidates.append(candidate)
            count_one()
    made = in_order(maker.level, spread(candidates, count), *workers)
    with deals.reporter.progress(count, "level") as count_one, closing(made):
        for level in made:
            levels.append(level)
            count_one()
    yield json.dumps(maker.pack(levels)) + "\n"


def _finds(
    select: Callable[[Job], Find | SkippedDeal | None],
    deals: DealStream,
    jobs: Iterable[Job],
    workers: WorkerOptions,
    most: int | None,
    fewest: int,
) -> Generator[Find, None, None]:
    found = 0
    with closing(in_order(select, jobs, *workers, partial(SkippedDeal, why=KILLED))) as selected:
        for found, find in enumerate(finds_in(selected, deals.is_endless, deals.reporter.warn), 1):
            yield find
            if found == most:
                return
    if found < fewest:
        needed = f", and {fewest} are needed" if fewest > 1 else ""
        some = (
            "only 1 such deal was" if found == 1 else f"only {found} such deals were" if found else "no such deal was"
        )
        raise InputError(f"{some} found {deals.given}{needed}")

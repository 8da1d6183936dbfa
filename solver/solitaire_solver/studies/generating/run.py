"""Winnable deals from a seed on, among given ones or for each day; or a pack of levels."""

import json
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from ...formats.results.result_file import Job, encoding_of
from ...formats.results.rows import CSV_HEADER
from ...formats.results.side_file import set_aside
from ...formats.source import DealSource, Workers
from ...games.klondike.difficulty import GRADES as GRADES
from ...support.errors import InputError
from ...support.files import row_writer, write_text
from ...support.limits import Limits
from ...support.overwriting import is_same_file, require_empty
from ...support.reporter import Reporter
from ...support.workers.in_order import KILLED, in_order
from ..batch.tasks import JobResult
from ..deals import DealStream
from ..output import OutputOptions
from ..transcript_folder import TranscriptFolder
from .daily import days_from
from .levels import MOST_LEVELS as MOST_LEVELS
from .levels import LevelMaker, candidates_for, spread
from .winnable import Find, SkippedDeal, WinnableFilter, finds_in

USUAL_COUNT = 10


@dataclass(frozen=True)
class GenerateOptions:
    count: int | None = None  # if it is not said, the usual one; or all, among given deals
    difficulty: str | None = None
    levels: int | None = None  # in place of both
    pack: Path | None = None  # for the levels; with none, their document is yielded
    daily: str | None = None  # the first date


def run(
    given: DealSource,
    order: GenerateOptions,
    limits: Limits,
    output_options: OutputOptions,
    workers: Workers,
    reporter: Reporter,
) -> Generator[str, None, None]:
    """Yields the lines that go to no file."""
    _check(given, order, output_options)
    given = replace(given, seed="1") if given.file is None and given.seed is None else given
    deals = DealStream(given, output_options.force, reporter, "--levels" if order.levels else None)
    output = None if str(path := order.pack or output_options.output) == "-" else path
    if check := partial(require_empty, output) if output and not output_options.force else None:
        check()
    encoding = (
        encoding_of(output_options.output) if output_options.output else "json" if output_options.as_json else "text"
    )
    folder = output_options.folder(deals.source)
    sift = WinnableFilter(output_options.task(deals.dealing, "win", "auto", limits, encoding), order.difficulty)
    first, jobs = deals.jobs(folder.noting)
    if not first:
        return
    if output and deals.source and is_same_file(deals.source, output):
        jobs = iter(list(jobs))  # before it is overwritten
    if order.levels:
        maker = LevelMaker(deals.dealing.deal_of(first).rules, deals.dealing.shuffle, limits)
        lines = _pack(maker, order.levels, deals, jobs, workers)
    elif order.daily is not None:
        days = days_from(order.daily, count := order.count or USUAL_COUNT)
        lines = _rows(in_order(sift.of_the_day, days, *workers), count, folder, reporter, not output)
    else:
        wanted = order.count or (None if given.file else USUAL_COUNT)
        lines = _rows(_finds(sift, deals, jobs, workers, wanted, wanted or 1), wanted, folder, reporter, not output)
    with closing(lines):
        if not output:
            yield from lines
        elif order.levels:
            write_text(output, "".join(lines), check)
        else:
            with row_writer(output, CSV_HEADER if encoding == "csv" else "", check) as add:
                for number, line in enumerate(lines):
                    if not number and output.is_file():
                        set_aside(output, reporter.warn)
                    add(line)


def _check(given: DealSource, order: GenerateOptions, output_options: OutputOptions) -> None:
    if order.pack and not order.levels:
        raise InputError("--pack needs --levels, the number of levels in it")
    of_a_list = {"count": order.count, "difficulty": order.difficulty, "daily": order.daily}
    for name, value in (
        of_a_list | {"output": output_options.output, "transcripts": output_options.transcripts}
    ).items():
        if value and order.levels:
            raise InputError(f"--{name} is for a list of deals, and --levels makes a pack, which goes to --pack")
    if given.file is not None and given.seed is not None:
        raise InputError("give either the deals to choose from, or --seed, the first to try")
    for name, value in (("a file or a range", given.file), ("--seed", given.seed), ("--shuffle", given.shuffle)):
        if value is not None and order.daily is not None:
            raise InputError(f"each day has game numbers of its own, so --daily cannot go with {name}")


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
    maker: LevelMaker, count: int, deals: DealStream, jobs: Iterable[Job], workers: Workers
) -> Generator[str, None, None]:
    """Of given deals, all are candidates."""
    most, candidates, levels = None if deals.given.file else candidates_for(count), [], []
    finds = _finds(maker.candidate, deals, _fit_for_a_pack(maker, deals, jobs), workers, most, most or count)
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


def _fit_for_a_pack(maker: LevelMaker, deals: DealStream, jobs: Iterable[Job]) -> Iterator[Job]:
    lines: dict[str, int] = {}  # by the cards
    for line, deal in jobs:
        if not deal:
            yield line, deal
        elif deal.rules != maker.rules:
            both = f"the first deal is {maker.rules}, and that on line {line} is {deal.rules}"
            raise InputError(f"a pack has one set of rules, which options can give: {both}")
        elif not (position := deal.klondike()[0]).is_fresh():
            deals.refuse(f"line {line}: a level is a fresh deal, and this game is under way")
        elif (earlier := lines.setdefault("".join(position.row_order()), line)) != line:
            deals.reporter.warn(f"the deal on line {line} is passed over, as it is that of line {earlier} again")
        else:
            yield line, deal


def _finds(
    sift: Callable[[Job], Find | SkippedDeal | None],
    deals: DealStream,
    jobs: Iterable[Job],
    workers: Workers,
    most: int | None,
    fewest: int,
) -> Generator[Find, None, None]:
    found = 0
    with closing(in_order(sift, jobs, *workers, partial(SkippedDeal, why=KILLED))) as sifted:
        for found, find in enumerate(finds_in(sifted, not deals.given.file, deals.reporter.warn), 1):
            yield find
            if found == most:
                return
    if found < fewest:
        where = f"in {deals.given.file}" if deals.given.file else f"from seed {deals.given.seed} on"
        needed = f", and {fewest} are needed" if fewest > 1 else ""
        some = (
            "only 1 such deal was" if found == 1 else f"only {found} such deals were" if found else "no such deal was"
        )
        raise InputError(f"{some} found {where}{needed}")

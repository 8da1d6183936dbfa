"""Many deals, from a range of seeds or from a file, and the file for their rows."""

import warnings
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import AbstractContextManager
from itertools import chain, islice, repeat
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TextIO, TypeAlias

from ..formats.results.result_file import Job, ResultFile, RowProducer, result_file
from ..games.deal import Deal, require_klondike
from ..games.registry import AnyRules
from ..games.rules import Settings
from ..support.errors import InputError
from ..support.overwriting import refuse_inputs, replaceable
from ..support.reporter import Reporter
from ..support.sources import bounded_lines, is_piped, opened
from ..support.workers.pace import PAUSE
from .dealing import JobDealer

if TYPE_CHECKING:
    from ..formats.transcripts.many import Reading

Noting: TypeAlias = Callable[[Iterator[str | None]], Iterator[str | None]]  # sees a file's lines as they are read


class SeedRange(NamedTuple):
    numbers: range
    shuffle: str
    rule_sets: Sequence[AnyRules]  # each seed is played under each
    is_open: bool = False  # it has only a first seed, and runs as far as the numbering does

    def __str__(self) -> str:
        first, last = self.numbers.start, self.numbers.stop - 1
        return f"from seed {first} on" if self.is_open else f"in {first}..{last}"

    def jobs(self) -> Iterator[Job]:
        under_each = [zip(self.numbers, repeat(None), repeat(rules)) for rules in self.rule_sets]
        return chain.from_iterable(zip(*under_each, strict=True))


class DealFile(NamedTuple):
    name: str  # `-` is standard input
    overrides: Sequence[Settings]  # of a deal's own settings; each deal is played under each
    after: int | None = None  # how many of each transcript's moves to play, if not all

    def __str__(self) -> str:
        return f"in {self.name}"

    def readings(self, file: TextIO, noting: Noting, at_once: bool) -> "Iterator[Reading | None]":
        from ..formats.transcripts.listings import listing_in
        from ..formats.transcripts.many import deals_in

        if (listing := listing_in(file)) or not at_once:
            lines = listing.lines if listing else filter(None, noting(bounded_lines(file)))
            return deals_in(lines, self.overrides, self.after)
        from ..formats.transcripts.piped import deals_as_they_come, patience
        from ..support.pipes import lines_and_pauses

        return deals_as_they_come(noting(lines_and_pauses(file, patience)), self.overrides, self.after)


Deals: TypeAlias = SeedRange | DealFile


class DealStream:
    """Yields a job for each deal and set of rules. A deal that cannot be used is reported, and the others go on.

    `klondike_for` names the work, if it is of a kind that only Klondike has.
    """

    def __init__(self, given: Deals, force: bool, reporter: Reporter, klondike_for: str | None = None) -> None:
        self.given, self.force, self.reporter, self.klondike_for = given, force, reporter, klondike_for
        self.source = given.name if isinstance(given, DealFile) else None
        self.seeds = seeds = given if isinstance(given, SeedRange) else None
        self.is_endless = bool(seeds and seeds.is_open)
        self.dealing = JobDealer(seeds.shuffle if seeds else "pysolfc")
        if seeds and klondike_for:
            require_klondike(self.dealing.deal_of(next(seeds.jobs())), klondike_for)
        # The range may be too long for `len`.
        self.total = (seeds.numbers.stop - seeds.numbers.start) * len(seeds.rule_sets) if seeds else None
        self.unusable = 0

    def jobs(self, noting: Noting = iter, at_once: bool = False) -> tuple[list[Job], Iterator[Job]]:
        """The jobs of the first deal that can be used, and all the jobs.

        With `at_once`, PAUSE stands among them wherever the writer of a pipe may be waiting for the answers so far.
        """
        if isinstance(given := self.given, SeedRange):
            return list(islice(given.jobs(), len(given.rule_sets))), given.jobs()
        by_deal = self._in_file(given, noting, at_once)
        if not (first := next(filter(None, by_deal), [])) and not self.unusable:
            raise InputError(f"there is no deal in {self.source}")
        return first, chain(first, chain.from_iterable(jobs or [PAUSE] for jobs in by_deal))

    def refuse(self, error: InputError) -> None:
        self.reporter.error(error)
        self.unusable += 1

    def _in_file(self, given: DealFile, noting: Noting, at_once: bool) -> Iterator[list[Job] | None]:
        shared: dict[AnyRules, AnyRules] = {}  # equal rules are one object, by which workers group jobs quickly
        with replaceable(given.name, self.force) as source, opened(source) as file:
            for entry in given.readings(file, noting, at_once):
                if not entry:
                    yield None
                elif deals := self._usable(*entry):
                    yield [(entry[0], deal, shared.setdefault(deal.rules, deal.rules)) for deal in deals]

    def _usable(self, line: int, readings: list[Deal | InputError]) -> list[Deal]:
        deals, errors = [], {}
        for reading in readings:
            if isinstance(reading, InputError):
                errors[str(reading)] = reading
                continue
            try:
                if self.klondike_for:
                    require_klondike(reading, self.klondike_for)
            except InputError as error:
                errors[str(error)] = error.within(f"line {line}")
            else:
                deals.append(reading)
        for fault in errors.values():
            self.refuse(fault)
        return deals

    def results(self, output: Path, maker: RowProducer, first: list[Job]) -> AbstractContextManager[ResultFile]:
        """Opens the file of results to resume it. With `force`, one that cannot be resumed is begun afresh."""
        if not self.force:
            refuse_inputs(output, self.source)
        all_jobs = self._again() if self.source and not is_piped(self.source) else None
        return result_file(output, maker, first, self.reporter.warn, self.force, all_jobs)

    def _again(self) -> Generator[Job, None, None]:
        """Reads the jobs a second time, without repeating the first reading's errors and warnings."""
        with warnings.catch_warnings(action="ignore"):
            yield from DealStream(self.given, False, Reporter(), self.klondike_for).jobs()[1]

"""Many deals, from a range of seeds or from a file, and the file for their rows."""

import warnings
from collections.abc import Callable, Generator, Iterator
from contextlib import AbstractContextManager
from itertools import chain, repeat
from pathlib import Path

from ..formats.results.result_file import Job, ResultFile, RowProducer, result_file
from ..formats.source import DealSource
from ..games.deal import DEFAULT_RULES
from ..games.registry import require_feature
from ..support.errors import InputError
from ..support.overwriting import refuse_inputs, replaceable
from ..support.reporter import Reporter
from ..support.sources import bounded_lines, is_piped, opened
from .dealing import JobDealer


class DealStream:
    """A deal that cannot be used is an error for the audience, and the others go on.

    `players_for` names what needs them all to be of a game that has simulated players.
    """

    def __init__(self, given: DealSource, force: bool, reporter: Reporter, players_for: str | None = None) -> None:
        self.given, self.force, self.reporter, self.players_for = given, force, reporter, players_for
        self.source = None if given.file is None or given.is_range() else given.file
        if given.after and not self.source:
            raise InputError("--after goes with a file of transcripts, not with seeds")
        if given.shuffle and self.source:
            raise InputError("--shuffle goes with a range of seeds such as 1..1000, not with a file")
        self.seeds = seeds = None if self.source else given.seeds(reporter)
        if seeds and players_for:
            require_feature(seeds.rules, "players", players_for)
        self.dealing = JobDealer(seeds.rules, seeds.shuffle) if seeds else JobDealer(DEFAULT_RULES, "pysolfc")
        self.total = seeds.total if seeds else None
        self.unusable = 0

    def jobs(self, noting: Callable[[Iterator[str]], Iterator[str]] = iter) -> tuple[Job | None, Iterator[Job]]:
        """The first, unless none can be used; and all. `noting` sees the lines of a file as they are read."""
        jobs: Iterator[Job] = zip(self.seeds.numbers, repeat(None)) if self.seeds else self._in_file(noting)
        if not (first := next(jobs, None)) and not self.unusable:
            raise InputError(f"there is no deal in {self.source}")
        return first, chain([first] if first else [], jobs)

    def refuse(self, why: str) -> None:
        self.reporter.error(why)
        self.unusable += 1

    def _in_file(self, noting: Callable[[Iterator[str]], Iterator[str]]) -> Iterator[Job]:
        from ..formats.deals.reading import deals_in

        with replaceable(self.source or "", self.force) as source, opened(source) as file:
            for line, deal in deals_in(noting(bounded_lines(file)), self.given.settings, self.given.after):
                if isinstance(deal, InputError):
                    self.refuse(str(deal))
                elif self.players_for and "players" not in deal.solitaire.features:
                    self.refuse(f"line {line}: {self.players_for} is for Klondike only")
                else:
                    yield line, deal

    def results(self, output: Path, maker: RowProducer, first: Job) -> AbstractContextManager[ResultFile]:
        """The file, to be resumed. With `force`, one that cannot be is begun afresh."""
        if not self.force:
            refuse_inputs(output, self.source)
        all_jobs = self._again() if self.source and not is_piped(self.source) else None
        return result_file(output, maker, first, self.reporter.warn, self.force, all_jobs)

    def _again(self) -> Generator[Job, None, None]:
        """With no word of what is wrong with them, which the first reading says."""
        with warnings.catch_warnings(action="ignore"):
            yield from DealStream(self.given, False, Reporter(), self.players_for).jobs()[1]

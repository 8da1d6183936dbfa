"""What `solve_many` and `play_many` share: a caller's deals as jobs, and the results in order from every core."""

import sys
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence, Sized
from contextlib import closing, suppress
from itertools import tee
from pathlib import Path
from typing import SupportsIndex, TypeAlias, TypeVar

from ..formats.results.result_file import Job
from ..games.deal import Deal, numbered_deal, with_rules
from ..games.registry import AnyRules
from ..games.shuffles.numberings import numbering_named, plain_seed
from ..support.errors import InputError, quoted
from ..support.limits import MOST_JOBS, cores
from ..support.values import whole_number
from ..support.workers.in_order import in_chunks

Value = TypeVar("Value")
DealsOrSeeds: TypeAlias = Iterable[Deal | SupportsIndex | str]


class Study:
    """A caller's deals, to be worked on by so many processes. `check` may refuse a set of rules."""

    def __init__(
        self,
        deals: DealsOrSeeds,
        shuffle: str,
        rules: AnyRules | None,
        jobs: int | None,
        check: Callable[[Deal], object],
    ) -> None:
        if isinstance(deals, str | bytes) or not isinstance(deals, Iterable) or getattr(deals, "ndim", 1) != 1:
            raise InputError(f"deals are many deals or seeds, such as a range or a column, not {quoted(str(deals))}")
        self.deals, self.shuffle, self.rules, self.check = deals, shuffle, rules, check
        self.shared: dict[AnyRules, AnyRules] = {}  # equal rules are one object, by which workers group jobs quickly
        self.total = _size_of(deals)
        self.processes = _processes(jobs, self.total)
        any_seed = numbering_named(shuffle).seeds.start
        self.rules_of_seeds = self._checked(numbered_deal(any_seed, shuffle=shuffle, rules=rules))

    def _checked(self, deal: Deal) -> AnyRules:
        if deal.rules not in self.shared:
            self.check(deal)
        return self.shared.setdefault(deal.rules, deal.rules)

    def _jobs(self) -> Iterator[Job]:
        for place, item in enumerate(self.deals):
            try:
                if isinstance(item, Deal):
                    (deal := item if self.rules is None else with_rules(item, self.rules)).require_every_card()
                    job: Job = place, deal, self._checked(deal)
                else:
                    job = plain_seed(self.shuffle, item), None, self.rules_of_seeds
            except InputError as error:
                raise error.within(f"deals[{place}]") from None
            yield job

    def values(
        self,
        work: Callable[[list[Job]], Sequence[Value]],
        abandon: Callable[[Job], Value],
        check: Callable[[], object] = lambda: None,
    ) -> Generator[tuple[Job, Value], None, None]:
        """Yields each job with its value."""
        sent, awaited = tee(self._jobs())
        with closing(in_chunks(work, sent, self.processes, None, abandon, check, _start_method())) as values:
            for value in values:
                yield next(awaited), value


def _start_method() -> str:
    """A fork starts a tenth of a second sooner, but is not safe beside threads, which a notebook or NumPy has."""
    return "fork" if sys.platform == "linux" and len(list(Path("/proc/self").glob("task/*"))) == 1 else "spawn"


def _size_of(deals: DealsOrSeeds) -> int | None:
    with suppress(OverflowError):  # of a range
        if isinstance(deals, Sized):
            return len(deals)
    return None


def _processes(jobs: int | None, deals: int | None) -> int:
    from multiprocessing import current_process

    wanted = cores() if jobs is None else whole_number("jobs", jobs, 1, MOST_JOBS)
    return 1 if current_process().daemon else min(wanted, MOST_JOBS if deals is None else deals)  # it may have no child

"""Winnable deals to order."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple, TypeVar

from ...formats.deals.writing import cards_text
from ...formats.results.result_file import Job
from ...formats.results.rows import Row
from ...games.outcomes import Verdict
from ...games.solve import solve
from ...support.errors import ErrorKind, InputError, LimitError
from ..batch.tasks import JobResult, SolveTask
from .daily import deal_of_the_day

MOST_IN_VAIN = 1_000_000  # deals in a row
MOST_PASSED_OVER = 100  # at a limit, with no find between them
Find = TypeVar("Find")


class SkippedDeal(NamedTuple):
    job: Job
    why: str = "it met a limit; with larger limits the list may differ"

    def __str__(self) -> str:
        return f"{'the deal on line' if self.job[1] else 'seed'} {self.job[0]} is passed over, as {self.why}"


@dataclass(frozen=True)
class WinnableFilter:
    task: SolveTask
    difficulty: str | None

    def __call__(self, job: Job) -> JobResult | SkippedDeal | None:
        """The deal's row, if it is winnable and of the difficulty wanted."""
        if self.difficulty and self.task.deal_of(job).solitaire.grade() != self.difficulty:
            return None
        return self._row(job, {})

    def of_the_day(self, day: date) -> JobResult:
        try:
            deal = deal_of_the_day(day, self.task.rules, self.difficulty, self.task.limits)
        except LimitError as error:
            raise InputError(str(error), ErrorKind.LIMITS_TOO_LOW) from None
        if not isinstance(done := self._row((deal.seed or 0, None), {"date": day.isoformat()}), JobResult):
            raise InputError(f"the win of the deal of {day} was not found within the limits", ErrorKind.LIMITS_TOO_LOW)
        return done

    def _row(self, job: Job, more: Row) -> JobResult | SkippedDeal | None:
        result = solve(deal := self.task.deal_of(job), limits=self.task.limits)
        if not result.verdict.is_win:
            return SkippedDeal(job) if result.verdict is Verdict.UNKNOWN else None
        rating = None if self.task.encodings == ("text",) else deal.solitaire.rating()  # it takes longer than a win
        fields = {"difficulty": self.difficulty, "deal": cards_text(deal), "rating": rating}
        return self.task.done(job, result, fields | more | {"generated": True})


def finds_in(
    sifted: Iterable[Find | SkippedDeal | None], is_endless: bool, warn: Callable[[str], None]
) -> Iterator[Find]:
    """Among deals without end, it gives up when none has been found for long."""
    in_vain = passed_over = 0
    for find in sifted:
        in_vain += 1
        if isinstance(find, SkippedDeal):
            warn(str(find))
            passed_over += 1
        elif find:
            yield find
            in_vain = passed_over = 0
        if passed_over == MOST_PASSED_OVER:
            raise InputError(f"{passed_over} deals met a limit since the last find", ErrorKind.LIMITS_TOO_LOW)
        if is_endless and in_vain >= MOST_IN_VAIN:
            return

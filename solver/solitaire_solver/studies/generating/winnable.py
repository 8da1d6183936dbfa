"""Filters deals for those that are winnable and of the difficulty wanted."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple, TypeVar

from ...formats.deals.writing import cards_text
from ...formats.results.result_file import Job
from ...formats.results.rows import Row
from ...games.outcomes import Verdict
from ...games.registry import AnyRules
from ...games.result import Result
from ...games.settings import written_settings
from ...games.solve import solve
from ...support.errors import ErrorKind, InputError, LimitError
from ..batch.tasks import JobResult, SolveTask
from .daily import win_of_the_day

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
        deal = self.task.deal_of(job)
        if self.difficulty and deal.solitaire.grade() != self.difficulty:
            return None
        result = solve(deal, limits=self.task.limits)
        if result.verdict.is_win:
            return self._row(job, result, {})
        return SkippedDeal(job) if result.verdict is Verdict.UNKNOWN else None

    def of_the_day(self, rules: AnyRules, day: date) -> JobResult:
        # In Vegas the verdict comes first, as a full solve would seek the best score of each lost deal on the way.
        limits = self.task.limits
        verdict_first = written_settings(rules).get("scoring") == "vegas"
        try:
            result = win_of_the_day(day, rules, self.difficulty, limits, verdict_first)
        except LimitError as error:
            raise InputError(str(error), ErrorKind.LIMITS_TOO_LOW) from None
        if verdict_first and not (result := solve(result.deal, limits=limits)).verdict.is_win:
            raise InputError(f"the win of the deal of {day} was not found within the limits", ErrorKind.LIMITS_TOO_LOW)
        return self._row((result.deal.seed or 0, None, rules), result, {"date": day.isoformat()})

    def _row(self, job: Job, result: Result, more: Row) -> JobResult:
        deal = result.deal
        rating = None if self.task.encodings == ("text",) else deal.solitaire.rating()  # it takes longer than a win
        fields = {"difficulty": self.difficulty, "deal": cards_text(deal), "rating": rating}
        return self.task.done(job, result, fields | more | {"generated": True})


def finds_in(
    selected: Iterable[Find | SkippedDeal | None], is_endless: bool, warn: Callable[[str], None]
) -> Iterator[Find]:
    """Yields the finds, and warns of skipped deals. In an endless run it gives up after too long without a find."""
    in_vain = passed_over = 0
    for find in selected:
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

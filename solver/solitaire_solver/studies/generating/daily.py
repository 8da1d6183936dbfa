"""Finds one winnable deal: the next from a seed on, or the deal of a day."""

from collections.abc import Iterator
from datetime import date, timedelta

from ...games.deal import Deal, numbered_deal
from ...games.outcomes import Verdict
from ...games.registry import AnyRules
from ...games.result import Result
from ...games.solve import verified_result
from ...support.errors import InputError, LimitError, quoted
from ...support.limits import Budget, Limits

SEEDS_A_DAY = 1_000_000


def days_from(first: str, count: int) -> Iterator[date]:
    try:
        day = date.fromisoformat(first.strip())
    except ValueError:
        raise InputError(f"{quoted(first)} is not a date; write year, month and day, as in 2027-01-31") from None
    if count - 1 > (date.max - day).days:
        raise InputError(f"{count:,} days from {day} go past the year {date.max.year}")
    return (day + timedelta(later) for later in range(count))


def deal_of_the_day(day: date, rules: AnyRules, grade: str | None, limits: Limits) -> Deal:
    return win_of_the_day(day, rules, grade, limits, verdict_only=True).deal


def win_of_the_day(day: date, rules: AnyRules, grade: str | None, limits: Limits, verdict_only: bool) -> Result:
    """The first win among the seeds that begin with the date. A limit skips no seed, so all machines agree."""
    first = (10_000 * day.year + 100 * day.month + day.day) * SEEDS_A_DAY
    found = next(_not_lost(first, rules, grade, limits, Budget(limits), verdict_only), None)
    if not found or not found.verdict.is_win:
        raise LimitError(f"the deal of {day} was not found within the limits")
    return found


def next_winnable(first: int, rules: AnyRules, grade: str | None, limits: Limits, for_each: Limits) -> Deal:
    """The first winnable deal from a seed on, skipping any that takes more than `for_each`."""
    for result in _not_lost(first, rules, grade, for_each, Budget(limits), verdict_only=True):
        if result.verdict.is_win:
            return result.deal
    raise LimitError(f"no {grade or 'winnable'} deal was found under these rules within the limits")


def _not_lost(
    first: int, rules: AnyRules, grade: str | None, for_each: Limits, budget: Budget, verdict_only: bool
) -> Iterator[Result]:
    for seed in range(first, first + SEEDS_A_DAY):
        if budget.is_over():
            return
        deal = numbered_deal(seed, rules=rules)
        if not grade or deal.solitaire.grade() == grade:
            result = verified_result(deal, "win", "auto", for_each, verdict_only)
            if result.verdict.is_win or result.verdict is Verdict.UNKNOWN:
                yield result

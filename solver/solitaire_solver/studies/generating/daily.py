"""One winnable deal: the next from a seed on, or that of a day."""

from collections.abc import Iterator
from datetime import date, timedelta

from ...games.deal import Deal, numbered_deal
from ...games.outcomes import Verdict
from ...games.registry import AnyRules, game_of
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
    """Each day has seeds of its own, which begin with its date. A limit passes over none, so all machines agree."""
    first = (10_000 * day.year + 100 * day.month + day.day) * SEEDS_A_DAY
    for deal, verdict in _not_lost(range(first, first + SEEDS_A_DAY), rules, grade, limits, Budget(limits)):
        if verdict.is_win:
            return deal
        break
    raise LimitError(f"the deal of {day} was not found within the limits")


def next_winnable(first: int, rules: AnyRules, grade: str | None, limits: Limits, for_each: Limits) -> Deal:
    """A deal that takes more than `for_each` is passed over."""
    tried = _not_lost(range(first, first + SEEDS_A_DAY), rules, grade, for_each, Budget(limits))
    if found := next((deal for deal, verdict in tried if verdict.is_win), None):
        return found
    raise LimitError(f"no {grade or 'winnable'} deal was found under these rules within the limits")


def _not_lost(
    seeds: range, rules: AnyRules, grade: str | None, for_each: Limits, budget: Budget
) -> Iterator[tuple[Deal, Verdict]]:
    for seed in seeds:
        if budget.is_over():
            return
        deal = numbered_deal(seed, rules=rules)
        if not grade or deal.solitaire.grade() == grade:
            (verdict, *_), *_ = next(game_of(rules).solve_seeds("pysolfc", [seed], rules, "auto", for_each, False))
            if verdict.is_win or verdict is Verdict.UNKNOWN:
                yield deal, verdict

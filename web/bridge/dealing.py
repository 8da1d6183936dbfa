"""Deals that can be won, to play."""

from datetime import date

from solitaire_solver.games.moves import Transcript
from solitaire_solver.games.rules import Settings, rules_from
from solitaire_solver.games.solve import DEFAULT_LIMITS
from solitaire_solver.studies.generating.daily import deal_of_the_day, next_winnable

from .rows import given
from .saved import Fields, newly_stored
from .stopping import limits

SECONDS_FOR_EACH_DEAL = 0.5


def new_game(rules: Settings, grade: str | None, day: str | None, seed: int) -> Fields:
    """The deal of the day, if a day is given; otherwise the next winnable one from the seed on."""
    chosen, in_all = rules_from(given("", rules).settings), limits(DEFAULT_LIMITS.seconds)
    if day:
        deal = deal_of_the_day(date.fromisoformat(day), chosen, grade, in_all)
    else:
        deal = next_winnable(seed, chosen, grade, in_all, limits(SECONDS_FOR_EACH_DEAL))
    return newly_stored(Transcript(deal, ()))

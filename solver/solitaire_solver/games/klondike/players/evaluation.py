"""What a move, or a position, is worth to a player who sees only the view. Hints and reviews both ask here."""

from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from ...cards import PACK
from ....support.errors import LimitError
from ....support.limits import Budget, Stop
from ...outcomes import Verdict
from ..hidden.guaranteed_score import gleaning
from ..hidden.view import View
from ..notation import move_name
from ..scoring import dollars_for
from ..verified import verified_win
from .best import thinker_for
from .plan_judge import Care, plan_of


class Prospect(NamedTuple):
    """A line as far as the next new card, its worth, and how it fares on each sampled deal, if it was tried on any."""

    line: tuple[str, ...]
    worth: float
    samples: tuple[float, ...] = ()
    chance_beside: float | None = None  # for money, where the worth is not the chance to win

    @property
    def win_chance(self) -> float:
        return round(self.worth if self.chance_beside is None else self.chance_beside, 3)

    @property
    def mean_points(self) -> float | None:
        return None if self.chance_beside is None else round(dollars_for(len(PACK) * self.worth), 2)


@dataclass(frozen=True)
class Appraiser:
    """For views with two unseen cards or more."""

    stop: Stop
    care: Care
    samples: int
    seed: int

    def of_showing(self, view: View, move: str) -> Prospect:
        return self._of_plan(view, plan_of(move))

    def of_best(self, view: View, planning: Care = Care.USUAL) -> Prospect:
        thinker = thinker_for(view, self.stop, planning)
        planned = self._of_plan(view, plan := thinker.best_plan(Random(0)))
        if not view.rules.is_for_money or (plan and planned.worth >= thinker.sure.cards / len(PACK)):
            return planned
        return Prospect(tuple(thinker.sure.moves), thinker.sure.cards / len(PACK), (), 0.0)

    def _of_plan(self, view: View, plan: bytes) -> Prospect:
        thinker = thinker_for(view, self.stop, self.care)
        found = Prospect(tuple(thinker.moves(plan) if plan else ()), *thinker.prospects(plan, self.samples, self.seed))
        if not view.rules.is_for_money:
            return found
        for_a_win = thinker_for(View(view.position, replace(view.rules, scoring=None)), self.stop)
        return found._replace(chance_beside=for_a_win.prospects(plan, self.samples, self.seed)[0])


def solved(view: View, budget: Budget) -> Prospect:
    """With fewer than two cards unseen. It is exact, or raises LimitError."""
    if view.rules.is_for_money:
        cards, moves = gleaning(view, budget)
        return Prospect(tuple(moves), cards / len(PACK), (), float(cards == len(PACK)))
    found, packed = verified_win(view.filled(), view.rules, "auto", budget, True, "the game")
    if found.verdict is Verdict.UNKNOWN:
        raise LimitError(found.reason)
    return Prospect(
        tuple(move_name(packed[at : at + 3]) for at in range(0, len(packed), 3)), float(found.verdict.is_win)
    )

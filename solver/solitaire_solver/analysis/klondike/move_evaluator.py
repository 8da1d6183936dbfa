"""Compares a move with the best one, using only what its player had seen."""

from functools import cache
from itertools import zip_longest
from math import sqrt
from typing import NamedTuple

from ...games.cards import PACK
from ...games.klondike.hidden.view import View
from ...games.klondike.players.evaluation import Evaluation, PositionEvaluator
from ...games.klondike.players.plan_judge import Thoroughness
from ...support.limits import Budget
from .evaluating import evaluate_move, evaluate_position

# A mistake gives up both so much worth and such a share of what is still to be won, by so many standard errors.
CLEAR_LOSS, CLEAR_SHARE, BEYOND_NOISE = 0.05, 0.15, 3
CLEAR_COST = 0.8 / len(PACK)  # in place of CLEAR_LOSS, for money: most of a card
SAMPLES = {Thoroughness.QUICK: 24, Thoroughness.USUAL: 300, Thoroughness.UTMOST: 1500}


class MoveComparison(NamedTuple):
    played: Evaluation
    best: Evaluation
    clear_loss: float = CLEAR_LOSS
    banked: float = 0  # the worth of the cards that have paid already

    def loses(self, margin: float = 1) -> bool:
        loss = self.best.worth - self.played.worth
        return loss >= margin * max(self.clear_loss, CLEAR_SHARE * (self.best.worth - self.banked))

    def is_mistake(self) -> bool:
        return self.loses() and self.is_beyond_noise()

    def is_beyond_noise(self) -> bool:
        """Both lines meet the same samples, so only differences count."""
        pairs = zip_longest(self.best.samples, self.played.samples)
        gains = [_or(best, self.best.worth) - _or(played, self.played.worth) for best, played in pairs]
        return sum(gains) >= BEYOND_NOISE * sqrt(sum(gain * gain for gain in gains))


def _or(sample: float | None, worth: float) -> float:
    return worth if sample is None else sample


class MoveEvaluator:
    """Weighs the moves of one game, and caches the results, as it meets each position twice or more."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.best_from = cache(self._best_from)
        self._weighed = cache(self._weigh)

    def weigh(self, view: View, move: str, thoroughness: Thoroughness) -> MoveComparison:
        """Compares a move with the best. At usual thoroughness, one that looks bad is weighed again on more samples."""
        comparison = self._weighed(view, move, thoroughness)
        is_doubted = thoroughness is Thoroughness.USUAL and view.unseen_count() > 1 and comparison.loses(0.7)
        return self._weighed(view, move, Thoroughness.UTMOST) if is_doubted else comparison

    def _weigh(self, view: View, move: str, thoroughness: Thoroughness) -> MoveComparison:
        """Compares once. Only the move played gets the most thorough planning, so any doubt is in its favour."""
        best = self.best_from(
            view, Thoroughness.QUICK if thoroughness is Thoroughness.QUICK else Thoroughness.USUAL, thoroughness
        )
        estimator = self._evaluator(thoroughness)
        played = evaluate_move(
            view, move, self.budget, estimator, lambda after: self.best_from(after, thoroughness, thoroughness)
        )
        if best.line[:1] == (move,) and best.worth > played.worth:  # the player can still go on as the best line does
            played = best
        comparison = MoveComparison(played, played._replace(line=(move,)) if played.worth >= best.worth else best)
        if view.rules.is_for_money:
            return comparison._replace(clear_loss=CLEAR_COST, banked=sum(view.position.foundations) / len(PACK))
        return comparison

    def _best_from(self, view: View, planning: Thoroughness, judging: Thoroughness) -> Evaluation:
        """Evaluates a position. Unless the game is for money, one with no way to show a card is worth nothing."""
        found = evaluate_position(view, self.budget, self._evaluator(judging), planning)
        return found if found.line or view.rules.is_for_money or view.unseen_count() < 2 else Evaluation((), 0)

    def _evaluator(self, thoroughness: Thoroughness) -> PositionEvaluator:
        return PositionEvaluator(self.budget.is_over, thoroughness, SAMPLES[thoroughness], thoroughness.value)

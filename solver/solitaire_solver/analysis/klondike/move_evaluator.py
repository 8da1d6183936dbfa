"""What one move did to its player's prospects, by what that player had seen and by nothing else."""

from functools import cache
from itertools import zip_longest
from math import sqrt
from typing import NamedTuple

from ...games.cards import PACK
from ...support.limits import Budget
from ...games.klondike.hidden.view import View
from ...games.klondike.players.evaluation import Appraiser, Prospect, solved
from ...games.klondike.players.plan_judge import Care

# A mistake gives up both so much worth and such a share of what is still to be won, by so many standard errors.
CLEAR_LOSS, CLEAR_SHARE, BEYOND_NOISE = 0.05, 0.15, 3
CLEAR_COST = 0.8 / len(PACK)  # in place of CLEAR_LOSS, for money: most of a card
SAMPLES = {Care.QUICK: 24, Care.USUAL: 300, Care.UTMOST: 1500}


class Weighing(NamedTuple):
    played: Prospect
    best: Prospect
    clear_loss: float = CLEAR_LOSS
    banked: float = 0  # the worth of the cards that have paid already

    def loses(self, margin: float = 1) -> bool:
        loss = self.best.worth - self.played.worth
        return loss >= margin * max(self.clear_loss, CLEAR_SHARE * (self.best.worth - self.banked))

    def is_mistake(self) -> bool:
        """Both lines meet the same samples, so only their differences count. With none, there is no noise."""
        pairs = zip_longest(self.best.samples, self.played.samples)
        gains = [_or(best, self.best.worth) - _or(played, self.played.worth) for best, played in pairs]
        return self.loses() and sum(gains) >= BEYOND_NOISE * sqrt(sum(gain * gain for gain in gains))


def _or(sample: float | None, worth: float) -> float:
    return worth if sample is None else sample


class Scales:
    """Weighs the moves of one game. It meets each position twice or more, so it remembers."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.best_from = cache(self._best_from)
        self._weighed = cache(self._weigh)

    def weigh(self, view: View, move: str, care: Care) -> Weighing:
        """With the usual care, a move that looks bad is weighed again, with more and on other samples."""
        weighing = self._weighed(view, move, care)
        is_doubted = care is Care.USUAL and view.unseen_count() > 1 and weighing.loses(0.7)
        return self._weighed(view, move, Care.UTMOST) if is_doubted else weighing

    def _weigh(self, view: View, move: str, care: Care) -> Weighing:
        """Only the move played has the utmost care taken over its plan, so that any doubt is in its favour."""
        best = self.best_from(view, Care.QUICK if care is Care.QUICK else Care.USUAL, care)
        if after := view.after(move):
            played = self.best_from(after, care, care)
        elif len(view.unseen()) < 2:
            played = solved(View(view.filled(), view.rules).later([move]), self.budget)
        else:
            played = self._appraiser(care).of_showing(view, move)
        if best.line[:1] == (move,) and best.worth > played.worth:  # the player can still go on as the best line does
            played = best
        weighing = Weighing(played, played._replace(line=(move,)) if played.worth >= best.worth else best)
        if view.rules.is_for_money:
            return weighing._replace(clear_loss=CLEAR_COST, banked=sum(view.position.foundations) / len(PACK))
        return weighing

    def _best_from(self, view: View, planning: Care, judging: Care) -> Prospect:
        """For a win, with no plan no card is shown, and nothing is won."""
        if len(view.unseen()) < 2:
            return solved(view, self.budget)
        found = self._appraiser(judging).of_best(view, planning)
        return found if found.line or view.rules.is_for_money else Prospect((), 0)

    def _appraiser(self, care: Care) -> Appraiser:
        return Appraiser(self.budget.is_over, care, SAMPLES[care], care.value)

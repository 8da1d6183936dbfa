"""Hints and warnings for someone who practises, from only the cards that they have seen, as a review judges."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from ..analysis.klondike.hints import Hint, explained, hint, seen_by_then, view_in
from ..analysis.klondike.move_evaluator import MoveEvaluator
from ..analysis.klondike.reasons import why_better
from ..analysis.remarks import better_words
from ..games.deal import Deal
from ..games.klondike.players.plan_judge import Thoroughness
from ..games.points import dollars
from ..support.errors import LimitError
from ..support.limits import Budget, Limits

_STEPS_TOLD = 3


class FairCoach:
    """It keeps to one plan while the player does, so its hints never go round in a circle."""

    def __init__(self, deal: Deal, limits: Limits) -> None:
        self.deal, self.limits = deal, limits
        self.asked_after: tuple[str, ...] = ()
        self.unseen = 0  # cards, at that point
        self.found: Hint | None = None

    def hint(self, moves: Sequence[str]) -> tuple[Deal, Hint]:
        """The position as it has been seen, and the advice on it."""
        seen, done = seen_by_then(self.deal, moves), len(moves) - len(self.asked_after)
        view = view_in(seen)
        if self.found and 0 <= done < len(self.found.plan):
            rest = self.found.plan[done:]
            shows_nothing_new = self.unseen == view.unseen_count() or self.unseen < 2
            if (*moves, *rest) == (*self.asked_after, *self.found.plan) and shows_nothing_new:
                later = replace(self.found, plan=rest, options={}, mean_points=None)
                return seen, explained(later, view) if done else self.found
        found = hint(seen, limits=self.limits)
        self.asked_after, self.unseen = tuple(moves), view.unseen_count()
        self.found = None if found.reason else found
        return seen, found

    def warning(self, moves: Sequence[str]) -> str:
        """Words, if a review would call the last move a mistake."""
        view, budget = view_in(seen := seen_by_then(self.deal, moves[:-1])), Budget(self.limits)
        with suppress(LimitError):
            found = MoveEvaluator(budget).weigh(view, moves[-1], Thoroughness.USUAL)
            if found.is_mistake() and not budget.is_over():
                best, played = found.best, found.played
                cost = f"cut your chance from {best.win_chance:.0%} to {played.win_chance:.0%}"
                if best.mean_points is not None and played.mean_points is not None:
                    cost = f"costs {dollars(best.mean_points - played.mean_points)}"
                better = better_words(seen, best.line, _STEPS_TOLD)
                return f"That move {cost}. Better: {better}; {why_better(view, moves[-1], best.line).words}."
        return ""

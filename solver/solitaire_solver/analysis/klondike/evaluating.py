"""What a position or a move is worth: exactly if at most one card is unseen, and otherwise by estimate."""

from collections.abc import Callable

from ...games.klondike.hidden.view import View
from ...games.klondike.players.evaluation import Evaluation, PositionEvaluator, solved
from ...games.klondike.players.plan_judge import Thoroughness
from ...support.limits import Budget


def evaluate_position(view: View, budget: Budget, estimator: PositionEvaluator, planning: Thoroughness) -> Evaluation:
    """The best line from the view, and its worth."""
    return solved(view, budget) if view.unseen_count() < 2 else estimator.of_best(view, planning)


def evaluate_move(
    view: View, move: str, budget: Budget, estimator: PositionEvaluator, best_from: Callable[[View], Evaluation]
) -> Evaluation:
    """The worth of a move. `best_from` evaluates the position after one that shows no new card."""
    if after := view.after(move):
        return best_from(after)
    if view.unseen_count() < 2:
        return solved(View(view.filled(), view.rules).later([move]), budget)
    return estimator.of_showing(view, move)

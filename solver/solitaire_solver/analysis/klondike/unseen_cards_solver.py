"""The verdicts along a game of Klondike in which some cards were never seen."""

from bisect import bisect_left
from collections.abc import Sequence

from ...games.deal import Deal
from ...games.klondike.hidden.prover import UnseenCardsProver
from ...games.klondike.hidden.view import View
from ...games.klondike.solitaire import Klondike
from ...games.outcomes import SearchOutcome
from ...support.limits import Budget
from ..position_solver import PositionSolver


class UnseenCardsSolver(PositionSolver):
    """Solves the positions of a deal with `??`. A verdict holds for every way in which those cards may lie."""

    def __init__(self, deal: Deal, game: Klondike, budget: Budget) -> None:
        super().__init__(deal, budget)
        self.start, self.prover = View(game.position, game.rules), UnseenCardsProver(budget)

    def outcome(self, moves: Sequence[str]) -> SearchOutcome:
        view = self.start.later(moves)
        if view not in self.known:
            self.known[view] = self.prover.outcome(view)
        return self.known[view]

    def lost_at(self, moves: Sequence[str]) -> int | None:
        """The latest move that can have lost: some lie of the unseen cards wins before it, and none after it."""
        prover, numbers = UnseenCardsProver(self.budget), range(len(moves))
        number = bisect_left(numbers, True, key=lambda number: not prover.has_hope(self.start.later(moves[:number])))
        is_proved = number == len(moves) or UnseenCardsProver(self.budget).is_hopeless(self.start.later(moves[:number]))
        return number if is_proved and not self.budget.is_over() else None

    def limit_met(self) -> str | None:
        return self.budget.why_stopped() if self.budget.is_over() else self.budget.refusal

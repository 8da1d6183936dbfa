"""Exact answers for someone who practises on a deal that the program knows."""

from collections.abc import Sequence
from dataclasses import replace

from ..analysis.position_solver import PositionSolver
from ..games.deal import Deal
from ..games.moves import deal_after
from ..games.outcomes import SearchOutcome
from ..games.verification import verify_outcome
from ..support.limits import Budget, Limits


class Coach:
    """It keeps to one line while the player does, so that following its hints never goes round in a circle."""

    def __init__(self, deal: Deal, limits: Limits) -> None:
        self.deal, self.limits = deal, limits
        self.found: SearchOutcome | None = None
        self.line: tuple[str, ...] = ()  # its whole game

    def outcome(self, moves: Sequence[str]) -> SearchOutcome:
        """In Vegas, a loss has the moves that pay most, and their score."""
        if self.found and self.line and self.line[: len(moves)] == tuple(moves):
            return replace(self.found, moves=list(self.line[len(moves) :]))
        found = self._paying(moves) if self.deal.solitaire.is_for_money else self._examiner().outcome(moves)
        if found.verdict.is_win or found.optimal:
            self.found, self.line = found, (*moves, *(found.moves or ()))
        return found

    def _paying(self, moves: Sequence[str]) -> SearchOutcome:
        game = deal_after(self.deal, moves).solitaire
        verify_outcome(game.referee(), found := game.search("max-score", "auto", Budget(self.limits)), self.deal.name)
        return found

    def losing_move(self, moves: Sequence[str]) -> int | None:
        return self._examiner().losing_move(moves)

    def _examiner(self) -> PositionSolver:
        return PositionSolver(self.deal, Budget(self.limits))

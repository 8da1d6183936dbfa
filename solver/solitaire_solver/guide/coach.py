"""Exact answers for someone who practises on a deal that the program knows, and who chooses to peek."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ..analysis.position_solver import PositionSolver
from ..games.deal import Deal
from ..games.moves import deal_after
from ..games.outcomes import SearchOutcome, Verdict
from ..games.verification import verify_outcome
from ..support.limits import Budget, Limits


class Tip(NamedTuple):
    """What a practising player is told: any `line` to follow, and the number of any move that lost the game."""

    outcome: SearchOutcome
    line: Sequence[str]
    losing_move: int | None


class Coach:
    """Solves a game in practice. It keeps to one line while the player does, so its tips never go round in a circle."""

    def __init__(self, deal: Deal, limits: Limits) -> None:
        self.deal, self.limits = deal, limits
        self.found: SearchOutcome | None = None
        self.line: tuple[str, ...] = ()  # the whole game that was found, from the deal on

    def outcome(self, moves: Sequence[str]) -> SearchOutcome:
        """The outcome after these moves. In Vegas, a loss has the moves that pay most, and their score."""
        if self.found and self.line and self.line[: len(moves)] == tuple(moves):
            return replace(self.found, moves=list(self.line[len(moves) :]))
        found = self._best_paying(moves) if self.deal.solitaire.is_for_money else self._solver().outcome(moves)
        if found.verdict.is_win or found.optimal:
            self.found, self.line = found, (*moves, *(found.moves or ()))
        return found

    def tip(self, moves: Sequence[str]) -> Tip:
        found = self.outcome(moves)
        line = found.moves or () if found.verdict.is_win or self.deal.solitaire.is_for_money else ()
        is_lost = not found.verdict.is_win and found.verdict is not Verdict.UNKNOWN
        return Tip(found, line, self._solver().losing_move(moves) if is_lost else None)

    def _best_paying(self, moves: Sequence[str]) -> SearchOutcome:
        game = deal_after(self.deal, moves).solitaire
        verify_outcome(game.referee(), found := game.search("max-score", "auto", Budget(self.limits)), self.deal.name)
        return found

    def _solver(self) -> PositionSolver:
        return PositionSolver(self.deal, Budget(self.limits))

"""The verdict after each legal move, and the move that threw a game away."""

from collections.abc import Sequence
from dataclasses import replace

from ..games.deal import Deal
from ..games.moves import referee_after
from ..games.outcomes import SEARCHED, SearchOutcome, Verdict
from ..games.verification import verify_outcome
from ..support.errors import SolverError
from ..support.limits import Budget


class PositionSolver:
    """Solves the positions of one deal, each given by the moves that lead to it, within one budget."""

    def __init__(self, deal: Deal, budget: Budget) -> None:
        self.deal, self.budget = deal, budget
        self.known: dict[object, SearchOutcome] = {}
        self.wins: set[tuple[str, ...]] = set()  # whole games
        self.losses: set[tuple[str, ...]] = set()  # the moves to each position that is said to be lost

    def outcome(self, moves: Sequence[str]) -> SearchOutcome:
        position = referee_after(self.deal, moves).position()
        if position not in self.known:
            self.known[position] = replace(self.deal.solitaire, position=position).search("win", "auto", self.budget)
        found = self.known[position]
        if found.verdict is Verdict.UNKNOWN:
            found = self._deduced(tuple(moves)) or found
        if found.verdict.is_win and (whole := (*moves, *(found.moves or ()))) not in self.wins:
            verify_outcome(self.deal.solitaire.referee(), replace(found, moves=list(whole)), self.deal.name)
        self._check_against_the_rest(moves, found)
        return found

    def limit_met(self) -> str | None:
        return next((found.reason for found in self.known.values() if found.verdict is Verdict.UNKNOWN), None)

    def _deduced(self, moves: tuple[str, ...]) -> SearchOutcome | None:
        """What other searches have shown about a position whose own search met a limit."""
        if win := min((win for win in self.wins if win[: len(moves)] == moves), default=None):
            return SearchOutcome(Verdict.WINNABLE, None, 0, list(win[len(moves) :]))
        children = {(*moves, move) for move in referee_after(self.deal, moves).legal_moves()}
        if (children and children <= self.losses) or any(moves[: len(loss)] == loss for loss in self.losses):
            return SearchOutcome(Verdict.UNWINNABLE, None, 0, reason=SEARCHED)
        return None

    def _check_against_the_rest(self, moves: Sequence[str], found: SearchOutcome) -> None:
        if found.verdict.is_win:
            self.wins.add((*moves, *(found.moves or ())))
        elif found.verdict is Verdict.UNWINNABLE:
            self.losses.add(tuple(moves))
        for loss in self.losses:
            if any(win[: len(loss)] == loss for win in self.wins):
                raise SolverError(
                    f"the search calls the game lost after {len(loss)} moves, and a win goes on from there"
                )

    def options(self, moves: Sequence[str]) -> dict[str, Verdict]:
        """The verdict after each legal move. A lost position, and the first move of a win, need no further search."""
        here = self.outcome(moves)
        verdicts = {}
        for move in referee_after(self.deal, moves).legal_moves():
            follows = here.verdict is Verdict.UNWINNABLE or (here.verdict.is_win and [move] == (here.moves or [])[:1])
            verdicts[move] = here.verdict if follows else self.outcome([*moves, move]).verdict
        return verdicts

    def losing_move(self, moves: Sequence[str]) -> int | None:
        """The number, from 1, of the move that lost, found by bisection. None if there is none, or a limit hides it."""
        winnable, lost = 0, len(moves)
        if self.outcome(moves).verdict is not Verdict.UNWINNABLE or not self.outcome([]).verdict.is_win:
            return None
        while lost - winnable > 1:
            middle = (winnable + lost) // 2
            verdict = self.outcome(moves[:middle]).verdict
            if verdict is Verdict.UNKNOWN:
                return None
            winnable, lost = (middle, lost) if verdict.is_win else (winnable, middle)
        return lost

    def lost_at(self, moves: Sequence[str]) -> int | None:
        """For a lost game, the move before which it could be won and after which it could not: 0 for the deal."""
        return 0 if self.outcome([]).verdict is Verdict.UNWINNABLE else self.losing_move(moves)

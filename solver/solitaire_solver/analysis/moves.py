"""The verdict after each legal move, and the move that threw a game away."""

from collections.abc import Sequence
from dataclasses import replace

from ..deals.deal import Deal
from ..errors import SolverError
from ..klondike import referee, solving
from ..limits import Budget
from ..moojub.solving import free_search
from ..outcomes import Outcome, Verdict
from ..replay import Game, game_after
from ..solving import check_line


class Examiner:
    """Solves the positions of one deal, each given by the moves that lead to it, within one budget."""

    def __init__(self, deal: Deal, budget: Budget) -> None:
        self.deal, self.budget = deal, budget
        self.known: dict[object, Outcome] = {}
        self.wins: set[tuple[str, ...]] = set()  # whole games
        self.losses: set[tuple[str, ...]] = set()  # the moves to each position that is said to be lost

    def outcome(self, moves: Sequence[str]) -> Outcome:
        game = game_after(self.deal, moves)
        key = game.position() if isinstance(game, referee.Game) else tuple(moves)
        if key not in self.known:
            found = self._search(game)
            if found.verdict.is_win:
                check_line(self.deal, replace(found, moves=[*moves, *(found.moves or ())]))
            self.known[key] = found
        self._check_against_the_rest(moves, self.known[key])
        return self.known[key]

    def _check_against_the_rest(self, moves: Sequence[str], found: Outcome) -> None:
        if found.verdict.is_win:
            self.wins.add((*moves, *(found.moves or ())))
        elif found.verdict is Verdict.UNWINNABLE:
            self.losses.add(tuple(moves))
        for loss in self.losses:
            if any(win[: len(loss)] == loss for win in self.wins):
                raise SolverError(
                    f"the search calls the game lost after {len(loss)} moves, and a win goes on from there"
                )

    def _search(self, game: Game) -> Outcome:
        if isinstance(game, referee.Game):
            return solving.solve(game.position(), self.deal.klondike()[1], "win", "auto", self.budget)
        return free_search(game, self.budget)

    def options(self, moves: Sequence[str]) -> dict[str, Verdict]:
        """No move wins from a lost position, and the first move of a win needs no search."""
        here = self.outcome(moves)
        verdicts = {}
        for move in game_after(self.deal, moves).legal_moves():
            follows = here.verdict is Verdict.UNWINNABLE or (here.verdict.is_win and [move] == (here.moves or [])[:1])
            verdicts[move] = here.verdict if follows else self.outcome([*moves, move]).verdict
        return verdicts

    def losing_move(self, moves: Sequence[str]) -> int | None:
        """Its number from 1, by bisection: a lost game stays lost. None if there is none, or a limit hides it."""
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

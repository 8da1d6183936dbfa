"""An app's own finish, of which a recording may show only the beginning."""

from ...games.cards import RANK, UNKNOWN
from ...games.klondike.hidden.view import View
from ...games.klondike.position import STOCK_SIZE
from ...games.klondike.referee import Referee
from .board import FOUNDATIONS, STOCK, WASTE, Board
from .following import Follower


def was_finishing(follower: Follower, last_look: float) -> bool:
    """Whether, with no card face down, cards were last seen going up in a rush, or the table then went away."""
    history = follower.settled[0].history
    if any((board := history.board).hidden):
        return False
    is_gone = last_look > follower.settled_at
    if _up(follower.guesses[0].board) > _up(board) + 1 or (is_gone and not board.piles[WASTE] + board.piles[STOCK]):
        return True
    rush = [
        it for it in history.from_the_start() if it.seconds == follower.settled_at and it.step.target in FOUNDATIONS
    ]
    return len(rush) > 2


def _up(board: Board) -> int:
    return sum(len(board.piles[pile]) for pile in FOUNDATIONS)


def finishing_moves(view: View) -> list[str]:
    """The lowest card goes up each time. Empty unless that wins, with no card unknown."""
    if UNKNOWN in view.position.cards():
        return []
    referee, moves, idle = Referee(view.position, view.rules), list[str](), 0
    while not referee.is_won() and idle <= STOCK_SIZE + 1:
        legal = referee.legal_moves()
        ups = sorted((move for move in legal if move.endswith(" f")), key=lambda move: RANK[move[:2]])
        if not (move := next(iter(ups or [move for move in legal if " " not in move]), None)):
            break
        referee.play(move)
        moves.append(move)
        idle = 0 if ups else idle + 1
    return moves if referee.is_won() else []

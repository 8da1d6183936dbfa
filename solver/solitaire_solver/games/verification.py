"""Checks moves with the referee of any game."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from ..support.errors import IllegalMoveError, SolverError, rejection
from .outcomes import SearchOutcome, Verdict

P_co = TypeVar("P_co", covariant=True)


class Referee(Protocol[P_co]):
    def position(self) -> P_co: ...
    def score(self) -> int: ...
    def is_won(self) -> bool: ...
    def legal_moves(self) -> list[str]: ...
    def play(self, move: str) -> None:
        """Makes the move, or raises IllegalMoveError and changes nothing."""


@dataclass(frozen=True, slots=True)
class Verification:
    """The referee's report. `illegal_move` counts from 1, and `reason` says why the moves are not a legal win.

    `score` and `points` are those after the legal moves.
    """

    won: bool
    score: int
    illegal_move: int | None = None
    reason: str | None = None
    points: int | None = None


def verification_of(referee: Referee[Any], moves: Iterable[str]) -> Verification:
    for number, move in enumerate(moves, 1):
        try:
            referee.play(move)
        except IllegalMoveError as error:
            return Verification(False, referee.score(), number, f"move {number}, {move!r}, is illegal: {error}")
    if referee.is_won():
        return Verification(True, referee.score())
    return Verification(False, referee.score(), None, f"the moves are legal, but end with {referee.score()} cards up")


def verify_outcome(referee: Referee[Any], found: SearchOutcome, name: str) -> None:
    """Raises SolverError unless the moves do just what the search says that they do."""
    if found.moves is None and not found.verdict.is_win:
        return
    seen = verification_of(referee, found.moves or ())
    if seen.illegal_move or seen.won != found.verdict.is_win or found.score not in (None, seen.score):
        raise rejection(name, seen.reason or "it wins")
    if found.verdict is Verdict.LOST and referee.legal_moves():
        raise SolverError(f"the referee finds a move after the end of forced play in {name}")

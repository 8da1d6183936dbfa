"""Replays a deal's moves with its referee, to verify them or to reach a position."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise, takewhile
from operator import eq
from typing import Any, NamedTuple

from ..support.errors import ErrorKind, InputError
from ..support.limits import MOST_MOVES, require_few_moves
from .cards import UNKNOWN
from .deal import Deal
from .interface import Piles
from .registry import AnySolitaire
from .verification import Referee, Verification, verification_of


class Transcript(NamedTuple):
    deal: Deal
    moves: tuple[str, ...]


def moves_in_common(one: Iterable[object], other: Iterable[object]) -> int:
    """How many two lines share at their start."""
    return sum(takewhile(bool, map(eq, one, other)))


def referee_after(deal: Deal, moves: Iterable[str]) -> Referee[Any]:
    referee = deal.solitaire.referee()
    for move in moves:
        referee.play(move)
    return referee


def game_states(deal: Deal, moves: Iterable[str]) -> Iterator[AnySolitaire]:
    """Yields the game as it is dealt, and after each move."""
    start = deal.solitaire
    referee = start.referee()
    yield start
    for move in moves:
        referee.play(move)
        yield replace(start, position=referee.position())


def points_along(deal: Deal, moves: Sequence[str]) -> list[int]:
    """The points at the start and after each move. Empty if there is no scoring."""
    if (first := deal.solitaire.points_at_first()) is None:
        return []
    points = [first]
    for move, (before, after) in zip(moves, pairwise(game_states(deal, moves)), strict=True):
        points.append(before.points_after(points[-1], move, after.position))
    return points


def points_of(deal: Deal, moves: Sequence[str]) -> int | None:
    return next(reversed(points_along(deal, moves)), None)


def listed_moves(moves: Iterable[str]) -> tuple[str, ...]:
    """The moves as a tuple. Too many are refused without reading them all."""
    listed = tuple(islice(moves, MOST_MOVES + 1))
    require_few_moves(len(listed))
    return listed


def verify(deal: Deal, moves: Iterable[str]) -> Verification:
    """Replays the moves under the deal's rules. Cards that they never bring to the top may be `??`."""
    if (seen := _replayed(deal, moves)).won:
        deal.require_sure()
    return seen


def _replayed(deal: Deal, moves: Iterable[str]) -> Verification:
    referee = deal.solitaire.referee()
    seen = verification_of(referee, moves := listed_moves(moves))
    if seen.illegal_move:
        require_tops(referee.position(), f"move {seen.illegal_move} cannot be checked")
        moves = moves[: seen.illegal_move - 1]
    return replace(seen, points=points_of(deal, moves))


def require_tops(position: Piles, consequence: str) -> None:
    piles = {f"column {number}": column for number, column in enumerate(position.columns, 1)}
    for name, pile in (piles | {"the waste": position.waste}).items():
        if pile[-1:] == (UNKNOWN,):
            raise InputError(f"{consequence}: a card has turned up in {name}, and the deal gives it as `??`")


def require_legal(deal: Deal, moves: Iterable[str]) -> None:
    if (seen := _replayed(deal, moves)).illegal_move:
        raise InputError(seen.reason or "")


def deal_after(deal: Deal, moves: Iterable[str]) -> Deal:
    """The game under way after some legal moves."""
    position = referee_after(deal, moves).position()
    require_tops(position, "the position after the moves is not known")
    return Deal(replace(position, unsure=deal.unsure) if deal.unsure else position, deal.rules)


def position_after(deal: Deal, moves: Sequence[str], after: int | None = None) -> Deal:
    """The position after the moves, or after the first `after`. It keeps the deal's name, but not its number."""
    if after is not None and after > len(moves):
        raise InputError(f"move {after} is past the end", ErrorKind.PAST_THE_END, after=after, moves=len(moves))
    if not (played := moves[:after]):
        return deal
    require_legal(deal, played)
    return replace(deal_after(deal, played), title=deal.title if deal.seed is None else deal.name)

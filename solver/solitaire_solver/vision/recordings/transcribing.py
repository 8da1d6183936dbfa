"""Turns a guess into a deal and moves that the referee has passed."""

from bisect import bisect
from collections.abc import Collection
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from ...games.cards import UNKNOWN, Card
from ...games.klondike.position import COLUMNS, Position
from ...games.klondike.referee import Referee
from ...games.verification import verification_of
from ...support.errors import rejection
from ..doubts import SURE
from .board import DRAW, FOUNDATIONS, REDEAL, STOCK, WASTE, Board, Step
from .guesses import Guess
from .naming import Name, names_for


class Transcribed(NamedTuple):
    guess: Guess  # as far as its cards can be named
    start: Position
    moves: tuple[str, ...]
    unsure: tuple[Card, ...]
    named: Collection[int]  # the cards that are not `??`


def transcribed(guess: Guess) -> Transcribed | None:
    """A card that has only half shown in the waste is left as `??` if it is unsure.

    The last moves are left out if no names keep their rules, or they end at a card that never showed.
    None if even the first table cannot be named.
    """
    line = guess.history.from_the_start()
    names_up_to = cache(lambda end: names_for(line[:end], guess.beliefs, guess.rules.any_space))
    end = len(line)
    if names_up_to(end) is None:
        end = bisect(range(1, end), False, key=lambda end: names_up_to(end) is None)
    if not end or (names := names_up_to(end)) is None:
        return None
    line = line[:end]
    while line[1:] and has_a_top_without(names, line[-1].board):
        line = line[:-1]
    first, last = line[0].board, line[-1].board
    for card in {*last.piles[WASTE], *last.piles[STOCK]} & names.keys():
        if names[card].certainty < SURE and not guess.beliefs[card].whole.weight:
            del names[card]
    start = _position_of(first, names, guess)
    moves = tuple(_move_of(before.board, after.step, names, guess.is_mirrored) for before, after in pairwise(line))
    if (seen := verification_of(Referee(start, guess.rules), moves)).illegal_move:
        raise rejection("the recording", seen.reason or "")
    unsure = tuple(name.card for _, name in sorted(names.items()) if name.certainty < SURE)
    return Transcribed(guess._replace(history=line[-1]), start, moves, unsure, names.keys())


def has_a_top_without(names: Collection[int], board: Board) -> bool:
    return any(pile[-1] not in names for pile in board.piles[: WASTE + 1] if pile)


def _position_of(board: Board, names: dict[int, Name], guess: Guess) -> Position:
    piles = [tuple(names[card].card if card in names else UNKNOWN for card in pile) for pile in board.piles]
    order, passes = -1 if guess.is_mirrored else 1, guess.rules.passes
    return Position(
        tuple(piles[:COLUMNS][::order]),
        board.hidden[::order],
        piles[STOCK][::-1],
        piles[WASTE],
        tuple(map(len, piles[FOUNDATIONS.start :])),
        passes - (board.redeals_left or 0) if passes else 1,
    )


def pile_name(pile: int, is_mirrored: bool) -> str:
    if pile < COLUMNS:
        return f"t{COLUMNS - pile if is_mirrored else pile + 1}"
    return "f" if pile in FOUNDATIONS else "w"


def _move_of(board: Board, step: Step, names: dict[int, Name], is_mirrored: bool) -> str:
    if step in (DRAW, REDEAL):
        return "draw" if step == DRAW else "redeal"
    card = names[board.piles[step.source][-step.cards]].card
    return f"{card} {pile_name(step.source, is_mirrored)} {pile_name(step.target, is_mirrored)}"

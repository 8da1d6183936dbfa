"""Writes what the player has seen as an observation."""

import cython

from solitaire_solver.gym.encoding import OBSERVATION, OBSERVATION_SIZE

if not cython.compiled:
    from ...games.klondike.engine.native import *
    from ...games.klondike.engine.search.bits import bit_of_packed, packed_of_bit
    from .board import Board

ALL_ENTRIES = cython.declare(cython.int, OBSERVATION_SIZE)
IN_COLUMNS = cython.declare(cython.int, OBSERVATION["columns"].start)
IN_STOCK = cython.declare(cython.int, OBSERVATION["stock"].start)
IN_WASTE = cython.declare(cython.int, OBSERVATION["waste"].start)
UNSEEN = cython.declare(cython.int, OBSERVATION["unseen"].start)
DOWN_COUNTS = cython.declare(cython.int, OBSERVATION["face_down"].start)
UP_COUNTS = cython.declare(cython.int, OBSERVATION["face_up"].start)
FOUNDATIONS = cython.declare(cython.int, OBSERVATION["foundations"].start)
SIZES = cython.declare(cython.int, OBSERVATION["sizes"].start)
PASS = cython.declare(cython.int, OBSERVATION["pass"].start)


@cython.cfunc
@cython.exceptval(check=False)
def mark(cards: Cards, entries: cython.p_char) -> cython.void:
    while cards:
        entries[packed_of_bit(lowest(cards))] = 1
        cards &= cards - 1


@cython.cfunc
@cython.exceptval(check=False)
def observe(board: Board, last_pass: cython.int, entries: cython.p_char) -> cython.void:
    """Writes the observation into `entries`, which must be zeros."""
    seen: Cards = board.found
    for column in range(7):
        seen |= board.runs[column]
        mark(board.runs[column], entries + IN_COLUMNS + 52 * column)
        entries[DOWN_COUNTS + column] = board.face_down[column]
        entries[UP_COUNTS + column] = count(board.runs[column])
    drawn: cython.int = board.drawn
    for place in range(drawn if board.current_pass == 1 else board.talon_size):
        card: cython.int = board.talon[place]
        seen |= bit(card)
        if place < drawn:
            entries[IN_WASTE + packed_of_bit(card)] = drawn - place
        else:
            entries[IN_STOCK + packed_of_bit(card)] = place - drawn + 1
    mark(DECK & ~seen, entries + UNSEEN)
    for suit in range(4):
        entries[FOUNDATIONS + suit] = count(board.found >> bit_of_packed(13 * suit) & 0x1FFF)
    entries[SIZES], entries[SIZES + 1] = board.talon_size - drawn, drawn
    entries[PASS] = min(board.current_pass, last_pass)

"""Whether any line makes progress: shows an unseen card, takes one from the waste, or ends with more cards up.

A win does the last, so a game that can be won is never ended. No unseen card is looked at.

Until a line makes progress, no card turns up and none leaves the talon. Turns of the talon and moves in the columns do
not affect each other, so the turns can all be left to the end: it is enough to know which cards they can bring to the
top. Face-up cards that lie on face-down ones, the *heads*, stay where they are. Every other card in the columns lies on
the *floor*, or is *hosted* by a face-up card. It does not matter by which of two twins. Being of one rank they are in
different runs, so if one is bare, the other is bared by moving its cards across, and that can be undone. A state is
thus just the cards that are up, and those on the floor.

There are few states, some thousands in the worst positions that we could build. Only kings join the floor, but where
any card may; and there a space is progress at once, for a head or for a card of the talon. With neither left, the
lowest card is bare and can go up.
"""

from typing import Any

import cython

if not cython.compiled:
    from ...games.klondike.engine.native import *
    from ...games.klondike.engine.search.bits import fitting_on, next_after, open_types, tops_of
    from .board import Board


@cython.cfunc
@cython.exceptval(check=False)
def in_reach(board: Board) -> Cards:
    """The cards that turning can bring to the top of the waste. A second redeal shows the same ones as the first."""
    if not board.talon_size:
        return 0
    cards: Cards = bit(board.talon[board.talon_size - 1])
    place: cython.int = board.drawn or board.draw
    while place < board.talon_size:
        cards |= bit(board.talon[place - 1])
        place += board.draw
    place = board.draw
    while place < board.talon_size and board.may_redeal():
        cards |= bit(board.talon[place - 1])
        place += board.draw
    return cards


@cython.cfunc
def can_progress(board: Board) -> cython.bint:
    if board.found == DECK:
        return False
    if board.current_pass == 1 and board.drawn < board.talon_size:
        return True
    known: Cards = board.found
    heads: Cards = 0
    floor: Cards = 0
    for column in range(7):
        known |= board.runs[column]
        if board.face_down[column]:
            heads |= bit(board.card_at(column, board.face_down[column]))
        elif board.size[column]:
            floor |= bit(board.card_at(column, 0))
    talon: Cards = in_reach(board)
    found: Cards = board.found
    waiting: list[Any] | None = None  # the first state mostly settles it, and needs no Python object
    reached: set[Any]
    while True:
        face_up: Cards = known & ~found
        bare: Cards = face_up & open_types(face_up, face_up & ~heads & ~floor)
        fitting: Cards = fitting_on(bare)
        fillers: Cards = 0 if count(heads | floor) == 7 else DECK if board.any_space else KINGS
        rising: Cards = (bare | talon) & next_after(found)
        if (heads | talon) & (fitting | fillers | rising) or (rising and count(found) == count(board.found)):
            return True
        if waiting is None:
            waiting, reached = [], {(found, floor)}
        falling: Cards = tops_of(found) if board.worry_back else 0
        reach_each(waiting, reached, (floor | falling) & fitting, found, floor, 0, 0)
        reach_each(waiting, reached, (face_up & ~floor | falling) & fillers, found, floor, 0, DECK)
        reach_each(waiting, reached, rising, found, floor, DECK, 0)
        if not waiting:
            return False
        found, floor = waiting.pop(0)


@cython.cfunc
def reach_each(
    waiting: list[Any],
    reached: set[Any],
    cards: Cards,
    found: Cards,
    floor: Cards,
    going_up: Cards,
    going_to_floor: Cards,
) -> None:
    """The states after moving any one of the cards. One that goes neither up nor to the floor goes to a host."""
    while cards:
        card: Cards = bit(lowest(cards))
        state: object = (found & ~card | card & going_up, floor & ~card | card & going_to_floor)
        if state not in reached:
            reached.add(state)
            waiting.append(state)
        cards ^= card

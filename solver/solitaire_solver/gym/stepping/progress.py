"""Whether any line makes progress: shows an unseen card, takes one from the waste, or ends with more cards up.

A win does the last, so a game that can be won is never ended. No unseen card is looked at.

Until a line makes progress, no card turns up and none leaves the talon. So the talon only turns, whatever happens in
the columns, and any card that turning can bring to the top can be brought there at any point of the line. Face-up cards
that lie on face-down ones, the *heads*, stay where they are. Every other card in the columns lies on the *floor* or is
*hosted* by a face-up card. It does not matter by which of two twins: if one of them is bare, the other is bared by
moving its cards across, and that can be undone. So a state is just the cards that are up, and those on the floor.
"""

import cython

if not cython.compiled:
    from ...klondike.engine.native import *
    from ...klondike.engine.search.bits import fitting_on, open_types
    from .board import Board, next_up, tops_of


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


@cython.final
@cython.cclass
class Shuffling:
    """The states that have been reached without progress, in the order found."""

    found = cython.declare(cython.ulonglong[4096])  # type: ignore[misc,valid-type]
    floor = cython.declare(cython.ulonglong[4096])  # type: ignore[misc,valid-type]
    size: cython.int

    @cython.cfunc
    @cython.exceptval(check=False)
    def reach(self, found: Cards, floor: Cards) -> cython.void:
        for index in range(self.size):
            if self.found[index] == found and self.floor[index] == floor:
                return
        self.found[self.size], self.floor[self.size] = found, floor
        self.size += 1

    @cython.cfunc
    @cython.exceptval(check=False)
    def reach_each(self, found: Cards, floor: Cards, cards: Cards, to_floor: cython.bint) -> cython.void:
        """By moving any one of these cards, from a column or a foundation, to a host or to the floor."""
        while cards:
            card: Cards = bit(lowest(cards))
            self.reach(found & ~card, floor | card if to_floor else floor & ~card)
            cards ^= card


_shuffling = cython.declare(Shuffling, Shuffling())  # the GIL is held throughout, so one serves all


@cython.cfunc
@cython.exceptval(check=False)
def can_progress(board: Board) -> cython.bint:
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
    if not heads | talon | (known & next_up(board.found)):
        return False  # cards can only go down and come back, in a great many ways if any may fill a space
    _shuffling.size = 0
    _shuffling.reach(board.found, floor)
    done: cython.int = 0
    while done < _shuffling.size:
        found: Cards = _shuffling.found[done]
        floor = _shuffling.floor[done]
        done += 1
        face_up: Cards = known & ~found
        bare: Cards = face_up & open_types(face_up, face_up & ~heads & ~floor)
        fitting: Cards = fitting_on(bare)
        fillers: Cards = 0 if count(heads | floor) == 7 else DECK if board.any_space else KINGS
        rising: Cards = (bare | talon) & next_up(found)
        if (heads | talon) & (fitting | fillers | rising) or (rising and count(found) == count(board.found)):
            return True
        if _shuffling.size > 4096 - 64:
            return True  # with no room for the moves of one more state, the game goes on
        falling: Cards = tops_of(found) if board.worry_back else 0
        _shuffling.reach_each(found, floor, (floor | falling) & fitting, False)
        _shuffling.reach_each(found, floor, (face_up & ~floor | falling) & fillers, True)
        while rising:
            card: Cards = bit(lowest(rising))
            _shuffling.reach(found | card, floor & ~card)
            rising ^= card
    return False

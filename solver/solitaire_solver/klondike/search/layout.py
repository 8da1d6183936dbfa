"""From a position and its rules to a search's layout and first state."""

from typing import Self

import cython

from solitaire_solver.klondike.position import Position
from solitaire_solver.klondike.rules import Rules

if not cython.compiled:
    from ..native import *
    from .bits import below, bit_of
    from .pruning import ALL_PRUNING, HAND
    from .stock import find_reach, tabulate_draws
    from .tuning import usual_tuning


@cython.final
@cython.cclass
class Problem:
    """A position under its rules, with the whole stock in order."""

    layout: Layout
    start: State
    _position: Position
    _rules: Rules

    def __init__(self, position: Position, rules: Rules, pruning: int = ALL_PRUNING) -> None:
        talon = position.waste + position.stock
        if len(position.columns) > 7 or max(position.face_down) > 6 or len(talon) > 24:
            raise ValueError("the position does not fit the search's key")
        self._position, self._rules = position, rules
        memset(cython.address(self.layout), 0, cython.sizeof(Layout))
        memset(cython.address(self.start), 0, cython.sizeof(State))
        self.layout.goal, self.layout.pruning = 52, pruning
        self.layout.returnable = DECK if rules.worry_back else 0
        self.start.key = bit(63)
        suit: cython.int
        height: cython.int
        for suit, height in zip((0, 3, 1, 2), position.foundations, strict=True):
            self.start.found |= (bit(height) - 1) * bit(16 * suit)
            self.start.key += height * bit(FOUNDATION_SHIFT + 4 * suit)
        for column, cards in enumerate(position.columns):
            self.lay_column(column, cards, position.face_down[column])
        self.lay_stock(talon, len(position.waste))
        self.layout.tuning = usual_tuning(cython.address(self.layout), cython.address(self.start))

    def tuned(self, **changes: int) -> Self:
        """Changes fields of its `Tuning`, for the searches that are made from now on."""
        self.layout.tuning = cython.cast(dict, cython.cast(object, self.layout.tuning)) | changes
        return self

    @property
    def position(self) -> Position:
        return self._position

    @property
    def rules(self) -> Rules:
        return self._rules

    @cython.cfunc
    def lay_column(self, column: cython.int, cards: tuple[str, ...], face_down: cython.int) -> cython.void:
        beneath: Cards = 0
        self.start.spaces += not cards
        for row in range(len(cards)):
            card: cython.int = bit_of(cards[row])
            if row > face_down or (face_down == 0 and bit(card) & KINGS):
                self.start.loose |= bit(card)
                continue
            self.layout.home[card], self.layout.under[card] = column, beneath
            self.layout.dealt[column][row + 1] = self.layout.dealt[column][row] | bit(card)
            self.start.key += bit(HEIGHT_SHIFT + 3 * column)
            beneath = bit(card)
        self.start.anchored |= beneath

    @cython.cfunc
    def lay_stock(self, talon: tuple[str, ...], drawn: cython.int) -> cython.void:
        size: cython.int = len(talon)
        for place in range(size - 1, -1, -1):
            card: cython.int = bit_of(talon[place])
            self.layout.home[card], self.layout.stock_card[place] = place, card
            self.start.stock |= bit(card)
            self.layout.stock_from[place] = self.start.stock
        self.layout.ordered = below(size)
        self.start.key |= below(size)
        self.start.cursor = drawn
        self.layout.draw = self.rules.draw
        for draws in range(1, 24 // self.layout.draw + 1):
            self.layout.every_draw |= bit(draws * self.layout.draw - 1)
        # A card costs at most one redeal, so a limit of one for each card is no limit.
        if self.rules.passes is not None and self.rules.passes - self.position.current_pass < size:
            self.layout.limited = True
            self.start.redeals = max(0, self.rules.passes - self.position.current_pass)
        tabulate_draws(self.layout.draw)
        find_reach(cython.address(self.layout), cython.address(self.start))


@cython.cfunc
@cython.exceptval(check=False)
def ordered_cards(layout: LayoutPtr) -> cython.int:
    """How many stock cards the real game must keep in order.

    HAND: at draw 1 with unlimited passes every stock card is always in reach, so their order is nothing.
    """
    if layout.pruning & HAND and layout.draw == 1 and not layout.limited:
        return 0
    return count(layout.ordered)


@cython.cfunc
@cython.exceptval(check=False)
def take_in_hand(layout: LayoutPtr, state: StatePtr, first_place: cython.int) -> cython.void:
    """Free the stock cards from this place onward of their order."""
    layout.hand = layout.stock_from[first_place]
    layout.ordered &= below(first_place)
    find_reach(layout, state)

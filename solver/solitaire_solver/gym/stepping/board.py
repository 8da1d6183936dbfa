"""The environment's own board, which keeps its columns also as sets of cards and checks no move.

The referee cannot take its place: even called from C, it takes at least as long to list the legal moves as a whole
vectorised step takes here. Points are counted beside the board, as `scoring` needs a `Position` for each move. Tests
compare both with the referee's game, and the referee replays every win.
"""

import cython

from solitaire_solver.games.klondike.notation import PILES, STOCK

if not cython.compiled:
    from ...games.klondike.engine.native import *
    from ...games.klondike.engine.search.bits import bit_of
    from ...games.klondike.position import Position
    from ...games.klondike.rules import Rules

WASTE_PILE = cython.declare(cython.int, PILES["w"])
FOUNDATION_PILE = cython.declare(cython.int, PILES["f"])
STOCK_PILE = cython.declare(cython.int, STOCK)


@cython.final
@cython.cclass
class Board:
    draw: cython.int
    passes: cython.int  # 0 is unlimited
    worry_back: cython.bint
    any_space: cython.bint

    cards = cython.declare(cython.int[133])  # type: ignore[misc,valid-type]  # 19 for each column
    size = cython.declare(cython.int[7])  # type: ignore[misc,valid-type]
    face_down = cython.declare(cython.int[7])  # type: ignore[misc,valid-type]
    runs = cython.declare(cython.ulonglong[7])  # type: ignore[misc,valid-type]
    talon = cython.declare(cython.int[24])  # type: ignore[misc,valid-type]
    talon_size: cython.int
    drawn: cython.int  # the talon's first so many are the waste, top card last, and the rest are the stock
    found: Cards
    current_pass: cython.long

    def __init__(self, start: "Position", rules: "Rules") -> None:
        self.draw, self.passes, self.worry_back = rules.draw, rules.passes or 0, rules.worry_back
        self.any_space, self.current_pass = rules.any_space, start.current_pass
        column: cython.int
        for column in range(7):
            self.face_down[column] = start.face_down[column]
            for card in start.columns[column]:
                self.push(column, bit_of(card))
        for card in start.waste + start.stock:
            self.talon[self.talon_size] = bit_of(card)
            self.talon_size += 1
        self.drawn = len(start.waste)
        for card in start.foundation_cards():
            self.found |= bit(bit_of(card))

    @cython.cfunc
    @cython.exceptval(check=False)
    def card_at(self, column: cython.int, row: cython.int) -> cython.int:
        return self.cards[19 * column + row]

    @cython.cfunc
    @cython.exceptval(check=False)
    def push(self, column: cython.int, card: cython.int) -> cython.void:
        if self.size[column] >= self.face_down[column]:
            self.runs[column] |= bit(card)
        self.cards[19 * column + self.size[column]] = card
        self.size[column] += 1

    @cython.cfunc
    @cython.exceptval(check=False)
    def may_redeal(self) -> cython.bint:
        """Whether the waste may be turned over once the stock is empty."""
        return self.talon_size > 0 and (not self.passes or self.current_pass < self.passes)

    @cython.cfunc
    @cython.exceptval(check=False)
    def play(self, card: cython.int, source: cython.int, target: cython.int) -> cython.bint:
        """Makes a move, and says whether a card has turned up in a column."""
        if source == STOCK_PILE:
            self.drawn = min(self.drawn + self.draw, self.talon_size)
            return False
        if target == STOCK_PILE:
            self.drawn, self.current_pass = 0, self.current_pass + 1
            return False
        if target == FOUNDATION_PILE:
            self.found |= bit(card)
        else:
            self.push(target, card)
        if source == FOUNDATION_PILE:
            self.found ^= bit(card)
        elif source == WASTE_PILE:
            after: cython.int = self.talon_size - self.drawn
            memmove(self.talon + self.drawn - 1, self.talon + self.drawn, after * cython.sizeof(cython.int))
            self.drawn, self.talon_size = self.drawn - 1, self.talon_size - 1
        else:
            return self.lift(card, source, target)
        return False

    @cython.cfunc
    @cython.exceptval(check=False)
    def lift(self, card: cython.int, column: cython.int, target: cython.int) -> cython.bint:
        """Takes a card from its column, moves the cards on it to the target, and says whether one has turned up."""
        row: cython.int = self.size[column] - 1
        while self.card_at(column, row) != card:
            row -= 1
        self.runs[column] ^= bit(card)
        for above in range(row + 1, self.size[column]):
            self.runs[column] ^= bit(self.card_at(column, above))
            self.push(target, self.card_at(column, above))
        self.size[column] = row
        if not row or row > self.face_down[column]:
            return False
        self.face_down[column] -= 1
        self.runs[column] = bit(self.card_at(column, row - 1))
        return True

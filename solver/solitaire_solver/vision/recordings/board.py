"""A table whose cards are numbered, since their names may not be known, and the steps that change it."""

from dataclasses import dataclass
from typing import NamedTuple

from ...games.cards import SUITS
from ...games.klondike.position import COLUMNS

WASTE, STOCK = COLUMNS, COLUMNS + 1
FOUNDATIONS = range(STOCK + 1, STOCK + 1 + len(SUITS))  # by suit

Point = tuple[float, float]
Homes = tuple[Point | None, ...]  # where the picture has each suit's foundation, while that has cards
Pile = tuple[int, ...]  # top card last, in the stock too


class Step(NamedTuple):
    source: int
    target: int
    cards: int = 1


DRAW, REDEAL = Step(STOCK, WASTE), Step(WASTE, STOCK)
UNDO, RESTART = Step(-1, -1), Step(-1, -1, 0)

Line = tuple[Step, ...]


class Board(NamedTuple):
    piles: tuple[Pile, ...]  # the columns come first, from the left of the picture
    hidden: tuple[int, ...]
    draw: int
    redeals_left: int | None

    def face_up(self, column: int) -> Pile:
        return self.piles[column][self.hidden[column] :]

    def turn(self) -> Step | None:
        """What a tap on the stock does."""
        return DRAW if self.piles[STOCK] else REDEAL if self.piles[WASTE] and self.redeals_left != 0 else None

    def after(self, step: Step) -> "Board":
        piles, hidden, draw, redeals = list(self.piles), self.hidden, self.draw, self.redeals_left
        source, target, cards = step
        if step in (DRAW, REDEAL):
            cards = draw if step == DRAW else len(piles[WASTE])
            piles[target] += piles[source][-cards:][::-1]
            redeals = redeals and redeals - (step == REDEAL)
        else:
            piles[target] += piles[source][-cards:]
        piles[source] = piles[source][:-cards]
        if source < COLUMNS and hidden[source] == len(piles[source]) > 0:
            hidden = (*hidden[:source], hidden[source] - 1, *hidden[source + 1 :])
        return Board(tuple(piles), hidden, draw, redeals)


@dataclass(frozen=True, slots=True, eq=False)
class History:
    """A board, and the moves that led to it and have not been taken back."""

    board: Board
    step: Step = UNDO
    before: "History | None" = None
    moves: int = 0
    seconds: float | None = None  # of the frame that first showed it, unless the player told of it

    def after(self, step: Step, seconds: float | None) -> "History":
        return History(self.board.after(step), step, self, self.moves + 1, seconds)

    def from_the_start(self) -> list["History"]:
        line = [self]
        while before := line[-1].before:
            line.append(before)
        return line[::-1]

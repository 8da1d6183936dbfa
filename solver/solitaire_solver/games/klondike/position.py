"""Where every card of a game of Klondike lies."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from operator import itemgetter

from ...support.errors import InputError
from ..cards import UNKNOWN, Card, card_of

COLUMNS = 7
DEALT = 28
STOCK_SIZE = 52 - DEALT
FRESH = tuple(range(COLUMNS))  # how many cards lie face down in each column of a fresh deal
UNSHOWN = "stock", "draw", "pass"  # what no picture shows: the cards left to draw, and these two settings

Span = tuple[int, int]  # the numbers of the first and the last of some moves

_ROW_ORDER = [(row, column) for row in range(COLUMNS) for column in range(row, COLUMNS)]
_LONGER_COLUMNS = [itemgetter(*(_ROW_ORDER.index((row, n)) for row in range(n + 1))) for n in range(1, COLUMNS)]
_BY_ROWS = itemgetter(*(column * (column + 1) // 2 + row for row, column in _ROW_ORDER))
FRESH_SIZES = tuple(range(1, COLUMNS + 1))


@dataclass(frozen=True, slots=True)
class Position:
    """A fresh deal or a game under way. The tests' small decks have fewer columns, and their low ranks already up."""

    columns: tuple[tuple[Card, ...], ...]  # bottom card first
    face_down: tuple[int, ...]  # how many cards of each column
    stock: tuple[Card, ...]  # in the order drawn
    waste: tuple[Card, ...] = ()  # top card last
    foundations: tuple[int, ...] = (0, 0, 0, 0)  # the top rank of clubs, diamonds, hearts and spades
    current_pass: int = 1
    deduced: Card | None = field(default=None, compare=False)  # the one card that a file left as `??`
    unsure: tuple[str, ...] = ()  # cards and piles that a picture left in doubt, and any of UNSHOWN
    unordered: tuple[Span, ...] = field(default=(), compare=False)  # of the moves from here, see Deal

    @classmethod
    def dealt(cls, cards: Sequence[Card]) -> "Position":
        """The fresh deal of 52 cards in row order."""
        return cls(((cards[0],), *[column(cards) for column in _LONGER_COLUMNS]), FRESH, tuple(cards[DEALT:]))

    def is_fresh(self) -> bool:
        is_as_dealt = self.face_down == FRESH and tuple(map(len, self.columns)) == FRESH_SIZES
        return is_as_dealt and len(self.stock) == STOCK_SIZE and self.current_pass == 1

    def as_seen(self) -> "Position":
        """The position with `??` for the face-down cards, and for the stock until it has been gone through."""
        counted = zip(self.columns, self.face_down, strict=True)
        columns = tuple([(UNKNOWN,) * down + cards[down:] for cards, down in counted])
        stock = (UNKNOWN,) * len(self.stock) if self.current_pass == 1 else self.stock
        piles = columns, self.face_down, stock, self.waste, self.foundations
        return Position(*piles, self.current_pass, unsure=self.unsure)

    def with_left_to_draw(self, count: int) -> "Position":
        """The position with unknown cards moved between the stock and the bottom of the waste."""
        shown = tuple(card for card in self.waste if card != UNKNOWN)
        unseen = len(self.stock) + len(self.waste) - len(shown)
        if not 0 <= count <= unseen or (count < unseen and not shown):
            fewest = 0 if shown else unseen
            raise InputError(f"this table can have {fewest} to {unseen} cards left to draw, not {count}")
        return replace(self, stock=(UNKNOWN,) * count, waste=(UNKNOWN,) * (unseen - count) + shown)

    def row_order(self) -> list[Card]:
        """The cards of a fresh deal: the inverse of `dealt`."""
        return [*_BY_ROWS(sum(self.columns, ())), *self.stock]

    def foundation_cards(self) -> list[Card]:
        return [card_of(rank + 1, suit) for suit, top in enumerate(self.foundations) for rank in range(top)]

    def foundation_tops(self) -> list[Card]:
        return [card_of(top, suit) for suit, top in enumerate(self.foundations) if top]

    def known_waste(self) -> tuple[Card, ...]:
        """As far down as its cards are known."""
        cards = self.waste[::-1]
        return cards[: (*cards, UNKNOWN).index(UNKNOWN)][::-1]

    def cards(self) -> list[Card]:
        in_columns = [card for column in self.columns for card in column]
        return [*in_columns, *self.stock, *self.waste, *self.foundation_cards()]


def spans_within(spans: Iterable[Span], moves: int) -> tuple[Span, ...]:
    """What is left of them when only so many moves are."""
    return tuple((first, min(last, moves)) for first, last in spans if first <= moves)

"""The piles that a reader found, with their line numbers, and the checks that make them a position."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

from ....games.cards import PACK, RANK, SUIT, UNKNOWN, Card, card_of, hosts_of
from ....games.klondike.position import COLUMNS, FRESH, STOCK_SIZE, Position
from ....support.errors import ErrorKind, InputError, counted, quoted
from ...text.lines import Line
from ...text.words import BRACKETS, CARDS, STOCK_BEGINS, STOCK_ENDS, card_from

if TYPE_CHECKING:
    from .named_piles import NamedPiles


@dataclass
class Pile:
    """A pile as it was read. `face_down` is None if the text does not say; a stock's first `drawn` are its waste."""

    cards: list[Card] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)  # the line number of each card
    line: int = 0
    face_down: int | None = None
    drawn: int = 0
    is_from_its_end: bool = False  # a stock whose last card is drawn first

    def __add__(self, other: "Pile") -> "Pile":
        face_down = self.face_down if other.face_down is None else len(self.cards) + other.face_down
        drawn = len(self.cards) + other.drawn if other.drawn else self.drawn
        cards, lines = self.cards + other.cards, self.lines + other.lines
        return Pile(
            cards, lines, self.line or other.line, face_down, drawn, self.is_from_its_end | other.is_from_its_end
        )

    def as_drawn(self) -> "Pile":
        if self.is_from_its_end and self.drawn:
            raise self.error("a stock that is written from its end has no `==>`; give the waste under `waste:`")
        return Pile(self.cards[::-1], self.lines[::-1], self.line) if self.is_from_its_end else self

    def error(self, message: str) -> InputError:
        return InputError(f"line {self.line}: {message}" if self.line else message)

    def __str__(self) -> str:
        return " ".join(self.cards) or "no cards"


def pile_on(line: int, cards: list[Card], face_down: int | None = None) -> Pile:
    return Pile(cards, [line] * len(cards), line, face_down)


def listed_pile(words: Any, name: str, line: int, card_of_word: Callable[[str], Card | None] = card_from) -> Pile:
    """Reads a list of cards in JSON."""
    if not isinstance(words, list):
        raise InputError(f"line {line}: {name} must be a list of cards")
    cards = []
    for word in words:
        if not (card := isinstance(word, str) and card_of_word(word.strip())):
            raise InputError(f"line {line}: {quoted(str(word))} in {name} is not a card")
        cards.append(card)
    return pile_on(line, cards)


def pile_from(line: Line) -> Pile:
    cards: list[Card] = []
    face_down, inside, drawn = None, False, None
    for place, word in enumerate(line.words, 1):
        if word in CARDS:
            cards.append(word)
        elif word in "[<(" and not inside and len(cards) == (face_down or 0):
            inside = True
        elif word in "]>)" and inside:
            face_down, inside = len(cards), False
        elif word in BRACKETS:
            raise line.error(f"{quoted(word)} is out of place: face-down cards come first, in one pair of brackets")
        elif word == STOCK_BEGINS and drawn is None and (line.name in ("stock", None) or not cards):
            drawn = len(cards)
        elif word == STOCK_ENDS and place == len(line.words) and (drawn is not None or line.name != "stock"):
            continue
        elif word in (STOCK_BEGINS, STOCK_ENDS):
            raise line.error("an arrow is out of place: a talon is its waste, `==>`, its stock, and `<==`")
        elif word.lower() not in ("empty", "none"):
            raise line.error(f"{quoted(word)} is not a card; write rank and suit, such as 7H, 10S or QD")
    if inside:
        raise line.error("a bracket is not closed")
    return Pile(cards, [line.number] * len(cards), line.number, face_down, drawn or 0, line.is_stock_from_its_end)


def check_pack(pile: Pile, decks: int = 1) -> list[Card]:
    """Raises unless the cards make whole packs. Returns the cards for which the `??` stand."""
    if sorted(pile.cards) == sorted(PACK * decks):
        return []
    known = Counter(card for card in pile.cards if card != UNKNOWN)
    missing = list((Counter(PACK * decks) - known).elements())
    faults = []
    for card in known - Counter(PACK * decks):
        lines = sorted({line for other, line in zip(pile.cards, pile.lines, strict=True) if other == card})
        where = f" ({'lines' if lines[1:] else 'line'} {' and '.join(map(str, lines[:4]))})"
        faults.append(f"{card} is repeated{where}")
    if len(faults) > 8:
        faults[8:] = [f"{len(faults) - 8} more are repeated"]
    if len(pile.cards) != len(PACK) * decks:
        first, last = min(pile.lines, default=pile.line), max(pile.lines, default=pile.line)
        where = f"line {first}" if first == last else f"lines {first} to {last}"
        faults.append(f"there are {len(pile.cards)} cards on {where}, not {len(PACK) * decks}")
    if faults and missing and UNKNOWN not in pile.cards:
        faults.append(f"{' '.join(missing)} {'is' if len(missing) == 1 else 'are'} missing")
    if faults:
        raise InputError("; ".join(faults))
    return missing


def is_run(cards: list[Card]) -> bool:
    return all(card != UNKNOWN and host in hosts_of(card) for host, card in pairwise(cards))


@dataclass
class Draft:
    columns: list[Pile]
    stock: Pile = field(default_factory=Pile)
    waste: Pile = field(default_factory=Pile)
    foundations: Pile = field(default_factory=Pile)  # the top card of each, or all their cards
    has_no_talon: bool = field(default=False, init=False)  # `position` found the stock and the waste left out
    taken_as_drawn: int = field(default=0, init=False)  # cards that `position` put under the top of the waste

    @classmethod
    def from_row_order(cls, pile: Pile) -> "Draft":
        check_pack(pile)
        dealt = Position.dealt(pile.cards)
        columns = [pile_on(pile.line, list(cards), len(cards) - 1) for cards in dealt.columns]
        return cls(columns, pile_on(pile.line, list(dealt.stock)))

    @classmethod
    def from_rows(cls, rows: list[Pile], stock: Pile) -> "Draft":
        """Builds a draft from seven rows of 7, 6, ... 1 cards, as on the screen."""
        columns = [
            Pile([row.cards[n - r] for r, row in enumerate(rows[: n + 1])], [row.line for row in rows[: n + 1]], 0, n)
            for n in range(COLUMNS)
        ]
        return cls(columns, stock)

    def position(self) -> Position:
        if len(self.columns) != COLUMNS:
            raise InputError(f"there are {len(self.columns)} columns, not {COLUMNS}")
        heights, up = self._foundations()
        piles = [*self.columns, self.stock, self.waste]
        left_out = (
            self.left_out() if not (self.stock.line or self.stock.cards or self.waste.line or self.waste.cards) else []
        )
        self.stock.cards += left_out
        self.stock.lines += [self.columns[0].line] * len(left_out)
        self.has_no_talon, self.taken_as_drawn = bool(left_out), self._fill_the_waste()
        try:
            unseen = check_pack(sum(piles, up))
        except InputError as error:
            has_no_stock = set(self.stock.cards) <= {UNKNOWN} and not self.waste.line
            advice = ["a stock that is not known is `stock: 24`"] if has_no_stock else []
            raise InputError("; ".join([*self._size_faults(), str(error), *advice])) from None
        deduced = unseen[0] if len(unseen) == 1 else None
        for pile in piles if deduced else ():
            pile.cards = [unseen[0] if card == UNKNOWN else card for card in pile.cards]
        face_down = self._face_down()
        for number, (column, hidden) in enumerate(zip(self.columns, face_down, strict=True), 1):
            check_column(number, column, hidden)
        if (size := len(self.stock.cards) + len(self.waste.cards)) > STOCK_SIZE:
            fault = f"the stock and the waste hold {size} cards, and only {STOCK_SIZE} are ever there"
            raise InputError("; ".join([*self._size_faults(), str(self.stock.error(fault))]))
        if self.waste.cards[-1:] == [UNKNOWN]:
            raise self.waste.error("the top card of the waste is face up, so it cannot be `??`")
        columns = tuple(tuple(column.cards) for column in self.columns)
        talon = tuple(self.stock.cards), tuple(self.waste.cards)
        return Position(columns, face_down, *talon, heights, 1, deduced)

    def _fill_the_waste(self) -> int:
        """Puts the cards that are in no pile under the top of the waste, and returns how many there are."""
        missing, seen = self.left_out(), [card for card in self.cards() if card != UNKNOWN]
        is_as_seen = self.waste.cards and UNKNOWN not in self.waste.cards and set(self.stock.cards) <= {UNKNOWN}
        fits = len(self.stock.cards) + len(self.waste.cards) + len(missing) <= STOCK_SIZE and len(set(seen)) == len(
            seen
        )
        if not (missing and is_as_seen and fits):
            return 0
        if not self.stock.line:
            advice = f"add a line with how many are left to draw, from `stock: 0` to `stock: {len(missing)}`"
            fault = f"the stock is not given, which leaves {counted(len(missing), 'card')} missing"
            raise InputError(f"{fault}; {advice}", ErrorKind.NO_STOCK, missing=len(missing))
        self.waste.cards[:0], self.waste.lines[:0] = missing, [self.waste.line] * len(missing)
        return len(missing)

    def cards(self) -> list[Card]:
        """The cards of every pile, including those under the top of each foundation."""
        return sum([*self.columns, self.stock, self.waste], self._foundations()[1]).cards

    def left_out(self) -> list[Card]:
        """A `??` for each card that is in no pile, if some are unknown anyway."""
        cards = self.cards()
        return [UNKNOWN] * (len(PACK) - len(cards)) if UNKNOWN in cards else []

    def _foundations(self) -> tuple[tuple[int, ...], Pile]:
        if UNKNOWN in self.foundations.cards:
            raise self.foundations.error("the foundations are face up, so they cannot hold `??`")
        ranks = [sorted(RANK[card] for card in self.foundations.cards if SUIT[card] == suit) for suit in range(4)]
        if any(len(listed) > 1 and listed != list(range(1, len(listed) + 1)) for listed in ranks):
            raise self.foundations.error(f"give each foundation's top card or all its cards, not {self.foundations}")
        heights = tuple(max(listed, default=0) for listed in ranks)
        cards = [card_of(rank + 1, suit) for suit, height in enumerate(heights) for rank in range(height)]
        return heights, pile_on(self.foundations.line, cards)

    def _size_faults(self) -> list[str]:
        """A message for each column of the wrong size, if this looks like a fresh deal."""
        if self.waste.cards or self.foundations.cards or len(self.stock.cards) < STOCK_SIZE - 1:
            return []
        return [
            str(column.error(f"column {size} has {len(column.cards)} cards ({column}), and is dealt {size}"))
            for size, column in enumerate(self.columns, 1)
            if len(column.cards) != size
        ]

    def _face_down(self) -> tuple[int, ...]:
        """Counts each column's face-down cards. With none marked, columns of the dealt sizes are as dealt."""
        if all(column.face_down is None for column in self.columns):
            if all(len(column.cards) == size for size, column in enumerate(self.columns, 1)):
                return FRESH
            if not all(is_run(column.cards) for column in self.columns) and (faults := self._size_faults()):
                raise InputError("; ".join(faults) + "; in a game under way, put the face-down cards in brackets")
        leading = [next((n for n, card in enumerate(c.cards) if card != UNKNOWN), len(c.cards)) for c in self.columns]
        return tuple(column.face_down or unknown for column, unknown in zip(self.columns, leading, strict=True))


class MovesKind(Enum):
    PLAYED = auto()  # a transcript, which stands for the position after them
    RECORDED = auto()  # a row of a player's games, which stands for its deal
    SOLUTION = auto()  # a level, or a row of the solver's, whose moves nobody has played


class ParsedLayout(NamedTuple):
    """What was read from a known layout. `cards` may be the text of a deal file, or None if `number` is set."""

    cards: "Draft | NamedPiles | str | None"
    settings: Mapping[str, Any] = {}
    moves: Sequence[str] = ()
    number: tuple[str, int] | None = None  # a numbering and a seed
    title: str | None = None
    program: str | None = None  # a numbering, whose rules hold where none are given
    notes: Sequence[Line] = ()  # unknown fields as lines of prose, and doubts
    is_transcript: bool = False  # it has a list of moves, which may be empty
    moves_kind: MovesKind = MovesKind.PLAYED


def check_column(number: int, column: Pile, face_down: int) -> None:
    face_up = column.cards[face_down:]
    if column.cards and not face_up:
        raise column.error(f"column {number} ({column}) ends face down, and an uncovered card turns up by itself")
    if face_down >= number:
        raise column.error(f"column {number} ({column}) has {face_down} cards face down, and is dealt {number - 1}")
    if UNKNOWN in face_up:
        raise column.error(f"column {number} has a face-up `??`; only face-down cards can be unknown")
    for host, card in pairwise(face_up):
        if not is_run([host, card]):
            raise column.error(
                f"{card} cannot lie on {host} in column {number}: face-up cards build down in alternating colours, "
                "and face-down cards go in brackets"
            )

"""The likeliest whole tables: no card comes twice, and the cards that do not show fit in the stock."""

from collections.abc import Iterator
from typing import NamedTuple

from ..games.cards import PACK, UNKNOWN, Card
from ..games.klondike.position import COLUMNS, DEALT, STOCK_SIZE
from .counting import Counts
from .runs import Reading, Slot

_MOST = 60
_STRAIGHT_UP = 0.15  # the chance that a card goes up before any column is touched
_FAINTEST = 1e-7  # of the likeliest table's weight

Twins = dict[tuple[int, bool], tuple[Slot, ...]]  # by rank and colour


class Cards(NamedTuple):
    """A reading of every pile, columns first. Suits are left open, as each hangs only on its card's twin."""

    weight: float
    readings: tuple[Reading, ...]
    twins: Twins

    def suited(self, slot: Slot) -> tuple[Card, float]:
        """The card that the slot is likelier to be, and how likely."""
        one, *rest = self.twins[slot[:2]]
        first = one.first_suit * (1 - rest[0].first_suit) / _fit(one, rest[0]) if rest else one.first_suit
        return slot.card((first >= 0.5) == (slot is one)), max(first, 1 - first)


class Table(NamedTuple):
    weight: float
    cards: Cards
    counts: Counts

    def unseen(self) -> int:
        """How many cards are left for the stock, and for the waste under its top."""
        return len(PACK) - sum(self.counts.hidden) - sum(len(reading.slots) for reading in self.cards.readings)

    def has_waste(self) -> bool:
        return any(reading.kind == "waste" for reading in self.cards.readings)

    def piles(self) -> Iterator[tuple[str, list[tuple[Card, float]]]]:
        """Each pile's name as in moves, its cards, and the probability of each one's suit."""
        suited = [[self.cards.suited(slot) for slot in reading.slots] for reading in self.cards.readings]
        for index, hidden in enumerate(self.counts.hidden):
            yield f"t{index + 1}", [*[(UNKNOWN, 1)] * hidden, *suited[index]]
        for name, kind in (("f", "foundation"), ("w", "waste")):
            tops = [
                cards[-1] for cards, reading in zip(suited, self.cards.readings, strict=True) if reading.kind == kind
            ]
            yield name, sorted(tops, key=lambda top: PACK.index(top[0]))


def likely_cards(readings_of_piles: list[list[Reading]]) -> list[Cards]:
    partial = [Cards(1, (), {})]
    for readings in readings_of_piles:
        longer = sorted(
            (_with(cards, reading) for cards in partial for reading in readings), key=lambda cards: -cards.weight
        )
        partial = [cards for cards in longer[:_MOST] if cards.weight > _FAINTEST * longer[0].weight]
    return partial


def likely_tables(all_cards: list[Cards], all_counts: list[Counts], stock_shows: float) -> list[Table]:
    """Likeliest first, with weights that add up to one. There may be none."""
    tables = []
    for cards in all_cards:
        shown = Table(0, cards, Counts(0, (), False))
        left, has_waste = shown.unseen(), shown.has_waste()
        in_columns = sum(len(reading.slots) for reading in cards.readings[:COLUMNS])
        went_up = len(PACK) - left - in_columns - has_waste
        for counts in all_counts:
            unseen = left - sum(counts.hidden)
            if 0 <= unseen <= STOCK_SIZE - has_waste and all(map(_has_a_place, counts.hidden, cards.readings)):
                place = 1 if has_waste else stock_shows if unseen else 1 - 0.9 * stock_shows
                # With the columns as dealt, whatever is on the foundations has come straight from the stock.
                is_as_dealt = sum(counts.hidden) + in_columns == DEALT and in_columns == COLUMNS
                place *= _STRAIGHT_UP**went_up if is_as_dealt else 1
                tables.append(Table(cards.weight * counts.weight * place, cards, counts))
    tables = sorted(tables, key=lambda table: -table.weight)[:_MOST]
    total = sum(table.weight for table in tables)
    return [table._replace(weight=table.weight / total) for table in tables if table.weight > 1e-4 * total]


def _has_a_place(hidden: int, column: Reading) -> bool:
    return bool(column.slots) or (column.kind == "none") == (hidden == 0)


def _fit(one: Slot, other: Slot) -> float:
    """The probability that twins are of different suits."""
    return one.first_suit * (1 - other.first_suit) + other.first_suit * (1 - one.first_suit)


def _with(cards: Cards, reading: Reading) -> Cards:
    weight, twins = cards.weight * reading.weight, dict(cards.twins)
    if reading.kind == "waste" and any(other.kind == "waste" for other in cards.readings[COLUMNS:]):
        weight = 0
    for slot in reading.slots:
        twins[slot[:2]] = same = (*twins.get(slot[:2], ()), slot)
        weight *= 1 if len(same) == 1 else _fit(*same) if len(same) == 2 else 0
    return Cards(weight, (*cards.readings, reading), twins)

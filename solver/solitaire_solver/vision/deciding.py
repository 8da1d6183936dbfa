"""Applies the rules to all that the networks saw, or says why it cannot be a table of Klondike."""

from typing import NamedTuple

from ..games.cards import PACK
from ..games.klondike.position import COLUMNS, FRESH
from . import refusals
from .counting import likely_counts
from .doubts import OVERRULED
from .finding import FoundPile
from .runs import Reading, column_readings, other_readings
from .strips import Strip
from .tables import Table, likely_cards, likely_tables

_MOST_OVERRULED = 3  # cards
_FAINTEST_COUNTS = 3e-7  # the weight of face-down cards that neither look nor measure as the rules need
_WIDEST_STEP = 0.7  # card widths from one card of a column to the next
_NEGLIGIBLE = 0.02


class Seen(NamedTuple):
    """What both networks made of a picture. The columns come first."""

    piles: list[FoundPile]
    strips: list[Strip]

    def others(self) -> list[tuple[FoundPile, Strip]]:
        return list(zip(self.piles[COLUMNS:], self.strips[COLUMNS:], strict=True))

    def stock_shows(self) -> float:
        return max([0.001, *(strip.last["down"] * pile.certainty for pile, strip in self.others())])

    def is_stock_empty(self) -> bool:
        """Only if its place is in the picture."""
        places = (strip for pile, strip in self.others() if pile.kinds["stock"] * pile.certainty > 0.5)
        return any(strip.last["none"] > 1 - _NEGLIGIBLE for strip in places) and self.stock_shows() < _NEGLIGIBLE

    def places(self, table: Table) -> dict[str, list[FoundPile]]:
        """By the names that piles have in moves. Empty foundations and an empty waste are among them."""
        kinds = [(reading.kind, pile) for reading, pile in zip(table.cards.readings, self.piles, strict=True)][COLUMNS:]
        return {f"t{index + 1}": [pile] for index, pile in enumerate(self.piles[:COLUMNS])} | {
            kind[0]: [pile for read, pile in kinds if read == kind or (read == "none" and pile.kinds[kind] > 0.5)]
            for kind in ("foundation", "waste")
        }


def tables_for(seen: Seen, is_of_a_recording: bool = False) -> list[Table]:
    """Likeliest first. In a recording a fresh deal needs no stock, as later frames will show that."""
    strips = seen.strips[:COLUMNS]
    columns = [column_readings(strip) for strip in strips]
    if not any(strip.last["up"] > 0.5 for strip in strips):
        raise refusals.no_game()
    if any(strip.last["up"] > 0.9 and _is_one_more_column(pile, seen.piles) for pile, strip in seen.others()):
        raise refusals.another_game(f"it has more than {COLUMNS} columns")
    if not (all_cards := likely_cards([*columns, *(other_readings(*other) for other in seen.others())])):
        raise refusals.another_game("some card is in it more than once")
    readings = all_cards[0].readings
    if _overruled(strips, readings) > _MOST_OVERRULED:
        raise refusals.another_game("its cards do not build down in alternating colours, or cannot be made out")
    strays = (
        reading.kind == "none" and pile.certainty * strip.last["up"] > 0.8
        for (pile, strip), reading in zip(seen.others(), readings[COLUMNS:], strict=True)
    )
    if sum(strays) > 1:
        raise refusals.another_game("it has cards where Klondike has none")
    face_down = sum(strip.hidden.index(max(strip.hidden)) for strip in strips)
    has_talon = any(pile.kinds["waste"] + pile.kinds["stock"] > 0.5 for pile, _ in seen.others())
    if (
        not has_talon
        and not (is_of_a_recording and [len(reading.slots) for reading in readings if reading.slots] == [1] * COLUMNS)
        and seen.stock_shows() < _NEGLIGIBLE
        and face_down + sum(len(it.slots) for it in readings) < len(PACK)
    ):
        raise refusals.only_a_part("neither the stock nor the waste is in it")
    tables = likely_tables(all_cards, likely_counts(strips, list(readings[:COLUMNS])), seen.stock_shows())
    if not tables or tables[0].counts.weight < _FAINTEST_COUNTS:
        raise refusals.another_game("its face-down cards are not as Klondike deals them, or a part of it is missing")
    return tables


def _is_one_more_column(pile: FoundPile, columns: list[FoundPile]) -> bool:
    first, last = columns[0], columns[COLUMNS - 1]
    pitch = (last.x - first.x) / (COLUMNS - 1)
    off = min(abs(pile.x - first.x + pitch), abs(pile.x - last.x - pitch)) + abs(pile.top - first.top)
    return off < 0.1 * pile.width and pile.kinds["column"] > 0.8


def _overruled(columns: list[Strip], readings: tuple[Reading, ...]) -> int:
    """How many cards the rules have changed, added or left out."""
    changed = sum(slot.seen < OVERRULED for reading in readings for slot in reading.slots)
    return changed + sum(map(_left_out, columns, readings))


def _left_out(strip: Strip, reading: Reading) -> int:
    return max(0, sum(face.certainty > 0.9 for face in strip.faces) - len(reading.slots))


def suspect_piles(seen: Seen, table: Table, height: int) -> set[str]:
    """Those that may have cards outside a picture so high, or whose count the reader disputes."""
    names = set()
    for index, hidden in enumerate(table.counts.hidden):
        pile, strip, reading = seen.piles[index], seen.strips[index], table.cards.readings[index]
        last = max((face.at for face in strip.faces if face.certainty > 0.5), default=(height - pile.top) / pile.width)
        is_cut = pile.bottom > height - 0.3 * pile.width and pile.top + (last + _WIDEST_STEP) * pile.width > height
        if (is_cut and reading.kind != "none") or strip.hidden[hidden] < OVERRULED / 4 or _left_out(strip, reading):
            names.add(f"t{index + 1}")
    for (pile, strip), reading in zip(seen.others(), table.cards.readings[COLUMNS:], strict=True):
        if reading.kind == "none" and pile.certainty * strip.last["up"] > 0.5:
            names.add("f" if pile.kinds["foundation"] > 0.5 else "w")
    if len(seen.places(table)["f"]) < 4 and sum(table.counts.hidden) < sum(FRESH):
        names.add("f")
    return names

"""From a picture to its table. It asks for each look at the picture, so Python and a browser run the same steps."""

from collections.abc import Generator, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from ..games.cards import PACK, RANK, SUIT, UNKNOWN, Card
from ..games.deal import Deal
from ..games.klondike.position import COLUMNS, FRESH, STOCK_SIZE, UNSHOWN, Position
from ..games.klondike.rules import Rules
from ..games.registry import AnyRules
from ..support.errors import ErrorKind, InputError
from . import refusals
from .counting import likely_counts
from .doubts import OVERRULED, Pile, doubts_in
from .finding import Box, FoundPile, box_around, look_for_piles, piles_in
from .layout import Layout, layout_of
from .networks import Look, Numbers
from .runs import column_readings, face_at_the_top, other_readings, slots_for
from .strips import Strip, look_at, strip_in
from .tables import Table, likely_cards, likely_tables

T = TypeVar("T")
Looking = Generator[list[Look], list[Numbers], T]

_NARROWEST_FOUND = 24  # a card's width as the finder sees it; if it is less, the finder looks again more closely
_WIDEST_STEP = 0.7  # card widths from one card of a column to the next
_MOST_OVERRULED = 3


@dataclass(frozen=True)
class Scan:
    """The table in a picture. `unsure` has the cards as they were read, and piles whose number of cards is in doubt."""

    columns: tuple[Pile, ...]
    hidden: tuple[int, ...]
    foundations: Pile
    waste: Pile
    unsure: tuple[str, ...] = ()
    is_mirrored: bool = False  # its columns are counted from the right of the picture
    has_stock: bool = True  # false if the stock is surely empty
    likely: Mapping[str, tuple[Pile, ...]] = field(default_factory=dict, repr=False)  # what each doubtful pile may be
    boxes: Mapping[str, Box] = field(default_factory=dict, repr=False)  # where each pile is, and the `table`

    @property
    def unseen(self) -> int:
        """How many cards are in the stock, or in the waste under those that show."""
        return len(PACK) - sum(map(len, self.columns)) - sum(RANK[top] for top in self.foundations) - len(self.waste)

    @property
    def talon_size(self) -> int:
        return self.unseen + len(self.waste)

    @property
    def is_fresh(self) -> bool:
        return self.hidden == FRESH and self.unseen == STOCK_SIZE

    @property
    def left_to_draw(self) -> int | None:
        """None if the picture cannot tell."""
        return self.unseen if not self.waste or not self.unseen else None if self.has_stock else 0

    def deal(self, rules: AnyRules | None = None, *, left_to_draw: int | None = None) -> Deal:
        """The table as a deal. What neither the picture nor the arguments give is assumed, and listed as unsure."""
        if not isinstance(rules, Rules | None):
            raise InputError("only Klondike is read from pictures")
        for number, column in enumerate(self.columns, 1):
            if column[-1:] == (UNKNOWN,):
                fault = f"the last card of column {number} is face down; turn it up, and take another picture"
                raise InputError(fault, ErrorKind.CARD_AWAITED)
        left = self.left_to_draw if left_to_draw is None else left_to_draw
        unshown = {
            "stock": left is None,
            "draw": not rules and self.talon_size > 1,
            "pass": rules and (rules.passes or 1) > 1 and not self.is_fresh and self.talon_size,
        }
        ranks = {SUIT[top]: RANK[top] for top in self.foundations}
        piles = (
            self.columns,
            self.hidden,
            (UNKNOWN,) * self.unseen,
            self.waste,
            tuple(ranks.get(n, 0) for n in range(4)),
        )
        position = Position(*piles, unsure=(*self.unsure, *(name for name in UNSHOWN if unshown[name])))
        return Deal(position.with_left_to_draw((self.unseen + 1) // 2 if left is None else left), rules or Rules())


def scanning(size: tuple[int, int]) -> Looking[Scan]:
    """Yields the looks that it needs at a picture of this size, and is sent each network's numbers."""
    refusals.require_readable_size(*size)
    layout = layout_of((yield from _found(size)), size[0])
    others = [pile._replace(bottom=pile.top + pile.height) for pile in layout.others]
    numbers = yield [*(look_at(pile, 0.2) for pile in layout.columns), *(look_at(pile, 0.05) for pile in others)]
    strips = [strip_in(each) for each in numbers]
    stock_shows = max(
        [0.001, *(strip.last["down"] * pile.certainty for pile, strip in zip(others, strips[COLUMNS:], strict=True))]
    )
    tables = _tables(layout, strips, stock_shows)

    best = tables[0]
    places = {f"t{index + 1}": [column] for index, column in enumerate(layout.columns)}
    kinds = [(reading.kind, pile) for reading, pile in zip(best.cards.readings[COLUMNS:], others, strict=True)]
    for name, kind in (("f", "foundation"), ("w", "waste")):
        places[name] = [pile for read, pile in kinds if read == kind or (read == "none" and pile.kinds[kind] > 0.5)]
    piles = {name: tuple(card for card, _ in cards) for name, cards in best.piles()}
    doubts = doubts_in(tables, _out_of_sight(places, strips, best, size[1]))
    under: Pile = ()
    if piles["w"] and "w" not in doubts.likely:
        under = yield from _fanned(next(pile for read, pile in kinds if read == "waste"), best)

    order = [f"t{index + 1}" for index in range(COLUMNS)][:: -1 if best.counts.is_mirrored else 1]
    names = {seen: f"t{number}" for number, seen in enumerate(order, 1)} | {"f": "f", "w": "w"}
    return Scan(
        columns=tuple(piles[name] for name in order),
        hidden=tuple(piles[name].count(UNKNOWN) for name in order),
        foundations=piles["f"],
        waste=under + piles["w"],
        unsure=tuple(it for name in names for it in (*[names[name]] * (name in doubts.counts), *doubts.cards[name])),
        is_mirrored=best.counts.is_mirrored,
        has_stock=stock_shows > 0.02,
        likely={names[name]: doubts.likely[name] for name in names if name in doubts.likely},
        boxes={names[name]: box_around(found, 0.1, size) for name, found in places.items() if found}
        | {"table": box_around([*layout.columns, *others], 0.2, size)},
    )


def _found(size: tuple[int, int]) -> Looking[list[FoundPile]]:
    look = look_for_piles((0, 0, *size))
    piles = piles_in(look, (yield [look])[0])
    if len(piles) > 2 and piles[0].width * look.size[0] / look.box[2] < _NARROWEST_FOUND:
        look = look_for_piles(box_around([pile for pile in piles if pile.certainty > 0.4], 1.5, size))
        piles = piles_in(look, (yield [look])[0])
    return piles


def _tables(layout: Layout, strips: list[Strip], stock_shows: float) -> list[Table]:
    """The likeliest tables, if the picture can be one of Klondike at all."""
    columns = [column_readings(strip) for strip in strips[:COLUMNS]]
    if not any(readings[0].slots for readings in columns):
        raise refusals.no_game()
    all_cards = likely_cards([*columns, *map(other_readings, layout.others, strips[COLUMNS:])])
    if not all_cards:
        raise refusals.another_game("some card is in it more than once")
    read = all_cards[0].readings
    unexplained = sum(
        max(0, sum(face.certainty > 0.9 for face in strip.faces) - len(reading.slots))
        for strip, reading in zip(strips[:COLUMNS], read, strict=False)
    )
    if unexplained + sum(slot.seen < OVERRULED for reading in read for slot in reading.slots) > _MOST_OVERRULED:
        raise refusals.another_game("its cards do not build down in alternating colours, or cannot be made out")
    if stock_shows < 0.02 and not any(pile.kinds["waste"] + pile.kinds["stock"] > 0.5 for pile in layout.others):
        shown = sum(len(reading.slots) for reading in read) + sum(
            it.hidden.index(max(it.hidden)) for it in strips[:COLUMNS]
        )
        if shown < len(PACK):
            raise refusals.only_a_part("neither the stock nor the waste is in it")
    tables = likely_tables(all_cards, likely_counts(strips[:COLUMNS], list(read[:COLUMNS])), stock_shows)
    miscounts = tables and sum(
        strip.hidden[count] < OVERRULED for strip, count in zip(strips, tables[0].counts.hidden, strict=False)
    )
    if not tables or (miscounts and miscounts > _MOST_OVERRULED):
        raise refusals.another_game(
            "its face-down cards are not as Klondike deals them, or a part of the table is missing"
        )
    return tables


def _out_of_sight(places: dict[str, list[FoundPile]], strips: list[Strip], best: Table, height: int) -> set[str]:
    """The piles that may have cards which the picture does not show."""
    names = set()
    for index, (strip, reading) in enumerate(zip(strips[:COLUMNS], best.cards.readings, strict=False)):
        [column] = places[name := f"t{index + 1}"]
        last = max(
            (face.at for face in strip.faces if face.certainty > 0.5), default=(height - column.top) / column.width
        )
        is_cut = (
            column.bottom > height - 0.3 * column.width and column.top + (last + _WIDEST_STEP) * column.width > height
        )
        if (is_cut and reading.kind != "none") or strip.hidden[best.counts.hidden[index]] < OVERRULED / 4:
            names.add(name)
    if len(places["f"]) < 4 and sum(best.counts.hidden) < sum(range(COLUMNS)):
        names.add("f")
    return names


def _fanned(waste: FoundPile, table: Table) -> Looking[Pile]:
    """The cards that show under the waste's top, as far as they are clear. The rest are simply not known yet."""
    (across, down), depths = waste.fan, range(1, min(waste.fanned, table.unseen() + 1))
    looks = [
        look_at(waste._replace(x=waste.x + n * across, top=waste.top + n * down, bottom=waste.bottom + n * down), 0.05)
        for n in depths
    ]
    taken = {table.cards.suited(slot)[0] for reading in table.cards.readings for slot in reading.slots}
    clear: list[Card | None] = []
    for numbers in (yield looks) if looks else ():
        slot = max(slots_for(face_at_the_top(strip_in(numbers))), key=lambda slot: slot.seen)
        card = slot.card(slot.first_suit > 0.5)
        if card in taken and slot.seen > 0.5:  # the fan was measured wrongly, and a card read twice
            return ()
        clear.append(card if slot.seen * max(slot.first_suit, 1 - slot.first_suit) > 0.985 else None)
        taken.add(card)
    return tuple(card for card in reversed(clear[: [*clear, None].index(None)]) if card)

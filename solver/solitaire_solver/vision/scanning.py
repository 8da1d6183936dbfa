"""From a picture to its table. It asks for each look at the picture, so Python and a browser run the same steps."""

from collections.abc import Generator
from typing import TypeVar

from ..games.cards import UNKNOWN, Card
from ..games.klondike.position import COLUMNS
from . import refusals
from .deciding import Seen, suspect_piles, tables_for
from .doubts import Pile, doubts_in
from .finding import FoundPile, box_around, look_for_piles, piles_in
from .layout import layout_of
from .networks import Look, Numbers
from .runs import face_at_the_top, slots_for
from .scan import Scan
from .strips import look_at, strip_in
from .tables import Table

T = TypeVar("T")
Looking = Generator[list[Look], list[Numbers], T]

_NARROWEST_FOUND = 24  # a card's width as the finder sees it; if it is less, the finder looks again more closely
_SURE_IN_THE_FAN = 0.98


def scanning(size: tuple[int, int]) -> Looking[Scan]:
    """Yields the looks that it needs at a picture of this size, and is sent each network's numbers."""
    refusals.require_readable_size(*size)
    columns, others = layout_of((yield from found_piles(size)), size[0])
    looks = [*(look_at(pile, 0.2) for pile in columns), *(look_at(pile, 0.05) for pile in others)]
    seen = Seen([*columns, *others], [strip_in(numbers) for numbers in (yield looks)])
    best = (tables := tables_for(seen))[0]
    doubts = doubts_in(tables, suspect_piles(seen, best, size[1]))
    piles = {name: tuple(card for card, _ in cards) for name, cards in best.piles()}
    under = (yield from _fanned(seen, best)) if piles["w"] and "w" not in doubts.likely else ()

    order = [f"t{index + 1}" for index in range(COLUMNS)][:: -1 if best.counts.is_mirrored else 1]
    names = {shown: f"t{number}" for number, shown in enumerate(order, 1)} | {"f": "f", "w": "w"}
    boxes = {names[name]: box_around(found, 0.1, size) for name, found in seen.places(best).items() if found}
    return Scan(
        columns=tuple(piles[name] for name in order),
        hidden=tuple(piles[name].count(UNKNOWN) for name in order),
        foundations=piles["f"],
        waste=under + piles["w"],
        unsure=tuple(it for name in names for it in (*[names[name]] * (name in doubts.counts), *doubts.cards[name])),
        is_mirrored=best.counts.is_mirrored,
        has_stock=not seen.is_stock_empty(),
        likely={names[name]: doubts.likely[name] for name in names if name in doubts.likely},
        boxes=boxes | {"table": box_around([pile for pile in seen.piles if pile.certainty > 0.5] + columns, 0.2, size)},
    )


def found_piles(size: tuple[int, int]) -> Looking[list[FoundPile]]:
    look = look_for_piles((0, 0, *size))
    piles = piles_in(look, (yield [look])[0])
    if len(piles) > 2 and piles[0].width * look.size[0] / look.box[2] < _NARROWEST_FOUND:
        look = look_for_piles(box_around([pile for pile in piles if pile.certainty > 0.4], 1.5, size))
        piles = piles_in(look, (yield [look])[0])
    return piles


def looks_into_the_fan(waste: FoundPile) -> list[Look]:
    """At each card under the top one, from the top."""
    across, down = waste.fan
    return [
        look_at(waste._replace(x=waste.x + n * across, top=waste.top + n * down, bottom=waste.bottom + n * down), 0.05)
        for n in range(1, waste.fanned)
    ]


def _fanned(seen: Seen, table: Table) -> Looking[Pile]:
    """The cards that show under the waste's top, as far as they are clear. The rest are simply not known yet."""
    waste = seen.piles[[reading.kind for reading in table.cards.readings].index("waste")]
    looks = looks_into_the_fan(waste)[: table.unseen()]
    taken = {table.cards.suited(slot)[0] for reading in table.cards.readings for slot in reading.slots}
    clear: list[Card | None] = []
    for numbers in (yield looks) if looks else ():
        slot = max(slots_for(face_at_the_top(strip_in(numbers))), key=lambda slot: slot.seen)
        card = slot.card(slot.first_suit > 0.5)
        if card in taken and slot.seen > 0.5:  # the fan was measured wrongly, and a card read twice
            return ()
        clear.append(card if slot.seen * max(slot.first_suit, 1 - slot.first_suit) > _SURE_IN_THE_FAN else None)
        taken.add(card)
    return tuple(card for card in reversed(clear[: [*clear, None].index(None)]) if card)

"""What the networks make of each pile of a frame. A pile whose pixels have not changed is not read again."""

import math
from dataclasses import dataclass, replace
from itertools import chain, pairwise
from typing import NamedTuple

from ...games.cards import SUITS
from ...support.errors import InputError
from ..deciding import Seen, tables_for
from ..finding import Box, FoundPile, box_around, look_for_piles, piles_in
from ..layout import layout_of
from ..refusals import no_game, require_readable_size
from ..scanning import Looking, found_piles
from ..strips import Face, Strip, look_at, strip_in
from .board import FOUNDATIONS, Point
from .frames import Frame, Size, lowest_in, mask_of
from .places import Places
from .waste import LEGIBLE

_FINDER_CARD = 24  # pixels to a card's width, once that is known
_SHORTEST_SEARCHED, _LONGEST_COLUMN, _ROOM_FOR_MORE = 3, 8, 4  # card widths
_UNEVEN, _OFF_ITS_PLACE = 0.04, 0.1  # card widths
_REDRAWN = 2  # pixels of the thumbnail
_CARDS_TO_A_PICTURE = 60  # by area, until a table has been found


class Sight(NamedTuple):
    """One pile."""

    pile: FoundPile
    strip: Strip
    fan: tuple[Face, ...] = ()  # under the waste's top, from the top

    def is_at(self, point: Point) -> bool:
        return math.dist(self.pile[:2], point) < self.pile.width / 2

    def steps(self) -> list[float]:
        """From each face-up card of a column to the next."""
        places = [face.at for face in self.strip.faces if face.certainty > 0.5]
        return [lower - upper for upper, lower in pairwise(places)]


@dataclass(frozen=True)
class Sighting:
    columns: list[Sight]  # from the left of the picture
    foundations: list[Sight]  # as many as have shown their places
    waste: Sight | None
    stock: Sight | None
    seconds: float = 0
    unwatched: float = 0  # seconds before it, in which moves may have been made
    is_stock_legible: bool = False  # it has been seen to have cards
    is_at_rest: bool = False  # as two frames in a row have shown

    @property
    def is_steady(self) -> bool:
        """Whether no card is thought to be in flight: it is at rest, or is a screenshot."""
        return self.is_at_rest or math.isinf(self.unwatched)

    def is_askew(self, column: int, cards: int, are_alone: bool) -> bool:
        """Whether so many cards at its end are spaced unlike the others, as when they are held over it."""
        sight = self.columns[column]
        if are_alone:
            return all(abs(face.at) > _OFF_ITS_PLACE for face in sight.strip.faces)
        if len(steps := sight.steps()) < cards:
            return False
        step = steps.pop(-cards)
        # A long column may be squeezed.
        short = (
            other.steps() for other in self.columns if other is not sight and other.pile.bottom <= sight.pile.bottom
        )
        others = steps or [*chain.from_iterable(short)]
        return min((abs(step - other) for other in others), default=0) > _UNEVEN

    def sights(self) -> list[Sight]:
        return [*self.columns, *self.foundations, *filter(None, (self.waste, self.stock))]

    def seen(self) -> Seen:
        return Seen([sight.pile for sight in self.sights()], [sight.strip for sight in self.sights()])

    def parts(self) -> list[Sight | None]:
        """In the order of a board's piles, but with the foundations as the picture has them."""
        unknown = [None] * (len(SUITS) - len(self.foundations))
        return [*self.columns, self.waste, self.stock, *self.foundations, *unknown]


class Sighter:
    def __init__(self) -> None:
        self.places: Places | None = None
        self.size: Size = 0, 0
        self.last: Sighting | None = None
        self.sights: list[Sight] = []  # all that were read for it, but the waste
        self.changed = 0  # the mask of what has changed since then
        self.refusal = no_game()  # why the last frame that had no table had none

    def watched(self, size: Size) -> tuple[int, float]:
        """The mask of the table, and how many of a mask's pixels a card has."""
        if not (self.places and self.last) or size != self.size:
            return (whole := mask_of((0, 0, *size), size)), whole.bit_count() / _CARDS_TO_A_PICTURE
        table, card = self._table_box(self.places, self._longest_column() + 1), _box_of(self.places.card)
        return mask_of(table, size), mask_of(card, size).bit_count()

    def screenshot(self, number: int, size: Size) -> Looking[Sighting]:
        """Any number of moves may lie before it. Raises InputError if it has no table."""
        require_readable_size(*size)
        if not (sighting := (yield from self.sighting(Frame(number, 1, 1, size, -1, -1)))):
            raise self.refusal
        return replace(sighting, seconds=number, unwatched=math.inf)

    def sighting(self, frame: Frame) -> Looking[Sighting | None]:
        """None if the frame has no table."""
        self.changed |= frame.changed
        if self.places and frame.size == self.size:
            look = look_for_piles(box := self._box_to_search(self.places), _area_of(box, self.places.card))
            if self.places.are_those_of(piles := piles_in(look, (yield [look])[0])):
                self.last = yield from self._read(self.places, piles, frame.size, self.last)
                self.changed = 0
                return self.last
        piles = yield from found_piles(frame.size)
        try:
            places = Places.of(layout_of(piles, frame.size[0]))
            sighting = yield from self._read(places, piles, frame.size, None)
            tables_for(sighting.seen(), is_of_a_recording=True)
        except InputError as error:
            self.refusal = error
            return None
        self.places, self.size, self.last, self.changed = places, frame.size, sighting, 0
        return sighting

    def _longest_column(self) -> float:
        return max((it.pile.bottom - it.pile.top) / it.pile.width for it in self.last.columns) if self.last else 0

    def _box_to_search(self, places: Places) -> Box:
        """A column can have grown only as far down as something has changed."""
        changed = self.changed & mask_of(self._table_box(places, _LONGEST_COLUMN), self.size)
        reach = (lowest_in(changed, self.size) - places.card.top) / places.card.width
        return self._table_box(places, math.ceil(max(_SHORTEST_SEARCHED, reach, self._longest_column())))

    def _table_box(self, places: Places, length: float) -> Box:
        """With room for columns so long, and for any pile that has not shown yet."""
        piles = [place.pile for place in places.known()]
        longest = places.card._replace(bottom=places.card.top + length * places.card.width)
        return box_around([*piles, longest], 0.7 if len(piles) == FOUNDATIONS.stop else _ROOM_FOR_MORE, self.size)

    def _read(self, places: Places, piles: list[FoundPile], size: Size, last: Sighting | None) -> Looking[Sighting]:
        columns, found = places.learn(piles)
        others, before = places.worth_reading(), self.sights if last else []
        wanted = [*columns, *(place.pile for place in others)]
        kept = [self._kept(pile, before, size) for pile in wanted]
        looks = [
            look_at(pile, 0.2 if pile in columns else 0.05) for pile, it in zip(wanted, kept, strict=True) if not it
        ]
        strips = map(strip_in, (yield looks) if looks else ())
        sights = [sight or Sight(pile, next(strips)) for pile, sight in zip(wanted, kept, strict=True)]
        read = dict(zip(others, sights[len(columns) :], strict=True))
        for place, old in zip(others, kept[len(columns) :], strict=True):
            if not old:
                place.read_as(read[place].strip)
        places.give_roles()
        wastes = places.wastes_among(found)
        waste = self._kept(wastes[0], [last.waste], size) if wastes and last and last.waste else None
        if wastes and not waste:
            waste = Sight(*(yield from places.waste_reader.read(wastes)))
            if waste.strip.last["up"] > LEGIBLE:
                places.drawn_at(waste.pile)
        stock, self.sights = read.get(places.stock) if places.stock else None, sights
        places.has_shown_a_stock |= bool(stock and stock.strip.last["down"] > LEGIBLE)
        foundations = [read[place] for place in places.foundations if place in read]
        return Sighting(sights[: len(columns)], foundations, waste, stock, is_stock_legible=places.has_shown_a_stock)

    def _kept(self, pile: FoundPile, before: list[Sight], size: Size) -> Sight | None:
        for sight in before:
            if max(abs(sight.pile.x - pile.x), abs(sight.pile.top - pile.top)) < 0.1 * pile.width:
                longer = max(pile, sight.pile, key=lambda pile: pile.bottom)
                if (self.changed & mask_of(_box_of(longer), size)).bit_count() < _REDRAWN:
                    return sight
        return None


def _box_of(pile: FoundPile) -> Box:
    """Without its very edges, at which a neighbour's shadow may come and go."""
    half = 0.43 * pile.width
    return round(pile.x - half), round(pile.top + 0.03 * pile.width), round(pile.x + half), round(pile.bottom)


def _area_of(box: Box, card: FoundPile) -> float:
    return (box[2] - box[0]) * (box[3] - box[1]) * (_FINDER_CARD / card.width) ** 2

"""Where an app keeps its piles. This is remembered, since one frame may hide a pile or have a card in flight."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations
from typing import Self

from ...games.cards import SUITS
from ..finding import FoundPile
from ..layout import Layout
from ..runs import face_at_the_top
from ..strips import Strip
from .board import Point
from .waste import LEGIBLE, WasteReader

# Lengths are in card widths.
_LEEWAY = 0.12
_WIDEST_FAN = 1.3
_NEXT_TO, _FURTHEST_WASTE = 1.9, 4.0  # from the stock
_LONGEST_MEMORY = 8  # frames, over which a place is averaged
_SURELY_THE_WASTE = 2  # new top cards
_MOST_PLACES, _MOST_FOUNDATION_PLACES, _MOST_WASTES = 30, 7, 2


@dataclass(eq=False)
class Place:
    pile: FoundPile
    kinds: Counter[str] = field(default_factory=Counter)  # summed over the frames in which it was found
    cards_drawn: int = 0  # how often the waste has had a new top card here
    presence: float = 0  # how often it has been found of late, up to one
    shown: Counter[str] = field(default_factory=Counter)  # how many readings of it were `up`, `down` or `none`
    first_rank: int | None = None  # of the first card that it has clearly shown

    def read_as(self, strip: Strip) -> None:
        last = max(strip.last, key=strip.last.__getitem__)
        ranks = face_at_the_top(strip).ranks
        is_clear = strip.last[last] * (max(ranks) if last == "up" else 1) > LEGIBLE
        self.shown[last] += is_clear
        if is_clear and last == "up" and not self.first_rank:
            self.first_rank = 1 + ranks.index(max(ranks))

    def backs(self) -> float:
        """From -1 if it has shown only faces, to 1 if only backs."""
        return (self.shown["down"] - self.shown["up"]) / (self.shown["down"] + self.shown["up"] or 1)

    def holds(self, pile: FoundPile) -> bool:
        return max(abs(pile.x - self.pile.x), abs(pile.top - self.pile.top)) < _LEEWAY * self.pile.width

    def overlaps(self, pile: FoundPile) -> bool:
        return abs(pile.x - self.pile.x) < 0.7 * pile.width and abs(pile.top - self.pile.top) < 0.7 * pile.height

    def found(self, pile: FoundPile) -> None:
        self.kinds.update({kind: share * pile.certainty for kind, share in pile.kinds.items()})
        share, was = pile.certainty / min(_LONGEST_MEMORY, self.kinds.total()), self.pile
        x, top = was.x + share * (pile.x - was.x), was.top + share * (pile.top - was.top)
        kinds = {kind: weight / self.kinds.total() for kind, weight in self.kinds.items()}
        certainty = min(0.99, max(was.certainty, pile.certainty))
        self.pile = was._replace(x=x, top=top, bottom=top + was.height, certainty=certainty, kinds=kinds)


@dataclass
class Places:
    columns: list[Place]
    others: list[Place] = field(default_factory=list)
    foundations: list[Place] = field(default_factory=list)  # these three are among the others
    stock: Place | None = None
    waste: Place | None = None  # where its top card mostly is
    has_shown_a_stock: bool = False
    waste_reader: WasteReader = field(default_factory=WasteReader)

    @classmethod
    def of(cls, layout: Layout) -> Self:
        return cls([Place(pile, Counter(column=1)) for pile in layout.columns])

    @property
    def card(self) -> FoundPile:
        """For its width and height."""
        return self.columns[0].pile

    def known(self) -> list[Place]:
        return [*self.columns, *self.foundations, *filter(None, (self.stock, self.waste))]

    def are_those_of(self, piles: list[FoundPile]) -> bool:
        sure = [pile for pile in piles if pile.certainty > 0.7 and 0.9 < pile.width / self.card.width < 1.1]
        known = sum(any(place.holds(pile) for place in (*self.columns, *self.others)) for pile in sure)
        return known >= max(3, len(sure) / 2)

    def learn(self, piles: list[FoundPile]) -> Layout:
        """Returns the columns as long as they are now, and the other piles, each at its place."""
        columns = [self._column(place, piles) for place in self.columns]
        found = []
        for known in self.others:
            known.presence /= 2
        for pile in (pile for pile in piles if not any(_is_on(pile, column) for column in columns)):
            pile = pile._replace(width=self.card.width, height=self.card.height)
            if not (place := next((place for place in self.others if place.holds(pile)), None)):
                self.others.append(place := Place(pile))
            place.found(pile)
            place.presence += 0.5
            found.append(pile._replace(x=place.pile.x, top=place.pile.top, bottom=place.pile.bottom))
        self.others = sorted(self.others, key=lambda place: -place.kinds.total())[:_MOST_PLACES]
        self.give_roles()
        return Layout(columns, found)

    def give_roles(self) -> None:
        stocks = (place for place in self.others if self._as_the_stock(place) > 0.5 and place.pile.certainty > 0.5)
        self.stock = max(stocks, key=lambda place: self._as_the_stock(place) * place.kinds.total(), default=None)
        self.foundations = self._foundations()

    def worth_reading(self) -> list[Place]:
        """The stock and the foundations; and while any is not known, whatever else may be one."""
        known = [*self.foundations, *filter(None, [self.stock])]
        if len(known) > len(SUITS) and self.has_shown_a_stock:
            return known
        others = (it for it in self.others if it not in known and it.presence >= 0.5 and it.pile.certainty > 0.7)
        return [*known, *(place for place in others if place.cards_drawn < _SURELY_THE_WASTE)]

    @staticmethod
    def _as_the_stock(place: Place) -> float:
        return place.pile.kinds["stock"] + 0.8 * place.backs()

    def drawn_at(self, pile: FoundPile) -> None:
        for place in self.others:
            place.cards_drawn += place.holds(pile)
        free = (place for place in self.others if place.cards_drawn and place not in (*self.foundations, self.stock))
        self.waste = max(free, key=lambda place: place.cards_drawn, default=None)

    def _column(self, place: Place, piles: list[FoundPile]) -> FoundPile:
        pile = next((pile for pile in piles if place.overlaps(pile)), None)
        if pile and place.holds(pile):
            place.found(pile)
        least, width = place.pile.top + self.card.height, self.card.width
        talon = (it.pile for it in (self.stock, self.waste) if it)
        beneath = (it.top - 0.2 * width for it in talon if it.top > least and abs(it.x - place.pile.x) < width)
        return place.pile._replace(bottom=max(least, min([pile.bottom if pile else 0, *beneath])))

    def _reach(self, pile: FoundPile) -> float | None:
        return math.dist(pile[:2], self.stock.pile[:2]) / pile.width if self.stock else None

    def _foundations(self) -> list[Place]:
        """The finder goes by one frame, in which a lone card may be anything. But they lie in a line or a square."""
        support = {place: self._as_a_foundation(place) for place in self.others if place is not self.stock}
        likely = [place for place in sorted(support, key=lambda it: -support[it]) if support[place] > 0.1]
        likely, best = likely[:_MOST_FOUNDATION_PLACES], [place for place in likely[:1] if support[place] > 0.5]
        for one, other in combinations(likely, 2):
            for pattern in _patterns(*sorted([one.pile, other.pile], key=lambda pile: pile.x + pile.top)):
                spots = [one.pile._replace(x=x, top=top) for x, top in pattern]
                places = list(filter(None, (next((it for it in likely if it.holds(spot)), None) for spot in spots)))
                if sum(map(support.__getitem__, places)) > max(0.5, sum(map(support.__getitem__, best))):
                    best = places
        return best

    def _as_a_foundation(self, place: Place) -> float:
        kinds, reach = place.pile.kinds, self._reach(place.pile) or _NEXT_TO
        share = kinds["foundation"] + (1 - kinds["foundation"]) * (0.7 if reach > _FURTHEST_WASTE else 0.15)
        is_passing = place.kinds.total() < min(3, self.others[0].kinds.total() / 3)
        if place.first_rank and reach >= _NEXT_TO and (place.first_rank == 1 or reach > _FURTHEST_WASTE):
            share += place.presence  # a card that was only held there does not stay
        elif place.backs() > 0 or (place.first_rank and place.cards_drawn and place.first_rank > 1):
            share *= 0.3
        return share * place.pile.certainty * (0.4 if reach < _NEXT_TO else 1) * (0.8 if is_passing else 1)

    def wastes_among(self, found: list[FoundPile]) -> list[FoundPile]:
        """Its top card moves as it fans out, so it is found anew each time. If it is not, it is where it mostly is."""

        def likelihood(pile: FoundPile) -> float:
            if any(place.holds(pile) for place in (*self.foundations, self.stock) if place):
                return 0
            is_near = _is_in_line(pile, self.waste.pile) if self.waste else (self._reach(pile) or 0) < _FURTHEST_WASTE
            return pile.certainty * (pile.kinds["waste"] + 0.5 if is_near else pile.kinds["waste"] / 4)

        likely = sorted((pile for pile in found if likelihood(pile) > 0.15), key=likelihood, reverse=True)
        usual = self.waste if self.waste not in (*self.foundations, self.stock) else None
        is_known = any(
            place.cards_drawn * 3 >= usual.cards_drawn
            for place in self.others
            if usual and likely and place.holds(likely[0])
        )
        return [*likely[:_MOST_WASTES], *([usual.pile._replace(fanned=1)] if usual and not is_known else [])]


def _patterns(first: FoundPile, second: FoundPile) -> Iterator[list[Point]]:
    """Each way for four foundations to lie, if these are two of them."""
    across, down = second.x - first.x, second.top - first.top
    is_row, is_column = (abs(way) < _LEEWAY * first.width for way in (down, across))
    length = across / first.width if is_row else down / first.height if is_column else 0
    for apart in (apart for apart in range(1, len(SUITS)) if 0.92 < length / apart < 1.9):
        for start in range(len(SUITS) - apart):
            steps = ((index - start) / apart for index in range(len(SUITS)))
            yield [(first.x + step * across, first.top + step * down) for step in steps]
    if 0.92 < across / first.width < 1.9 and 0.92 < down / first.height < 1.5:
        yield [(x, top) for x in (first.x, second.x) for top in (first.top, second.top)]


def _is_on(pile: FoundPile, column: FoundPile) -> bool:
    is_level = column.top - 0.7 * column.height < pile.top < column.bottom - 0.2 * column.width
    return is_level and abs(pile.x - column.x) < 0.7 * column.width


def _is_in_line(pile: FoundPile, other: FoundPile) -> bool:
    less, more = sorted([abs(pile.x - other.x) / other.width, abs(pile.top - other.top) / other.width])
    return less < 2 * _LEEWAY and more < _WIDEST_FAN

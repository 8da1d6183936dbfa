"""Positions as frames, which a table in a browser shows one after another."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from ...games.layout import CardSpot, PilePlace, TableLayout
from ...games.registry import AnySolitaire
from ..text.narration import narrate_move


class FrameRecorder:
    """Each spot in which a card ever lies has a number, and a frame lists those that are filled or emptied."""

    def __init__(self, shows_the_stock: bool) -> None:
        self.shows_the_stock = shows_the_stock
        self.places: dict[PilePlace, None] = {}
        self.spots: dict[CardSpot, int] = {}

    def line(self, course: list[AnySolitaire], moves: Sequence[str], first: int) -> dict[str, Any]:
        """`course` is the game from its start, and `moves` are those from its stage `first` on."""
        filled = [self._numbers(stage.picture()) for stage in course[first:]]
        return {
            "first": first,
            "frames": [sorted(before ^ after) for before, after in pairwise([set(), *filled])],
            "talons": list(self._talons(course))[first:],
            "words": [
                str(narrate_move(move, *pair)) for move, pair in zip(moves, pairwise(course[first:]), strict=True)
            ],
            "wins": course[-1].referee().is_won(),
        }

    def picture(self) -> dict[str, Any]:
        """Of all the lines at once."""
        return fields_of(TableLayout([*self.places], [*self.spots]))

    def _numbers(self, picture: TableLayout) -> set[int]:
        self.places |= dict.fromkeys(picture.places)
        return {self.spots.setdefault(spot, len(self.spots)) for spot in picture.spots}

    def _talons(self, course: list[AnySolitaire]) -> Iterator[list[str]]:
        """The waste and the stock at each stage. A card that its player has not seen is in lower case."""
        seen = set(course[0].position.stock if self.shows_the_stock else ())
        for stage in course:
            seen.update(waste := stage.position.waste)
            yield [" ".join(waste), " ".join(card if card in seen else card.lower() for card in stage.position.stock)]


def fields_of(picture: TableLayout) -> dict[str, Any]:
    """As table.js takes it."""
    return {"places": picture.places, "spots": [spot.rounded() for spot in picture.spots]}

"""Positions as frames, which a table in a browser shows one after another."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from ...games.layout import CardSpot, PilePlace, TableLayout
from ...games.registry import AnySolitaire
from ..text.narration import narrate_move


class FrameRecorder:
    """Numbers each spot in which a card ever lies, and makes frames that list the spots filled or emptied."""

    def __init__(self, shows_the_stock: bool) -> None:
        self.shows_the_stock = shows_the_stock
        self.places: dict[tuple[float, float], PilePlace] = {}
        self.spots: dict[CardSpot, int] = {}

    def line(self, states: list[AnySolitaire], moves: Sequence[str], first: int) -> dict[str, Any]:
        """A line's frames and words. `states` is the game from its start, and `moves` begin at `states[first]`."""
        filled = [self._numbers(stage.picture()) for stage in states[first:]]
        return {
            "first": first,
            "frames": [sorted(before ^ after) for before, after in pairwise([set(), *filled])],
            "talons": list(self._talons(states))[first:],
            "words": [
                str(narrate_move(move, *pair)) for move, pair in zip(moves, pairwise(states[first:]), strict=True)
            ],
            "wins": states[-1].referee().is_won(),
        }

    def picture(self) -> dict[str, Any]:
        """The places and spots of all the lines recorded so far."""
        return fields_of(TableLayout([*self.places.values()], [*self.spots]))

    def _numbers(self, picture: TableLayout) -> set[int]:
        self.places = {(place.x, place.y): place for place in picture.places} | self.places
        return {self.spots.setdefault(spot, len(self.spots)) for spot in picture.spots}

    def _talons(self, states: list[AnySolitaire]) -> Iterator[list[str]]:
        """The waste and the stock at each stage. A card that its player has not seen is in lower case."""
        seen = set(states[0].position.stock if self.shows_the_stock else ())
        for stage in states:
            seen.update(waste := stage.position.waste)
            yield [" ".join(waste), " ".join(card if card in seen else card.lower() for card in stage.position.stock)]


def fields_of(picture: TableLayout) -> dict[str, Any]:
    """A table's layout in the form that table.js takes."""
    return {"places": picture.places, "spots": [spot.rounded() for spot in picture.spots]}

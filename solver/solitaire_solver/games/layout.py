"""Where cards lie in a picture of a game. Lengths are in card widths, and piles are named as in moves."""

from typing import NamedTuple

from .cards import UNKNOWN, Card

PITCH, HEIGHT = 1.12, 1.4
ROW = HEIGHT + 0.34  # with room for a label
STOCK = "stock"


class PilePlace(NamedTuple):
    """Where a pile begins. Its `sign` is drawn in it, and its `label` above it."""

    pile: str
    x: float
    y: float
    label: str
    sign: str = ""


class CardSpot(NamedTuple):
    card: Card
    pile: str
    layer: int  # from the bottom of the pile
    x: float
    y: float
    face_up: bool

    def as_seen(self) -> "CardSpot":
        return self if self.face_up else self._replace(card=UNKNOWN)

    def rounded(self) -> "CardSpot":
        return self._replace(x=round(self.x, 2), y=round(self.y, 2))


class TableLayout(NamedTuple):
    places: list[PilePlace]
    spots: list[CardSpot]

"""Where cards lie in a picture of a game. Lengths are in card widths."""

from typing import NamedTuple

from .cards import Card

PITCH, HEIGHT = 1.12, 1.4
ROW = HEIGHT + 0.2


class Spot(NamedTuple):
    x: float
    y: float
    layer: int
    face_up: bool


class Picture(NamedTuple):
    """The empty places with their labels, and each card with where it lies."""

    places: list[tuple[float, float, str]]
    cards: list[tuple[Card, Spot]]

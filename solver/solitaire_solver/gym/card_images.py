"""Pictures of a card's face, its back, and an empty place. Each is drawn large, and reduced for smooth edges."""

from functools import cache
from math import cos, pi, sin

from PIL import Image, ImageDraw, ImageFont

from ..games.cards import IS_RED, UNKNOWN, Card, pretty
from ..games.layout import HEIGHT

CARD_WIDTH = 80  # in pixels
_ENLARGEMENT = 4
_UNIT = CARD_WIDTH * _ENLARGEMENT  # every length here is in card widths
_PAPER, _EDGE, _RED, _BLACK, _BLUE, _PALE_BLUE = "#fffefa", "#6f7a74", "#c81e28", "#1b1d22", "#274b8f", "#6f93d6"
_EMPTY, _EMPTY_INK = "#175c38", "#4f9670"

Outline = list[tuple[float, float]]


def _circle(x: float, y: float, radius: float) -> Outline:
    return [(x + radius * cos(step * pi / 18), y + radius * sin(step * pi / 18)) for step in range(36)]


# The right half of each suit, in a square from -1 to 1.
_STEM: Outline = [(0, 0), (0.06, 0.4), (0.16, 0.75), (0.38, 1), (0, 1)]
_HALF_SUITS: dict[str, list[Outline]] = {
    "C": [_circle(0, -0.56, 0.44), _circle(0.54, 0.18, 0.44), _circle(0, 0, 0.22), _STEM],
    "D": [[(0, -1), (0.38, -0.46), (0.8, 0), (0.38, 0.46), (0, 1)]],
    "H": [_circle(0.47, -0.42, 0.5), [(0, -0.42), (0.87, -0.12), (0, 1)]],
    "S": [_circle(0.46, 0.24, 0.43), [(0, 0.3), (0.78, -0.05), (0, -1)], _STEM],
}


@cache
def card_image(card: Card) -> Image.Image:
    """The card's face, or for an unknown card the back."""
    image, pen = _blank(_PAPER, _EDGE)
    if card == UNKNOWN:
        _draw_back(pen)
    else:
        _draw_face(pen, card)
    return image.reduce(_ENLARGEMENT)


@cache
def place_image(suit: str | None) -> Image.Image:
    image, pen = _blank(_EMPTY, _EMPTY_INK)
    if suit:
        _draw_suit(pen, suit, 0.5, HEIGHT / 2, 0.26, _EMPTY_INK)
    return image.reduce(_ENLARGEMENT)


def _blank(fill: str, edge: str) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    pen = ImageDraw.Draw(image := Image.new("RGBA", (_UNIT, round(HEIGHT * _UNIT))))
    pen.rounded_rectangle((0, 0, image.width - 1, image.height - 1), 0.08 * _UNIT, fill, edge, _ENLARGEMENT)
    return image, pen


def _draw_back(pen: ImageDraw.ImageDraw) -> None:
    pen.rounded_rectangle([length * _UNIT for length in (0.05, 0.05, 0.95, HEIGHT - 0.05)], 0.05 * _UNIT, _BLUE)
    for row in range(7):
        for column in range(5):
            _draw_suit(pen, "D", 0.18 + 0.16 * column, HEIGHT / 2 + 0.18 * (row - 3), 0.06, _PALE_BLUE)


def _draw_face(pen: ImageDraw.ImageDraw, card: Card) -> None:
    """The rank and the suit show along the top, for a column, and down the left, for the waste."""
    ink, font = _RED if IS_RED[card] else _BLACK, ImageFont.load_default(0.29 * _UNIT)  # which is part of Pillow
    pen.text((0.07 * _UNIT, 0.25 * _UNIT), pretty(card)[:-1], ink, font, "ls", stroke_width=2)
    for x, y, radius in ((0.82, 0.16, 0.115), (0.18, 0.55, 0.115), (0.6, 1, 0.3)):
        _draw_suit(pen, card[1], x, y, radius, ink)


def _draw_suit(pen: ImageDraw.ImageDraw, suit: str, x: float, y: float, radius: float, ink: str) -> None:
    for outline in _HALF_SUITS[suit]:
        for side in (-radius, radius):
            pen.polygon([((x + side * across) * _UNIT, (y + radius * down) * _UNIT) for across, down in outline], ink)

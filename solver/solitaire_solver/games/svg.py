"""Draws a table as SVG, for a notebook."""

from collections.abc import Sequence
from html import escape
from textwrap import wrap

from ..support.errors import printable
from .cards import IS_RED, UNKNOWN, pretty
from .layout import HEIGHT, STOCK, CardSpot, PilePlace, TableLayout

_WIDTH = 60  # of a card, in pixels
_MARGIN, _LINE = 0.2, 0.32
_LEAST_WIDTH, _CHARACTERS = 7.8, 68  # a line of the caption


def _box(x: float, y: float, fill: str, stroke: str) -> str:
    size = f'width="{_WIDTH}" height="{HEIGHT * _WIDTH:g}" rx="5"'
    return f'<rect x="{x * _WIDTH:.0f}" y="{y * _WIDTH:.0f}" {size} fill="{fill}" stroke="{stroke}"/>'


def _text(words: str, x: float, y: float, size: int, fill: str) -> str:
    return f'<text x="{x * _WIDTH:.0f}" y="{y * _WIDTH:.0f}" font-size="{size}" fill="{fill}">{escape(words)}</text>'


def _place(place: PilePlace, in_stock: int) -> str:
    label = f"{place.label}: {in_stock}" if place.pile == STOCK else place.label
    words = _text(label, place.x, place.y - 0.08, 11, "#d5eadb") + _text(
        place.sign, place.x + 0.3, place.y + 0.85, 28, "#6fa582"
    )
    return _box(place.x, place.y, "none", "#6fa582") + words


def _card(spot: CardSpot) -> str:
    """A card that is face down in a column has its name on its back, if that is known."""
    card, x, y = spot.card, spot.x, spot.y
    if not spot.face_up or card == UNKNOWN:
        name = "" if card == UNKNOWN or spot.pile == STOCK else _text(pretty(card), x + 0.07, y + 0.2, 11, "#dfe8fa")
        return _box(x, y, "#34549c", "#fff") + name
    colour = "#c01818" if IS_RED[card] else "#111"
    face = _text(pretty(card), x + 0.04, y + 0.3, 14, colour) + _text(pretty(card)[-1], x + 0.5, y + 1.2, 28, colour)
    return _box(x, y, "#fff", "#666") + face


def table_svg(layout: TableLayout, caption: Sequence[str]) -> str:
    lines = [line for text in caption for line in wrap(printable(text), _CHARACTERS)]
    everything: list[PilePlace | CardSpot] = [*layout.places, *layout.spots]
    top = _LINE * (len(lines) + 1) + _MARGIN
    width = _WIDTH * (max(_LEAST_WIDTH, *(one.x + 1 for one in everything)) + 2 * _MARGIN)
    height = _WIDTH * (top + max(one.y for one in everything) + HEIGHT + _MARGIN)
    in_stock = sum(spot.pile == STOCK for spot in layout.spots)
    return "".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height:.0f}" ',
            f'viewBox="0 0 {width:.0f} {height:.0f}" font-family="sans-serif">',
            '<rect width="100%" height="100%" rx="8" fill="#1e6b3c"/>',
            *(_text(line, _MARGIN, _LINE * number + 0.05, 13, "#fff") for number, line in enumerate(lines, 1)),
            f'<g transform="translate({_MARGIN * _WIDTH:.0f} {top * _WIDTH:.0f})">',
            *(_place(place, in_stock) for place in layout.places),
            *map(_card, sorted(layout.spots, key=lambda spot: spot.layer)),
            "</g></svg>",
        ]
    )

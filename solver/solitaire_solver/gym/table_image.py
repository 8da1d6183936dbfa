"""A picture of the table, of one size for every position."""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from ..games.cards import SYMBOL
from ..games.klondike.drawing import picture
from ..games.klondike.position import Position
from ..games.layout import STOCK
from .card_images import CARD_WIDTH, card_image, place_image

SIZE = 656, 704  # multiples of 16, which video encoders want
_LEFT, _TOP = 19, 32
_FELT, _LABEL_INK = "#1d6b43", "#d9eee1"
_SUIT_OF_SIGN = {sign: suit for suit, sign in SYMBOL.items()}


def table_image(position: Position) -> NDArray[np.uint8]:
    image, (places, spots) = Image.new("RGB", SIZE, _FELT), picture(position)
    labels = {STOCK: f"stock {len(position.stock)}", "w": f"waste {len(position.waste)}"}

    def paste(part: Image.Image, x: float, y: float) -> None:
        image.paste(part, _pixel(x, y), part)

    def write(text: str, x: float, y: float, anchor: str) -> None:
        ImageDraw.Draw(image).text(_pixel(x, y - 0.08), text, _LABEL_INK, _font(), anchor)

    for place in places:
        paste(place_image(_SUIT_OF_SIGN.get(place.sign)), place.x, place.y)
        write(labels.get(place.pile, place.label), place.x + 0.5, place.y, "ms")
    write(f"pass {position.current_pass}", max(place.x for place in places) + 1, 0, "rs")
    for spot in spots:
        paste(card_image(spot.as_seen().card), spot.x, spot.y)
    return np.array(image)


def _pixel(x: float, y: float) -> tuple[int, int]:
    return _LEFT + round(x * CARD_WIDTH), _TOP + round(y * CARD_WIDTH)


@cache
def _font() -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(15)

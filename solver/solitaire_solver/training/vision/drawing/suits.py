"""Suits drawn from circles and curves, in proportions that no font has."""

import numpy as np
from PIL import Image, ImageDraw

from .chance import Chance

_SIDE = 100


def drawn_suits(chance: Chance) -> list[Image.Image]:
    shapes = [_club(chance), _diamond(chance), _heart(chance, _SIDE), _spade(chance)]
    return [shape.crop(shape.getbbox()) for shape in shapes]


def _mirrored(pen: ImageDraw.ImageDraw, half: list[tuple[float, float]]) -> None:
    """Fills the outline whose right half is given, by distance from the middle."""
    pen.polygon([(50 + x, y) for x, y in half] + [(50 - x, y) for x, y in reversed(half)], 255)


def _diamond(chance: Chance) -> Image.Image:
    shape, width, hollow = Image.new("L", (_SIDE, _SIDE)), chance.uniform(32, 49), chance.uniform(0.93, 1.35)
    _mirrored(ImageDraw.Draw(shape), [(width * (1 - abs(y - 50) / 50) ** hollow, y) for y in range(0, 101, 5)])
    return shape


def _heart(chance: Chance, height: int) -> Image.Image:
    shape, lobe, hollow = Image.new("L", (_SIDE, _SIDE)), chance.uniform(24, 28), chance.uniform(0.7, 1.15)
    pen = ImageDraw.Draw(shape)
    for left in (0, _SIDE - 1 - 2 * lobe):
        pen.ellipse((left, 0, left + 2 * lobe, 2.2 * lobe), 255)
    sides = [(47 * share**hollow, 99 - share * (99 - 1.55 * lobe)) for share in np.linspace(0, 1, 9).tolist()]
    _mirrored(pen, [*sides, (0, lobe)])
    return shape.resize((_SIDE, height))


def _stem(chance: Chance, shape: Image.Image) -> Image.Image:
    neck, foot, flare = chance.uniform(1.5, 6), chance.uniform(8, 24), chance.uniform(1, 4)
    _mirrored(
        ImageDraw.Draw(shape), [(neck + (foot - neck) * (step / 8) ** flare, 55 + step * 5.6) for step in range(9)]
    )
    return shape


def _spade(chance: Chance) -> Image.Image:
    shape = Image.new("L", (_SIDE, _SIDE))
    shape.paste(_heart(chance, chance.randint(74, 88)).rotate(180))
    return _stem(chance, shape).resize((chance.randint(75, 100), _SIDE))


def _club(chance: Chance) -> Image.Image:
    shape, leaf, low = Image.new("L", (_SIDE, _SIDE)), chance.uniform(19, 28), chance.uniform(54, 64)
    pen = ImageDraw.Draw(shape)
    for x, y, radius in ((50, leaf, leaf), (leaf, low, leaf), (99 - leaf, low, leaf), (50, 50, chance.uniform(11, 15))):
        pen.circle((x, y), radius, 255)
    return _stem(chance, shape)

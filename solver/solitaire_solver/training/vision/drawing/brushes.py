"""Shapes and textures that cards and scenery are both made of."""

from functools import lru_cache

import numpy as np
from PIL import Image, ImageDraw

from .artwork import Artwork
from .chance import BLACK, WHITE, Chance, Colour, mixed

Size = tuple[int, int]
SMOOTH = Image.Resampling.BILINEAR
# Grids of how much of the second colour there is: down, slanting, round a middle, and across.
_GRADIENTS: list[list[list[float]]] = [
    [[0], [1]],
    [[0], [1]],
    [[0, 0.5], [0.5, 1]],
    [[1, 0.7, 1], [0.5, 0, 0.5], [1, 0.7, 1]],
    [[1, 0, 1]],
]


def fitted(shape: Image.Image, height: float, widest: float = 1e9, stretch: float = 1) -> Image.Image:
    width = min(widest, shape.width * height / shape.height * stretch)
    return shape.resize((max(1, round(width)), max(1, round(height))), SMOOTH)


def faded(mask: Image.Image, opacity: float) -> Image.Image:
    return mask if opacity >= 1 else Image.fromarray((np.asarray(mask) * np.float32(opacity)).astype(np.uint8))


def stamp(picture: Image.Image, shape: Image.Image, x: float, y: float, colour: Colour | int = BLACK) -> None:
    """Centres the shape there. A mask is painted in the colour, and a picture keeps its own."""
    corner = round(x - shape.width / 2), round(y - shape.height / 2)
    picture.paste(colour if shape.mode == "L" else shape, corner, shape if shape.mode != "RGB" else None)


@lru_cache(64)
def rounded(size: Size, radius: float, inset: float = 0, line: float = 0) -> Image.Image:
    """The mask of a rounded rectangle or, given a line's width, of its outline."""
    mask = Image.new("L", (3 * size[0], 3 * size[1]))
    inset = min(round(3 * inset), min(mask.size) // 2 - 1)
    box = (inset, inset, mask.width - 1 - inset, mask.height - 1 - inset)
    ImageDraw.Draw(mask).rounded_rectangle(box, round(3 * radius), None if line else 255, 255, max(1, round(3 * line)))
    return mask.reduce(3)


def gradient(chance: Chance, size: Size, first: Colour, second: Colour) -> Image.Image:
    shares = chance.choice(_GRADIENTS)
    corners = np.array([[mixed(first, second, share) for share in row] for row in shares], np.uint8)
    return Image.fromarray(corners).resize(size, SMOOTH)


def tiled(tile: Image.Image, size: Size) -> Image.Image:
    repeats = size[1] // tile.height + 1, size[0] // tile.width + 1
    return Image.fromarray(np.tile(np.asarray(tile), repeats)[: size[1], : size[0]])


def pattern(chance: Chance, artwork: Artwork, size: Size, period: float) -> Image.Image:
    """A mask that repeats: stripes, checks, a lattice, dots, grain or an ornament."""
    side = max(2, round(period))
    tile = Image.new("L", (24, 24))
    pen, line = ImageDraw.Draw(tile), chance.randint(2, 9)
    kind = chance.weighted({"across": 0.5, "down": 0.5, "slant": 2, "lattice": 3, "checks": 1, "dots": 1, "": 6})
    if kind in ("across", "down"):
        pen.rectangle((0, 0, 24, line) if kind == "across" else (0, 0, line, 24), 255)
    elif kind in ("slant", "lattice"):
        for shift in (-24, 0, 24):
            pen.line((shift - 24, -24, shift + 48, 48), 255, line)
            if kind == "lattice":
                pen.line((shift - 24, 48, shift + 48, -24), 255, line)
    elif kind == "checks":
        pen.rectangle((0, 0, 11, 11), 255)
        pen.rectangle((12, 12, 23, 23), 255)
    elif kind == "dots":
        pen.ellipse((line, line, 24 - line, 24 - line), 255)
    elif chance.maybe(0.5):
        tile, side = artwork.icon(chance), 2 * side
    else:
        tile = Image.frombytes("L", (48, 48), chance.randbytes(48 * 48))
        side = round(48 * chance.scale(1, 4))
    return tiled(tile.resize((side, side), SMOOTH), size)


def ornament(chance: Chance, size: Size) -> Image.Image:
    """A mask of curls and blots, alike in its four quarters."""
    across, level = round(chance.scale(4, 18)), chance.randint(90, 170)
    grain = Image.frombytes("L", (across, across * 3 // 2), chance.randbytes(across * (across * 3 // 2)))
    quarter = np.asarray(grain.resize(size, Image.Resampling.BICUBIC), np.int16) - level
    inked = abs(quarter) < chance.randint(15, 45) if chance.maybe(0.5) else quarter > 0
    half = np.hstack([inked, inked[:, ::-1]])
    return Image.fromarray(np.vstack([half, half[::-1]]).astype(np.uint8) * 255).reduce(2)


def contrasting(chance: Chance, colour: Colour, least: float = 0.3, most: float = 1) -> Colour:
    return mixed(colour, BLACK if sum(colour) > 400 else WHITE, chance.uniform(least, most))

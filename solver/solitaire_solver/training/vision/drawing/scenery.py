"""All that is not a card: the felt, an app's bars and buttons, and a desktop round its window."""

import string

from PIL import Image, ImageDraw

from .artwork import Artwork, glyph
from .brushes import Size, contrasting, faded, fitted, gradient, pattern, stamp
from .chance import BLACK, WHITE, Chance, Colour, mixed

Box = tuple[float, float, float, float]
_WORDS = ["Score", "Time", "Moves", "Undo", "Hint", "New", "Game", "Help", "Klondike", "0:00", "3:27", "24", "0", "150"]


def felt(chance: Chance, artwork: Artwork, size: Size, unit: float) -> Image.Image:
    green, pale = chance.colour((0.25, 0.48), (0.5, 1), (0.25, 0.75)), chance.colour((0, 1), (0, 0.2), (0.85, 1))
    colour = chance.weighted({green: 10, chance.colour(): 6, pale: 1.5, WHITE: 0.7, chance.grey(0, 40): 1.5})
    match chance.weighted({"flat": 4, "shaded": 4, "photograph": 1.5}):
        case "photograph":
            return artwork.photograph(chance, size)
        case "shaded":
            picture = gradient(chance, size, colour, mixed(colour, BLACK, chance.uniform(0.1, 0.7)))
        case _:
            picture = Image.new("RGB", size, colour)
    if chance.maybe(0.3):
        texture = pattern(chance, artwork, size, unit * chance.scale(0.03, 0.6))
        picture.paste(mixed(colour, chance.choice([BLACK, WHITE]), chance.uniform(0.05, 0.35)), None, texture)
    if chance.maybe(0.12):
        mark = faded(fitted(artwork.icon(chance), unit * chance.uniform(1, 4)), chance.uniform(0.08, 0.3))
        stamp(picture, mark, chance.uniform(0, size[0]), chance.uniform(0, size[1]), contrasting(chance, colour))
    return picture


def label(chance: Chance, artwork: Artwork, height: float, text: str = "") -> Image.Image:
    """The mask of a word or a number."""
    font = artwork.font(Chance(chance.randrange(12)))
    text = text or (chance.choice(_WORDS) if chance.maybe(0.8) else chance.choice(string.ascii_uppercase))
    return fitted(glyph(font, text), height)


def controls(chance: Chance, artwork: Artwork, picture: Image.Image, box: Box, unit: float) -> None:
    """Fills a strip with words, icons and buttons, along its longer side."""
    left, top, right, bottom = box
    thickness, is_row = min(right - left, bottom - top), right - left > bottom - top
    if thickness < 4:
        return
    pen, ground = ImageDraw.Draw(picture), chance.choice([WHITE, BLACK, chance.grey(), chance.colour()])
    if chance.maybe(0.55):
        pen.rectangle(box, ground)
    ink: Colour = contrasting(chance, ground, 0.6)
    button = chance.choice([ground, chance.colour()]) if chance.maybe(0.35 if is_row else 0.7) else None
    height, count = min(thickness * 0.7, unit * chance.uniform(0.15, 0.6)), chance.randint(1, 7)
    half = height * chance.uniform(0.8, 2.2), min(thickness / 2, height * chance.uniform(0.7, 1.5))
    for place in range(count):
        share = (place + chance.uniform(0.4, 0.6)) / count
        x = left + (right - left) * (share if is_row else 0.5)
        y = top + (bottom - top) * (0.5 if is_row else share)
        if button:
            wide = half[0] if is_row else thickness * 0.45
            pen.rounded_rectangle((x - wide, y - half[1], x + wide, y + half[1]), round(height / 3), button, ink)
        if chance.maybe(0.5):
            stamp(picture, label(chance, artwork, height * (0.7 if is_row else 0.4)), x, y, ink)
        else:
            stamp(
                picture, fitted(artwork.emoji(chance) if chance.maybe(0.2) else artwork.icon(chance), height), x, y, ink
            )


def desktop(chance: Chance, artwork: Artwork, size: Size, unit: float) -> Image.Image:
    """Wallpaper, other windows, and rows of icons and tiles."""
    picture = (
        felt(chance, artwork, size, unit)
        if chance.maybe(0.6)
        else Image.new("RGB", size, chance.choice([WHITE, BLACK]))
    )
    pen = ImageDraw.Draw(picture)
    for _ in range(chance.randint(0, 5)):
        x, y = chance.uniform(-0.1, 0.9) * size[0], chance.uniform(-0.1, 0.9) * size[1]
        width, height = chance.uniform(0.1, 0.7) * size[0], chance.uniform(0.1, 0.7) * size[1]
        ground = chance.choice([WHITE, chance.grey(), chance.colour()])
        pen.rectangle((x, y, x + width, y + height), ground, chance.grey())
        controls(chance, artwork, picture, (x, y, x + width, y + unit * 0.5), unit)
        if chance.maybe(0.5):
            line = unit * chance.uniform(0.12, 0.3)
            words = [label(chance, artwork, line) for _ in range(4)]
            for row in range(2, min(14, int(height / line / 1.8))):
                for column in range(chance.randint(1, 6)):
                    place = x + (column + 0.7) * 4.5 * line, y + unit * 0.5 + row * line * 1.8
                    stamp(picture, chance.choice(words), *place, contrasting(chance, ground, 0.7))
        else:
            tile = max(2, round(unit * chance.uniform(0.5, 2))), max(2, round(unit * chance.uniform(0.5, 1.5)))
            for column in range(chance.randint(1, 7)):
                icon = (
                    artwork.photograph(chance, tile) if chance.maybe(0.5) else fitted(artwork.emoji(chance), min(tile))
                )
                stamp(picture, icon, x + (column + 0.7) * tile[0] * 1.2, y + unit * 0.6 + tile[1] * 0.7)
    return picture

"""A table, drawn with a deck in an app's window, and then worn as a shared picture is."""

import io
from dataclasses import dataclass

from PIL import Image, ImageDraw, ImageEnhance, ImageFilter

from . import scenery
from .artwork import Artwork
from .brushes import faded, fitted, rounded, stamp
from .chance import BLACK, WHITE, Chance, mixed
from .decks import Deck
from .layouts import Pile, Table, laid_out


@dataclass
class Screenshot:
    picture: Image.Image
    piles: list[Pile]  # those that show, in pixels
    card: tuple[float, float]  # its width and height


def draw_screenshot(chance: Chance, artwork: Artwork, table: Table, width: int, is_whole_screen: bool) -> Screenshot:
    """With cards so wide. Short of the whole screen, there is only a margin round the table."""
    theme = chance.colour(saturation=(0.2, 0.7), value=(0.35, 0.8)) if chance.maybe(0.08) else None
    deck = Deck(chance, artwork, width, theme)
    piles = laid_out(
        chance, table, deck.size[1] / width, deck.index_depth, max(0.028, deck.least_step / max(48, width))
    )
    places = [at for pile in piles for at in (pile.at, *(at for _, at in pile.cards))]
    left, right = min(x for x, _ in places), max(x for x, _ in places) + 1
    top, bottom = min(y for _, y in places), max(y for _, y in places) + deck.size[1] / width
    side, above, below = _margins(chance, right - left, bottom - top) if is_whole_screen else (0.2, 0.35, 0.5)
    beside = side * (chance.uniform(0, 2) if chance.maybe(0.2) else 1)
    size = round((right - left + 2 * side) * width), round((bottom - top + above + below) * width)
    picture = scenery.felt(chance, artwork, size, width)
    if theme and chance.maybe(0.7):
        picture.paste(mixed(theme, chance.choice([WHITE, WHITE, BLACK]), chance.uniform(0.5, 0.92)), (0, 0, *size))
    if is_whole_screen:
        _add_controls(chance, artwork, picture, (beside, above, 2 * side - beside, below), width)
    origin = (beside - left) * width, (above - top) * width
    if is_whole_screen and chance.maybe(0.3):
        picture, origin = _on_desktop(chance, artwork, picture, origin, width)
    for pile in piles:
        pile.at = round(origin[0] + pile.at[0] * width), round(origin[1] + pile.at[1] * width)
        pile.cards = [
            (card, (round(origin[0] + x * width), round(origin[1] + y * width))) for card, (x, y) in pile.cards
        ]
    return Screenshot(picture, _draw_piles(chance, artwork, picture, deck, piles), deck.size)


def worn(chance: Chance, shot: Screenshot, scale: float, compressed: float = 0.75) -> Screenshot:
    """Scaled, perhaps dimmed, and compressed with the given probability."""
    picture = shot.picture
    if scale != 1:
        filters = Image.Resampling.BILINEAR, Image.Resampling.HAMMING, Image.Resampling.BICUBIC
        picture = picture.resize((round(picture.width * scale), round(picture.height * scale)), chance.choice(filters))
    if chance.maybe(0.05):
        picture = ImageEnhance.Brightness(picture).enhance(chance.uniform(0.5, 0.9))
    if chance.maybe(compressed):
        picture.save(file := io.BytesIO(), "JPEG", quality=chance.randint(45, 95), subsampling=chance.choice([0, 2, 2]))
        picture = Image.open(file).convert("RGB")
    across, down = picture.width / shot.picture.width, picture.height / shot.picture.height
    piles = [
        Pile(
            pile.kind,
            (pile.at[0] * across, pile.at[1] * down),
            [(c, (x * across, y * down)) for c, (x, y) in pile.cards],
        )
        for pile in shot.piles
    ]
    return Screenshot(picture, piles, (shot.card[0] * across, shot.card[1] * down))


def _margins(chance: Chance, wide: float, tall: float) -> tuple[float, float, float]:
    match chance.weighted({"upright": 4, "sideways": 5, "cropped": 1}):
        case "upright":
            side, above = chance.scale(0.02, 0.4), chance.uniform(0.3, 3.5)
            return side, above, max(0.2, wide * chance.uniform(1.2, 2.25) - tall - above)
        case "sideways":
            above, below = chance.uniform(0.1, 1.5), max(0.1, chance.uniform(5, 10) - tall)
            return max(0.1, ((tall + above + below) * chance.uniform(1, 2.2) - wide) / 2), above, below
    return chance.uniform(0, 0.4), chance.uniform(0, 0.3), chance.uniform(0, 1)


def _add_controls(chance: Chance, artwork: Artwork, picture: Image.Image, margins: scenery.Box, unit: int) -> None:
    left, above, right, below = (margin * unit for margin in margins)
    width, height = picture.size
    bar, low = above * chance.uniform(0.3, 0.9), min(below * 0.9, unit * chance.uniform(0.3, 1.5))
    side, panel = min(unit * 1.2, 0.9 * right), width - right * 0.92
    for share, box in (
        (0.8, (0, 0, width, bar)),
        (0.5, (0, bar, width, above * 0.95)),
        (0.7, (0, height - low, width, height)),
        (0.25, (width - side, above, width, height - low)),
        (0.2, (panel, above, panel + side, above + (height - above) * chance.uniform(0.4, 0.9))),
        (0.15, (0, above, min(unit, 0.9 * left), height - low)),
    ):
        if chance.maybe(share):
            scenery.controls(chance, artwork, picture, box, unit)
    if below > 3 * unit and chance.maybe(0.25):  # an advertisement
        advertisement = scenery.desktop(chance, artwork, (width, round(unit * chance.uniform(1, 2))), unit)
        picture.paste(advertisement, (0, height - advertisement.height))


def _on_desktop(
    chance: Chance, artwork: Artwork, window: Image.Image, origin: tuple[float, float], unit: int
) -> tuple[Image.Image, tuple[float, float]]:
    grown = chance.scale(1.04, 2)
    size = round(window.width * grown * chance.uniform(1, 1.3)), round(window.height * min(grown, 1.5))
    picture = scenery.desktop(chance, artwork, size, unit)
    x, y = chance.randint(0, size[0] - window.width), chance.randint(0, size[1] - window.height)
    frame = unit * chance.scale(0.02, 0.3)
    box = x - frame, y - frame, x + window.width + frame, y + window.height + frame
    ImageDraw.Draw(picture).rounded_rectangle(box, round(2 * frame), chance.grey())
    picture.paste(window, (x, y))
    return picture, (origin[0] + x, origin[1] + y)


def _draw_piles(chance: Chance, artwork: Artwork, picture: Image.Image, deck: Deck, piles: list[Pile]) -> list[Pile]:
    width, height = deck.size
    marked = {"foundation": 0.96, "column": 0.7, "stock": 0.85, "waste": 0.35}
    shows = {kind: chance.maybe(share) for kind, share in marked.items()}
    tilt = chance.uniform(0.5, 2.2) if chance.maybe(0.08) else 0
    dims_covered = chance.uniform(0.1, 0.4) if chance.maybe(0.05) else 0
    for index, pile in enumerate(piles):
        if shows[pile.kind]:
            place = deck.empty(pile.kind, index % 4)
            stamp(picture, place, pile.at[0] + width / 2, pile.at[1] + height / 2)
    for pile in piles:
        for depth, (card, (x, y)) in enumerate(pile.cards, 1 - len(pile.cards)):
            face, middle = deck.back if card is None else deck.face(card), (x + width / 2, y + height / 2)
            if deck.shadow:
                stamp(picture, deck.shadow, middle[0] + deck.shadow_shift[0], middle[1] + deck.shadow_shift[1])
            if depth == 0 and chance.maybe(0.025):
                _glow(chance, picture, deck.size, middle)
            stamp(
                picture,
                face.rotate(chance.uniform(-tilt, tilt), Image.Resampling.BILINEAR, True) if tilt else face,
                *middle,
            )
            if (depth and dims_covered) or chance.maybe(0.008):  # out of play, or chosen
                tint = BLACK if dims_covered else chance.colour()
                stamp(picture, faded(face.getchannel("A"), dims_covered or 0.3), *middle, tint)
        _add_marks(chance, artwork, picture, pile, deck.size)
    return [pile for pile in piles if pile.cards or shows[pile.kind]]


def _glow(chance: Chance, picture: Image.Image, size: tuple[int, int], middle: tuple[float, float]) -> None:
    reach = max(1, round(size[0] * chance.uniform(0.03, 0.08)))
    glow = rounded((size[0] + 4 * reach, size[1] + 4 * reach), 2 * reach, reach).filter(ImageFilter.BoxBlur(reach / 2))
    stamp(picture, glow, *middle, chance.colour(saturation=(0.4, 1), value=(0.9, 1)))


def _add_marks(chance: Chance, artwork: Artwork, picture: Image.Image, pile: Pile, size: tuple[int, int]) -> None:
    """A count of the cards, points that have just been scored, or a pointer."""
    (x, y), (width, height) = pile.cards[-1][1] if pile.cards else pile.at, size
    if chance.maybe({"stock": 0.35, "waste": 0.04}.get(pile.kind, 0.012)):
        text = str(chance.randint(1, 24)) if pile.kind != "foundation" else chance.choice(["+10", "+200", "+15"])
        places = [(0.5, 1.1), (0.5, -0.1), (0.8, 0.88)] + ([(0.5, 0.5), (0.25, 0.85)] if pile.kind == "stock" else [])
        across, down = chance.choice(places)
        number = scenery.label(chance, artwork, width * chance.uniform(0.12, 0.3), text)
        if chance.maybe(0.3):
            ImageDraw.Draw(picture).circle((x + across * width, y + down * height), number.height, chance.grey(0, 110))
        stamp(picture, number, x + across * width, y + down * height, chance.choice([WHITE, WHITE, chance.colour()]))
    if chance.maybe(0.012):
        pointer = fitted(
            artwork.icon(chance, "cursor-default", "cursor-default-outline"), width * chance.uniform(0.2, 0.4)
        )
        stamp(picture, pointer, x + chance.random() * width, y + chance.uniform(0.3, 1) * height, chance.grey())

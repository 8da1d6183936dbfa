"""The faces of a deck that is made up: a font, four shapes, inks, and where each thing goes."""

from functools import cache
from itertools import product

from PIL import Image, ImageChops, ImageFilter

from .artwork import Artwork, card_of_deck, glyph
from .brushes import SMOOTH, Size, faded, fitted, gradient, pattern, rounded, stamp
from .chance import BLACK, WHITE, Chance, Colour, mixed
from .suits import drawn_suits

# The pips of the ace to the ten: how far down their field they are, at each side and in the middle.
_THREE, _FOUR = [0, 0.5, 1], [0, 1 / 3, 2 / 3, 1]
_SIDE_PIPS: list[list[float]] = [[], [], [], [0, 1], [0, 1], _THREE, _THREE, _THREE, _FOUR, _FOUR]
_MIDDLE_PIPS: list[list[float]] = [[0.5], [0, 1], _THREE, [], [0.5], [], [0.25], [0.25, 0.75], [0.5], [1 / 6, 5 / 6]]


def _colours(chance: Chance) -> tuple[list[Colour], list[Colour]]:
    """The paper and the ink of each suit."""
    red = chance.colour((-0.07, 0.025), (0.7, 1), (0.6, 1))
    black = BLACK if chance.maybe(0.4) else chance.colour(saturation=(0, 0.6), value=(0, 0.3))
    paper = (
        WHITE
        if chance.maybe(0.55)
        else chance.colour((0.05, 0.17) if chance.maybe(0.6) else (0, 1), (0, 0.2), (0.84, 1))
    )
    green, blue = chance.colour((0.28, 0.42), (0.6, 1), (0.4, 0.75)), chance.colour((0.54, 0.68), (0.6, 1), (0.55, 1))
    orange, dark = chance.colour((0.05, 0.13), (0.8, 1), (0.8, 1)), chance.colour(saturation=(0, 0.5), value=(0, 0.28))
    pale, other = chance.colour(saturation=(0, 0.25), value=(0.75, 1)), chance.colour((0, 1), (0.3, 0.9), (0.45, 0.85))
    bright = mixed(red, WHITE, chance.uniform(0, 0.4))
    four = chance.choice([[green, blue, red, black]] * 2 + [[blue, orange, red, black], [black, orange, red, green]])
    match chance.weighted(
        {"plain": 64, "four": 6, "tinted": 7, "dark": 6, "inverse": 3, "halves": 6, "dark four": 2, "any": 6}
    ):
        case "four":
            return [paper] * 4, four
        case "tinted":
            return [paper] * 4, [black, other, other, black]
        case "dark":
            warm = bright if chance.maybe(0.75) else mixed(other, WHITE, 0.3)
            return [dark] * 4, [pale, warm, warm, pale]
        case "inverse":
            return (four if chance.maybe(0.25) else [dark, *[mixed(red, BLACK, 0.25)] * 2, dark]), [pale] * 4
        case "halves":
            tint = mixed(other, WHITE, 0.15)
            papers = [dark, paper, paper, dark] if chance.maybe(0.5) else [paper, dark, dark, paper]
            return papers, [tint] * 4 if chance.maybe(0.5) else [tint if each == dark else other for each in papers]
        case "any":  # only the shapes tell
            ink = chance.choice([black, other])
            return [paper] * 4, [ink] * 4 if chance.maybe(0.4) else chance.sample([green, blue, other, red, black], 4)
        case "dark four":
            return [dark] * 4, [pale if ink == black else mixed(ink, WHITE, 0.3) for ink in four]
    return [paper] * 4, [black, red, red, black]


def _fattened(shape: Image.Image, reach: float) -> Image.Image:
    room = round(2 * reach * shape.height) + 1
    blurred = shape.crop((-room, -room, shape.width + room, shape.height + room)).filter(
        ImageFilter.GaussianBlur(room / 2)
    )
    fat = blurred.point(lambda level: min(255, max(0, 8 * (level - 50))))
    return fat.crop(fat.getbbox())


class Faces:
    """Lengths are shares of the card's width."""

    def __init__(self, chance: Chance, artwork: Artwork, size: Size) -> None:
        self._chance, self._artwork, self._size = chance, artwork, size
        self._papers, self._inks = _colours(chance)
        self._font, self._stroke = artwork.font(chance), chance.weighted({0: 6, 1: 1.5, 2: 1.5, 4: 0.6})
        self._stretch, self._suit_stretch = chance.scale(0.72, 1.2), chance.scale(0.82, 1.12)
        letters = chance.weighted({"AJQK": 95, "1JQK": 1, "1VDR": 1.5, "ABDK": 2.5})
        self._ranks = [letters[0], *"23456789", "T" if chance.maybe(0.01) else "10", *letters[1:]]
        self.suits = drawn_suits(chance) if chance.maybe(0.3) else artwork.suits(chance)
        if chance.maybe(0.25):
            self.suits = [_fattened(shape, reach) for reach in [chance.uniform(0.02, 0.06)] for shape in self.suits]

        self._index = chance.weighted({"apart": 32, "under": 36, "beside": 12, "rank": 14, "swapped": 3, "twice": 3})
        is_large = self._index != "under" and chance.maybe(0.65)
        self._rank = chance.uniform(0.2, 0.4) if is_large else chance.scale(0.1, 0.29)
        self._rank = max(self._rank, min(0.3, 6.5 / size[0]))
        self._suit = min(
            0.38, self._rank * (chance.uniform(0.6, 1.1) if self._index == "under" else chance.scale(0.6, 1.2))
        )
        self._left, self._top = chance.scale(0.02, 0.13), chance.scale(0.025, 0.14)
        self.index_depth = self._top + self._rank
        self._ten = self._rank * chance.uniform(0.8, 1.7)
        self._gap, self._is_centred = chance.uniform(0.015, 0.07), chance.maybe(0.6)
        self._has_second_suit = chance.maybe(0.3)
        self._is_turned_too = chance.maybe(0.15 if is_large else 0.85)
        sides = {
            "under": {"both": 12, "right": 5, "middle": 4},
            "beside": {"middle": 20, "right": 3},
            "rank": {"middle": 10},
        }
        self._sides = chance.weighted({"left": 80, **sides.get(self._index, {})})

        bodies = (
            {"suit": 7, "rank": 2, "pips": 1, "both": 0.6}
            if is_large
            else {"pips": 6, "suit": 3, "rank": 1, "both": 0.4}
        )
        self._body = chance.weighted(bodies | ({} if self._index == "rank" else {"none": 0.2}))
        if self._index == "rank" and self._body == "rank":
            self._body = "suit"
        self._large = chance.uniform(0.5, 0.88) if is_large else chance.uniform(0.28, 0.65)
        low = 1 - (self._large / 2 + chance.uniform(0.03, 0.2)) * size[0] / size[1]
        self._middle = chance.weighted({0.5: 8, 0.62: 1}), low if is_large and chance.maybe(0.85) else 0.5
        self._opacity = chance.uniform(0.12, 0.6) if self._index != "rank" and chance.maybe(0.1) else 1
        self._pip, self._field = chance.uniform(0.15, 0.3), (chance.uniform(0.25, 0.36), chance.uniform(0.15, 0.3))
        self._court = chance.weighted({"deck": 5, "emoji": 2, "letter": 1, "plain": 2.5})
        self._court_deck, self._is_low = chance.choice(artwork.decks), is_large
        self._court_margin, self._has_court_frame = chance.uniform(0.1, 0.24), chance.maybe(0.5)
        self._finish = chance.weighted({"flat": 82, "glossy": 12, "outlined": 3, "hollow": 3})
        self._is_jagged = (
            self._rank * size[0] >= 7 and self._opacity == 1 and chance.maybe(0.5 if size[0] < 45 else 0.06)
        )
        self._has_bare_aces = self._body == "pips" and chance.maybe(0.04)
        self._paper_seed = chance.random()
        self._paper = cache(self._paper_in)
        self._mark = cache(self._fitted_mark)

    def face(self, card: int) -> Image.Image:
        suit, rank = divmod(card, 13)
        face = self._paper(self._papers[suit]).copy()
        ink = Image.new("L", self._size)
        if rank or not self._has_bare_aces:
            self._draw_index(ink, rank, suit)
        if self._sides in ("right", "middle"):
            self._draw_index(model := Image.new("L", self._size), rank, 0)
            across = self._size[0] - sum((model.getbbox() or (0, 0, 0, 0))[::2])
            ink = ImageChops.offset(ink, across // 2 if self._sides == "middle" else across, 0)
        if self._is_turned_too:
            ink = ImageChops.lighter(ink, ink.rotate(180))
        if rank >= 10 and self._court in ("deck", "emoji"):
            self._draw_portrait(face, ink, suit)
        else:
            self._draw_body(ink, rank, suit)
        colour = self._inks[suit]
        if self._is_jagged:
            ink = ink.point(lambda level: 255 * (level > 100))
        if self._finish == "outlined":
            face.paste(mixed(colour, BLACK, 0.7), None, ImageChops.offset(ink, 1, 1))
        if self._finish == "glossy":
            face.paste(
                gradient(self._chance, self._size, mixed(colour, WHITE, 0.35), mixed(colour, BLACK, 0.3)), None, ink
            )
        else:
            face.paste(colour, None, ink)
        return face

    def _paper_in(self, colour: Colour) -> Image.Image:
        chance, width = Chance(self._paper_seed), self._size[0]
        shade = mixed(colour, chance.colour(saturation=(0, 0.5), value=(0.2, 0.7)), chance.uniform(0.05, 0.4))
        paper = (
            gradient(chance, self._size, colour, shade) if chance.maybe(0.3) else Image.new("RGB", self._size, colour)
        )
        if chance.maybe(0.08):
            paper.paste(shade, None, pattern(chance, self._artwork, self._size, width * chance.scale(0.03, 0.2)))
        if chance.maybe(0.22):
            frame = rounded(self._size, width * 0.05, width * chance.scale(0.025, 0.24), chance.scale(0.5, 2.5))
            paper.paste(shade if chance.maybe(0.6) else chance.colour(), None, frame)
        if chance.maybe(0.05):
            paper.paste(shade, (0, round(width * (self._rank + 2 * self._top)), *self._size))
        return paper

    def _fitted_mark(self, rank: int | None, suit: int, height: float) -> Image.Image:
        """A rank's letters or, without one, a suit's shape."""
        width = self._size[0]
        if rank is None:
            shape = self.suits[suit]
            if self._finish == "hollow" and suit in (1, 2) and height > 0.15:
                padded = shape.crop((-4, -4, shape.width + 4, shape.height + 4))
                shape = ImageChops.subtract(padded, faded(padded.filter(ImageFilter.MinFilter(9)), 0.7))
            return fitted(shape, height * width, 0.92 * width, self._suit_stretch)
        letters = glyph(self._font, self._ranks[rank], self._stroke)
        tall = letters.height / glyph(self._font, "K", self._stroke).height
        widest = min(self._ten * height / self._rank, 0.85 if height > self._rank else 0.5)
        return fitted(letters, height * width * tall, width * (widest if rank == 9 else 0.8), self._stretch)

    def _draw_index(self, ink: Image.Image, rank: int, suit: int) -> None:
        width = self._size[0]
        letters, shape = self._mark(rank, 0, self._rank), self._mark(None, suit, self._suit)
        left, top, gap = self._left * width, self._top * width, self._gap * width
        # The same for every suit, or the place of a rank would give a covered suit away.
        widest = max(self._mark(None, each, self._suit).width for each in range(4))
        column = max(letters.width, self._mark(7, 0, self._rank).width, widest) if self._is_centred else letters.width
        x, level = left + column / 2, top + self._rank * width / 2
        under = top + self._rank * width + gap + shape.height / 2
        rank_at, suit_at = [x], []
        match self._index:
            case "under":
                rank_at += [width - x] if self._sides == "both" else []
                suit_at = [(each, under) for each in rank_at]
                suit_at += [(width - x, level)] if self._sides == "left" and self._has_second_suit else []
            case "apart":
                suit_at = [(width - left - shape.width / 2, level)]
                if self._has_second_suit:
                    small = self._mark(None, suit, self._suit * 0.7)
                    stamp(ink, small, x, under - self._suit * width * 0.15, 255)
            case "beside":
                suit_at = [(x + letters.width / 2 + gap + shape.width / 2, level)]
            case "swapped":
                rank_at, suit_at = [width - x], [(left + shape.width / 2, level)]
            case "twice":
                small, tiny = self._mark(rank, 0, self._rank * 0.5), self._mark(None, suit, self._rank * 0.5)
                stamp(ink, tiny, width - left - tiny.width / 2, top + tiny.height / 2, 255)
                stamp(ink, small, width - left - tiny.width - 1 - small.width / 2, top + small.height / 2, 255)
        for each in rank_at:
            stamp(ink, letters, each, top + letters.height / 2, 255)
        for place in suit_at:
            stamp(ink, shape, *place, 255)

    def _draw_body(self, ink: Image.Image, rank: int, suit: int) -> None:
        (width, height), body = self._size, self._body
        if rank >= 10 and self._court == "letter":
            body = "both" if self._index == "rank" else "rank"
        x, y = self._middle[0] * width, self._middle[1] * height
        if body == "pips" and 0 < rank < 10:
            (across, down), pip = self._field, self._mark(None, suit, self._pip * (0.8 if self._is_low else 1))
            first = max(down, (self._top + self._rank + self._pip / 2) * width / height) if self._is_low else down
            for right, low in (*product((0, 1), _SIDE_PIPS[rank]), *product([0.5], _MIDDLE_PIPS[rank])):
                place = width * (across + right * (1 - 2 * across)), height * (first + low * (1 - down - first))
                stamp(ink, pip.rotate(180) if low > 0.5 and self._is_turned_too else pip, *place, 255)
        elif body == "both":
            stamp(ink, self._mark(rank, 0, self._large * 0.5), x, y - self._large * width * 0.27, 255)
            stamp(ink, self._mark(None, suit, self._large * 0.5), x, y + self._large * width * 0.29, 255)
        elif body != "none":
            mark = self._mark(rank, 0, self._large * 0.8) if body == "rank" else self._mark(None, suit, self._large)
            stamp(ink, faded(mark, self._opacity), x, y, 255)

    def _draw_portrait(self, face: Image.Image, ink: Image.Image, suit: int) -> None:
        """Any figure goes on any card, so that only the letter and the shape tell what it is."""
        chance, (width, height) = self._chance, self._size
        margin = round(width * (0.04 if self._is_low else self._court_margin))
        top = round(width * (self._top + self._rank + 0.03)) if self._is_low else margin
        size = width - 2 * margin, height - top - margin
        if self._court == "emoji":
            figure = fitted(self._artwork.emoji(chance, is_person=True), min(size), size[0])
        else:
            source = card_of_deck(self._court_deck, 13 * chance.randrange(4) + chance.randint(10, 12))
            # Below the top of the card, where the figure's own pip would name another suit.
            box = 0.22 * source.width, 0.27 * source.height, 0.78 * source.width, 0.73 * source.height
            figure = source.resize(size, SMOOTH, box)
        stamp(face, figure, width / 2, top + size[1] / 2)
        if self._has_court_frame and not self._is_low:
            face.paste(self._inks[0], None, rounded(self._size, 0, margin, 1))
        if self._index == "rank" or (not self._is_low and self._has_court_frame):
            pip = self._mark(None, suit, self._pip)
            x = width - margin - pip.width * 0.6 if self._index == "rank" else margin + pip.width * 0.75
            y = margin + pip.height * 0.6
            stamp(face, Image.new("L", (pip.width + 2, pip.height + 2), 255), x, y, self._papers[suit])
            stamp(ink, pip, x, y, 255)
        face.paste(
            self._papers[suit], None, ink.filter(ImageFilter.BoxBlur(2)).point(lambda level: min(255, 6 * level))
        )

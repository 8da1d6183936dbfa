"""A whole deck at one size: its faces, its back, and what marks an empty place."""

from functools import cache

from PIL import Image, ImageChops, ImageEnhance, ImageFilter

from .artwork import BACK, Artwork, card_of_deck, glyph
from .brushes import SMOOTH, contrasting, faded, fitted, gradient, ornament, pattern, rounded, stamp, tiled
from .chance import BLACK, WHITE, Chance, Colour, mixed
from .faces import Faces


class Deck:
    def __init__(self, chance: Chance, artwork: Artwork, width: int, theme: Colour | None) -> None:
        """With a `theme`, it is flat, and its backs are of that colour."""
        self._chance, self._artwork = chance, artwork
        self.size = width, round(width * chance.triangular(1.1, 1.68, 1.43))
        self._radius = width * (0 if chance.maybe(0.08) else chance.scale(0.03, 0.17))
        self._shape = rounded(self.size, self._radius)
        self._printed = chance.choice(artwork.decks) if not theme and chance.maybe(0.27) else None
        self._zoom = chance.choice([2, 3]) if width >= 70 and chance.maybe(0.12) else 1  # pixel art
        self._faces = Faces(chance, artwork, (width // self._zoom, self.size[1] // self._zoom))
        self.index_depth = chance.uniform(0.18, 0.28) if self._printed else self._faces.index_depth
        self._saturation = chance.uniform(0.7, 1.3)

        edge = chance.weighted({BLACK: 3, chance.grey(60, 215): 4, chance.colour(): 0.8, None: 2.5})
        self._edge = edge and (edge, rounded(self.size, self._radius, 0, max(0.7, width * chance.scale(0.006, 0.035))))
        self._edge, self.shadow = None if theme else self._edge, None
        if chance.maybe(0.4 if self._edge else 0.8):
            self.shadow = self._shadow(
                chance.uniform(0.2, 0.5 if theme else 0.8), max(0.7, width * chance.scale(0.008, 0.05))
            )
            self.shadow_shift = round(width * chance.choice([0, 0, 0.015])), round(width * chance.uniform(-0.01, 0.025))
        self._has_margin = False
        self.back = self._cut(Image.new("RGB", self.size, theme) if theme else self._back())
        if not (self._edge or self.shadow or self._has_margin):  # something must part one back from the next
            self.back.paste(chance.grey(), None, rounded(self.size, self._radius, 0, 1))
        self.least_step = self._least_step()
        self.face = cache(self._face)
        self._place = self._empty_place()
        self._sign = chance.weighted({"none": 4, "ace": 3, "suit": 3, "faint card": 1, "white card": 0.5, "icon": 0.5})
        self._sign_font, self._sign_size = artwork.font(chance), chance.uniform(0.2, 0.75)
        self._sign_colour = chance.choice([WHITE, BLACK, chance.grey(), None])
        self._sign_opacity = chance.uniform(0.12, 0.6) if chance.maybe(0.75) else 1

    def empty(self, kind: str, suit: int) -> Image.Image:
        """What an empty foundation, stock or column shows."""
        chance, place, (width, height) = self._chance, self._place.copy(), self.size
        if kind == "stock":
            sign = self._artwork.icon(
                chance, "refresh", "reload", "checkbox-blank-circle-outline", "close", "block-helper", "sync", "undo"
            )
        elif kind != "foundation":
            if self._sign != "ace" or self._sign_size < 0.55:
                return place
            sign = glyph(self._sign_font, "K")
        elif self._sign == "none":
            return place
        elif self._sign == "faint card":
            place = self.face(13 * suit).copy()
            place.putalpha(faded(self._shape, 0.08 + self._sign_size * 0.4))
            return place
        elif self._sign == "icon":
            sign = self._artwork.icon(chance)
        else:
            sign = glyph(self._sign_font, "A") if self._sign == "ace" else self._faces.suits[suit]
        colour, opacity = self._sign_colour or (BLACK, (220, 0, 0), (220, 0, 0), BLACK)[suit], self._sign_opacity
        if self._sign == "white card" and kind == "foundation":
            place, colour, opacity = self._cut(Image.new("RGB", self.size, WHITE)), (220 * (suit in (1, 2)), 0, 0), 1
        layer = Image.new("RGBA", self.size, (*colour, 0))
        stamp(
            mask := Image.new("L", self.size), fitted(sign, width * self._sign_size, width), width / 2, height / 2, 255
        )
        layer.putalpha(faded(mask, opacity))
        return Image.alpha_composite(place, layer)

    def _least_step(self) -> int:
        """How many pixels of a back must show for it to be told from the next."""
        rows = (
            self.back.convert("L")
            .crop((self.size[0] // 4, 0, self.size[0] * 3 // 4, 12))
            .resize((1, 12), SMOOTH)
            .tobytes()
        )
        needed = 20 if self.shadow else 40
        return next((depth for depth in range(2, 12) if max(rows[:depth]) - min(rows[:depth]) > needed), 7)

    def _face(self, card: int) -> Image.Image:
        if self._printed:
            face = self._on_paper(card_of_deck(self._printed, card))
            return self._cut(ImageEnhance.Color(face).enhance(self._saturation))
        face = self._faces.face(card)
        return self._cut(face.resize(self.size, Image.Resampling.NEAREST))

    def _on_paper(self, printed: Image.Image) -> Image.Image:
        paper, printed = Image.new("RGB", self.size, WHITE), printed.resize(self.size, Image.Resampling.HAMMING)
        paper.paste(printed, None, printed)
        return paper

    def _cut(self, picture: Image.Image) -> Image.Image:
        if self._edge:
            picture.paste(self._edge[0], None, self._edge[1])
        picture.putalpha(self._shape)
        return picture

    def _shadow(self, opacity: float, blur: float) -> Image.Image:
        reach = round(2.5 * blur) + 1
        shadow = self._shape.crop((-reach, -reach, self.size[0] + reach, self.size[1] + reach))
        return faded(shadow.filter(ImageFilter.GaussianBlur(blur)), opacity)

    def _back(self) -> Image.Image:
        chance, artwork, size = self._chance, self._artwork, self.size
        if chance.maybe(0.2):
            back = self._on_paper(card_of_deck(chance.choice(artwork.decks), BACK))
            return Image.merge("RGB", chance.sample(back.split(), 3)) if chance.maybe(0.6) else back
        hue = chance.weighted({(0.55, 0.68): 4, (-0.04, 0.02): 2, (0, 1): 4})
        colour = chance.colour(hue, (0.5, 1) if chance.maybe(0.75) else (0, 0.5), (0.25, 0.95))
        other = chance.choice(
            [WHITE, contrasting(chance, colour, 0.1, 0.7), mixed(colour, BLACK, 0.5), chance.colour()]
        )
        back = Image.new("RGB", size, colour)
        match chance.weighted({"flat": 2, "shaded": 2, "pattern": 5, "ornament": 3, "photograph": 1.5}):
            case "shaded":
                back = gradient(chance, size, colour, mixed(colour, other, 0.6))
            case "pattern":
                back.paste(other, None, pattern(chance, artwork, size, size[0] * chance.scale(0.035, 0.22)))
            case "ornament":
                back.paste(WHITE if chance.maybe(0.7) else other, None, ornament(chance, size))
            case "photograph":
                back = artwork.photograph(chance, size)
        if chance.maybe(0.35):
            emblem = chance.choice([artwork.emoji(chance), artwork.icon(chance), chance.choice(self._faces.suits)])
            stamp(back, fitted(emblem, size[0] * chance.uniform(0.3, 0.8)), size[0] / 2, size[1] / 2, other)
        if chance.maybe(0.06):
            word = glyph(artwork.font(chance), chance.choice(["Solitaire", "SOL", "24", "AK"]))
            stamp(back, fitted(word, size[0] * 0.3, size[0] * 0.7), size[0] / 2, size[1] / 2, other)
        inset = 0.0
        for share, paint in (
            (0.55, WHITE if chance.maybe(0.75) else colour),
            (0.35, colour),
            (0.4, other),
            (0.2, colour),
            (0.1, BLACK),
        ):
            if chance.maybe(share):
                line = max(1, size[0] * chance.scale(0.012, 0.16 if inset == 0 else 0.04))
                self._has_margin |= paint == WHITE and line > 2
                back.paste(paint, None, rounded(size, max(0, self._radius - inset), inset, line))
                inset += line
        return back

    def _empty_place(self) -> Image.Image:
        chance, width = self._chance, self.size[0]
        colour: Colour = chance.weighted({WHITE: 4, BLACK: 4, chance.colour(): 1.5})
        fill = faded(self._shape, chance.weighted({0: 4, chance.uniform(0.06, 0.4): 6, 1: 0.25}))
        line = rounded(self.size, self._radius, 0, max(0.8, width * chance.scale(0.008, 0.05)))
        if chance.maybe(0.15):
            checks = Image.frombytes("L", (2, 2), b"\0\xff\xff\0").resize((width // 6 + 2,) * 2, SMOOTH)
            line = ImageChops.multiply(line, tiled(checks, self.size))
        place = Image.new("RGBA", self.size, colour)
        if chance.maybe(0.3):
            place.paste(chance.choice([BLACK, WHITE]), None, line)
        has_line = chance.maybe(0.6) or not fill.getbbox()
        place.putalpha(ImageChops.lighter(fill, faded(line, chance.uniform(0.25, 1.3))) if has_line else fill)
        return place

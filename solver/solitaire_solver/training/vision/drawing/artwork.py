"""The fetched decks, fonts and photographs, ready to draw with."""

import re
from functools import cache
from pathlib import Path

from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

from .chance import Chance

# A deck is a sheet: a row for each suit in the order of the pack, and the back third in a fifth row.
CARD_WIDTH, SHEET_COLUMNS, SHEET_ROWS = 160, 13, 5
BACK = 4 * SHEET_COLUMNS + 2
FONT_SIZE = 96

HELD_OUT_DECKS = {"kde-penguins", "gnome-plastic", "gnome-tango", "gnome-lattmann", "gnome-berlin"}
HELD_OUT_FONTS = {"cabin", "clear-sans", "crosextra-caladea", "karla", "manrope", "paratype", "sora", "vlgothic"}
_OTHER_SUITS = {"gnome-swiss-xvii", "kde-future", "kde-german"}
_WRONG_SUITS = "FreeSerifBold"  # its club and spade are exchanged
_NOT_LETTERS = re.compile(
    "awesome|icon|emoji|symbol|ding|marlett|d050000l|initials|size|integrals|variants|nonuni"
    "|keyboard|linbiolinum_k|linlibertine_i|arrows|hair|thin"
)
_EMOJI_PEOPLE = "🤴👸👑🧙🧝🤵👰💂🧛🦸🧑👩👨🎅🤶🦁🐱🐶🦊🐼🃏🎭🧔👳🧜🧚👲🥷🐴🏰"
_EMOJI_THINGS = "🌸🌴🐟🐠🦋🌙⭐🔥💎🏆🎁⏰⚙💡🎲🍀🌹🐚🤖🌊🍁🔔💰🎯"


class Artwork:
    """Either what is trained on, or what is held out to measure on."""

    def __init__(self, folder: Path, held_out: bool = False) -> None:
        packages = folder / "packages"
        decks = (path for path in sorted(folder.glob("decks/*.png")) if path.stem not in _OTHER_SUITS)
        self.decks = [path for path in decks if (path.stem in HELD_OUT_DECKS) == held_out]
        fonts = {
            package.name.removeprefix("fonts-"): sorted(path for path in package.rglob("*.[ot]tf") if path.is_file())
            for package in sorted(packages.glob("fonts-*"))
        }
        self._icons = next(path for path in fonts["materialdesignicons-webfont"])
        self._emoji = fonts["noto-color-emoji"][0]
        self._symbols = [*fonts["opensymbol"], *fonts["symbola"]]
        letters = (
            [path for path in paths if not _NOT_LETTERS.search(path.name.lower())]
            for name, paths in fonts.items()
            if (name in HELD_OUT_FONTS) == held_out
        )
        self._families = [family for family in letters if family]
        self._photographs = sorted(packages.glob("mate-backgrounds/**/*.jpg"))

    def font(self, chance: Chance) -> Path:
        """Mostly upright and heavy, as on cards."""
        while True:
            font = chance.choice(chance.choice(self._families))
            name = font.name.lower()
            unusual = any(word in name for word in ("ital", "obli", "light"))
            heavy = any(word in name for word in ("bold", "black", "heavy", "medium"))
            if chance.maybe(0.06 if unusual else 1 if heavy else 0.6) and _characters(font) >= set("0123456789AJQK"):
                return font

    def suits(self, chance: Chance) -> list[Image.Image]:
        """The four shapes, as some font or deck has them."""
        if chance.maybe(0.3):
            return _suits_of_deck(chance.choice(self.decks)) or self.suits(chance)
        while True:
            font = chance.choice(chance.choice([*self._families, self._symbols, self._symbols]))
            if _characters(font) >= set("♣♦♥♠") and font.stem != _WRONG_SUITS:
                return [glyph(font, suit) for suit in "♣♦♥♠"]

    def icon(self, chance: Chance, *names: str) -> Image.Image:
        icons = _icon_names(self._icons)
        return glyph(self._icons, icons[chance.choice(names or list(icons))])

    def emoji(self, chance: Chance, is_person: bool = False) -> Image.Image:
        return _emoji(self._emoji, chance.choice(_EMOJI_PEOPLE if is_person else _EMOJI_PEOPLE + _EMOJI_THINGS))

    def photograph(self, chance: Chance, size: tuple[int, int]) -> Image.Image:
        whole = _photograph(chance.choice(self._photographs))
        zoom = min(whole.width / size[0], whole.height / size[1]) * chance.uniform(0.3, 0.99)
        width, height = size[0] * zoom, size[1] * zoom
        x, y = chance.uniform(0, whole.width - width), chance.uniform(0, whole.height - height)
        return whole.resize(size, Image.Resampling.BILINEAR, (x, y, x + width, y + height))


@cache
def card_of_deck(deck: Path, index: int) -> Image.Image:
    sheet = _sheet(deck)
    (row, column), height = divmod(index, SHEET_COLUMNS), sheet.height / SHEET_ROWS
    card = sheet.crop((column * CARD_WIDTH, round(row * height), (column + 1) * CARD_WIDTH, round((row + 1) * height)))
    return card.crop(card.getchannel("A").point(lambda alpha: alpha > 128 and 255).getbbox())


@cache
def glyph(font: Path, text: str, stroke: int = 0) -> Image.Image:
    """A mask, cut to the ink."""
    mask = Image.new("L", (FONT_SIZE * (len(text) + 1), 2 * FONT_SIZE))
    ImageDraw.Draw(mask).text((FONT_SIZE // 3, FONT_SIZE * 1.4), text, 255, _font(font), "ls", stroke_width=stroke)
    return mask.crop(mask.getbbox())


@cache
def _font(path: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, FONT_SIZE, layout_engine=ImageFont.Layout.BASIC)


@cache
def _sheet(deck: Path) -> Image.Image:
    return Image.open(deck).convert("RGBA")


@cache
def _suits_of_deck(deck: Path) -> list[Image.Image]:
    """The middle pips of its threes, if they stand alone on plain paper."""
    shapes = []
    for suit in range(4):
        card = card_of_deck(deck, 13 * suit + 2)
        middle = card.crop((card.width * 0.3, card.height * 0.36, card.width * 0.7, card.height * 0.64))
        ink = middle.getchannel("B").point(lambda level: min(255, max(0, (215 - level) * 3)))
        box = ink.getbbox()
        if not box or not ink.histogram()[255] or min(box[:2]) == 0 or box[2] == ink.width or box[3] == ink.height:
            return []
        shapes.append(ink.crop(box))
    return shapes


@cache
def _characters(font: Path) -> set[str]:
    """None, if the font is made of bitmaps."""
    tables = TTFont(font, lazy=True)
    return set() if "EBDT" in tables else {chr(code) for code in tables.getBestCmap() or () if code < 0x2700}


@cache
def _icon_names(font: Path) -> dict[str, str]:
    return {name: chr(code) for code, name in TTFont(font, lazy=True).getBestCmap().items() if code > 0xE000}


@cache
def _emoji(font: Path, character: str) -> Image.Image:
    picture = Image.new("RGBA", (140, 140))
    ImageDraw.Draw(picture).text((0, 0), character, font=ImageFont.truetype(font, 109), embedded_color=True)
    return picture.crop(picture.getbbox())


@cache
def _photograph(path: Path) -> Image.Image:
    picture = Image.open(path)
    picture.thumbnail((900, 900))
    return picture.convert("RGB")

"""Screenshots are read, and what cannot be is refused with its cause."""

import io
import struct
import zlib
from dataclasses import replace
from types import SimpleNamespace

import pytest
from PIL import Image, ImageDraw, ImageFilter

from solitaire_solver import InputError, scan
from solitaire_solver.games.cards import UNKNOWN, twin_of
from tests.support.screenshots import DARK, FOUR_COLOURS, encoded, game_under_way, on_a_desktop, screenshot

TABLE = game_under_way(5).view


def scanned(picture, format="PNG", **options):
    return scan(io.BytesIO(encoded(picture, format, **options)))


def piles_of(table):
    return table.columns, table.hidden, table.foundations, table.waste[-1:]


def table_with(**piles):
    return SimpleNamespace(
        **{name: getattr(TABLE, name) for name in ("columns", "foundations", "waste", "stock")} | piles
    )


@pytest.mark.parametrize("seed", range(1, 7))
def test_a_game_is_read_at_any_stage(seed):
    table = game_under_way(seed, moves=24 * (seed - 1)).view
    found = scanned(screenshot(table))
    assert (piles_of(found), found.likely) == (piles_of(table), {})
    assert found.unseen + len(found.waste) == len(table.stock) + len(table.waste)
    assert found.left_to_draw in (len(table.stock), None if table.waste and table.stock else -1)


@pytest.mark.parametrize(
    "looks",
    [{"deck": DARK}, {"deck": FOUR_COLOURS}, {"is_stock_right": True}, {"is_mirrored": True}, {"screen": (1900, 860)}],
    ids=str,
)
def test_any_deck_and_either_hand(looks):
    found = scanned(screenshot(TABLE, **looks))
    assert (piles_of(found), found.is_mirrored) == (piles_of(TABLE), "is_mirrored" in looks)


def test_a_window_on_a_cluttered_desktop():
    assert piles_of(scanned(on_a_desktop(screenshot(TABLE, screen=(900, 860))))) == piles_of(TABLE)


def test_each_format_and_what_a_chat_app_does_to_it():
    picture, turned = screenshot(TABLE), Image.Exif()
    turned[0x0112] = 6
    for found in (
        scanned(picture.resize((444, 888), Image.Resampling.LANCZOS), "JPEG", quality=60),
        scanned(picture, "WEBP"),
        scanned(picture.quantize(64)),
        scanned(picture.convert("CMYK"), "JPEG"),
        scanned(picture.rotate(90, expand=True), "JPEG", exif=turned),
    ):
        assert piles_of(found) == piles_of(TABLE)


def test_the_waste_has_the_cards_that_show():
    found = scanned(screenshot(TABLE, shows_covered_suits=False))
    assert len(found.waste) > 1
    assert found.waste == TABLE.waste[-len(found.waste) :]


def test_a_covered_suit_is_unsure_unless_its_twin_shows():
    found = scanned(screenshot(TABLE, shows_covered_suits=False))
    tops = {*(column[-1] for column in TABLE.columns), *TABLE.piles.foundation_cards(), found.waste[-1]}
    covered = {card for column in found.columns for card in column[:-1] if card != UNKNOWN}
    assert {card for card in covered if twin_of(card) not in tops} == set(found.unsure) != set()
    assert found.likely == {}  # so nothing is asked yet


def test_a_card_that_is_blotted_out_is_never_guessed_in_silence():
    picture = screenshot(TABLE)
    box = 429, 300, 519, 426  # column 5's lower cards
    ImageDraw.Draw(picture).rectangle((331, 304, 409, 420), "white")  # the only face-up card of column 4
    picture.paste(picture.crop(box).filter(ImageFilter.GaussianBlur(9)), box)
    found = scanned(picture)
    for number, (read, real) in enumerate(zip(found.columns, TABLE.columns, strict=True), 1):
        assert f"t{number}" in found.unsure or set(read) - set(real) <= set(found.unsure)
    assert "t4" in found.likely


def test_a_column_that_runs_out_of_the_picture_is_unsure():
    found = scanned(screenshot(TABLE).crop((0, 0, 740, 480)))
    assert ("t7" in found.unsure, found.columns[:3]) == (True, TABLE.columns[:3])


def test_a_card_that_is_not_yet_turned_up():
    found = scanned(screenshot(table_with(columns=(*TABLE.columns[:5], (UNKNOWN,) * 4, TABLE.columns[6]))))
    assert (found.columns[5], found.hidden[5]) == ((UNKNOWN,) * 4, 4)
    with pytest.raises(InputError, match="the last card of column 6 is face down"):
        found.as_deal()


def png_header(width, height):
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n\0\0\0\r" + header + struct.pack(">I", zlib.crc32(header)) + b"\0\0\0\0IDAT"


YUKON = tuple(
    (*[UNKNOWN] * n, *(rank + suit for rank, suit in zip(ranks, "CDHSC", strict=True)))
    for n, ranks in enumerate(["2J5K8", "9A7Q3", "46T2J", "KT36A", "58Q47", "Q394T", "7K896"])
)
FREECELL = tuple(column[-5:] for column in (*YUKON, ("AH", "2D", "JS", "5S", "JH")))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: encoded(Image.new("RGB", (800, 600), "green")), "no game of solitaire"),
        (lambda: encoded(on_a_desktop(Image.new("RGB", (9, 9)))), "no game of solitaire"),
        (lambda: encoded(screenshot(table_with(columns=FREECELL), screen=(900, 900))), "it has 8 columns"),
        (lambda: encoded(screenshot(table_with(columns=YUKON))), "does not look like Klondike"),
        (lambda: encoded(screenshot(TABLE).crop((0, 0, 520, 900))), "only a part of the table: not all 7 columns"),
        (lambda: encoded(screenshot(TABLE).crop((0, 250, 740, 900))), "only a part of the table: neither the stock"),
        (lambda: encoded(screenshot(TABLE).resize((148, 296), Image.Resampling.LANCZOS)), "pixels wide, and need"),
        (lambda: encoded(Image.new("RGB", (4000, 1))), "cannot hold a table"),
        (lambda: png_header(8000, 8000), "8,000 by 8,000 pixels, and the limit is 40 million"),
        (lambda: png_header(60_000, 60_000), "the limit is 40 million pixels"),
        (lambda: png_header(800, 800) + bytes(50_000_000), "too many bytes"),
        (lambda: encoded(screenshot(TABLE))[:9000], "the picture is damaged"),
        (lambda: encoded(screenshot(TABLE), "GIF"), "no PNG, JPEG or WebP"),
        (lambda: b"", "no PNG, JPEG or WebP"),
    ],
)
def test_refusals(make, cause):
    with pytest.raises(InputError, match=cause):
        scan(io.BytesIO(make()))


def test_what_no_picture_shows_is_unsure_until_it_is_given():
    found = scanned(screenshot(TABLE))
    assert found.as_deal().unsure == ("stock", "draw")
    assert found.as_deal(replace(TABLE.rules, passes=3), left_to_draw=2).unsure == ("pass",)
    assert len(found.as_deal(TABLE.rules, left_to_draw=2).stock) == 2
    with pytest.raises(InputError, match="cards left to draw, not 24"):
        found.as_deal(left_to_draw=24)

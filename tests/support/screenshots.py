"""Screenshots of a game, drawn more plainly than those that the networks learn from, and by other code."""

import io
from functools import cache
from pathlib import Path
from random import Random

import matplotlib
from PIL import Image, ImageDraw, ImageFont

from solitaire_solver import Game, Rules, numbered_deal
from solitaire_solver.games.cards import SYMBOL, UNKNOWN

WIDTH, HEIGHT, PITCH = 90, 126, 102
LIGHT = "white", {"C": "black", "D": "#d00", "H": "#d00", "S": "black"}
DARK = "#22252b", {"C": "#eee", "D": "#f66", "H": "#f66", "S": "#eee"}
FOUR_COLOURS = "white", {"C": "#080", "D": "#04d", "H": "#d00", "S": "black"}


def game_under_way(seed, moves=45, draw=3):
    """Played at random, but with no card taken back down."""
    game, random = Game(numbered_deal(seed, rules=Rules(draw=draw))), Random(seed)
    for _ in range(moves):
        game.play(random.choice([move for move in game.legal_moves() if " f " not in move]))
    return game


@cache
def font(size):
    return ImageFont.truetype(Path(matplotlib.get_data_path(), "fonts/ttf/DejaVuSans-Bold.ttf"), size)


def draw_card(pen, x, y, card, deck, shows_covered_suits):
    box = x, y, x + WIDTH, y + HEIGHT
    if card == UNKNOWN:
        pen.rounded_rectangle(box, 8, "white", "#333")
        pen.rounded_rectangle((x + 4, y + 4, x + WIDTH - 4, y + HEIGHT - 4), 5, "#2553b8")
        return
    ink, suit = deck[1][card[1]], SYMBOL[card[1]]
    pen.rounded_rectangle(box, 8, deck[0], "#777")
    pen.text((x + 6, y + 2), card[0].replace("T", "10"), ink, font(28))
    pen.text((x + 55, y - 3) if shows_covered_suits else (x + 4, y + 31), suit, ink, font(35))
    pen.text((x + WIDTH / 2, y + 88), suit, ink, font(64), "mm")


def screenshot(
    table, *, deck=LIGHT, is_stock_right=False, is_mirrored=False, shows_covered_suits=True, screen=(740, 1480)
):
    """`table` is a Deal as its player sees it, or anything with such piles."""
    picture = Image.new("RGB", screen, "#1b7a43")
    pen, left, top = ImageDraw.Draw(picture), (screen[0] - len(table.columns) * PITCH + 12) // 2, 110
    pen.rectangle((0, 0, screen[0], 70), "#0c3d21")
    pen.text((30, 20), "Score 120      Time 2:47      Moves 38", "white", font(24))

    def pile(x, y, cards, step=(0, 0)):
        pen.rounded_rectangle((x, y, x + WIDTH, y + HEIGHT), 8, None, "#7fc79d", 2)
        for card in cards:
            draw_card(pen, x, y, card, deck, shows_covered_suits)
            x, y = x + step[0], y + (14 if card == UNKNOWN and step[1] else step[1])

    stock, waste, first = (6, 4.3, 0) if is_stock_right else (0, 1, 3)
    pile(left + stock * PITCH, top, [UNKNOWN] * bool(table.stock))
    pile(left + waste * PITCH, top, [card for card in table.waste[-3:] if card != UNKNOWN], (34, 0))
    for index in range(4):
        pile(left + (first + index) * PITCH, top, table.foundations[index : index + 1])
    for index, cards in enumerate(table.columns[:: -1 if is_mirrored else 1]):
        pile(left + index * PITCH, top + HEIGHT + 36, cards, (0, 35))
    return picture


def on_a_desktop(window):
    picture = Image.linear_gradient("L").resize((2560, 1440)).convert("RGB")
    pen = ImageDraw.Draw(picture)
    pen.rectangle((60, 80, 1200, 1100), "white", "black")
    for line in range(24):
        pen.text((90, 110 + 40 * line), "A letter with 7 words, and K or Q in it.", "black", font(22))
    picture.paste(window, (1300, 240))
    return picture


def encoded(picture, format="PNG", **options):
    picture.save(file := io.BytesIO(), format, **options)
    return file.getvalue()

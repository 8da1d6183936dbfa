"""A position as lines of text, and as a picture."""

from collections.abc import Collection

from ..cards import SUIT, SYMBOL, Card, listed, pretty
from ..pictures import PITCH, ROW, Picture, Spot
from .position import Position

FACE_DOWN_STEP, FACE_UP_STEP = 0.27, 0.34


def board(position: Position, marked: Collection[Card]) -> list[str]:
    """Face-down cards stand in brackets."""
    lines = [f"Stock:       {listed(position.stock, marked)}"]
    if not position.is_fresh():
        lines.append(f"Waste:       {listed(position.waste, marked)}")
        lines.append(f"Foundations: {listed(position.foundation_tops())}")
    rows = [[f"{number:3}    " for number in range(1, len(position.columns) + 1)]]
    for row in range(max(map(len, position.columns))):
        rows.append([])
        for column, hidden in zip(position.columns, position.face_down, strict=True):
            card = pretty(column[row]) if row < len(column) else ""
            star = "*" if card and column[row] in marked else ""
            rows[-1].append(f"{f'[{card}]' if row < hidden else f'{card} ':>5}{star:2}")
    return [*lines, "", *("".join(cells).rstrip() for cells in rows)]


def picture(position: Position) -> Picture:
    places = [(0.0, 0.0, ""), *(((3 + suit) * PITCH, 0.0, symbol) for suit, symbol in enumerate(SYMBOL.values()))]
    places += [(column * PITCH, ROW, "") for column in range(len(position.columns))]
    cards = [(card, Spot(0, 0, layer, False)) for layer, card in enumerate(position.stock[::-1])]
    fanned = max(0, len(position.waste) - 3)
    cards += [(card, Spot(PITCH + 0.4 * max(0, n - fanned), 0, n, True)) for n, card in enumerate(position.waste)]
    cards += [(card, Spot((3 + SUIT[card]) * PITCH, 0, n, True)) for n, card in enumerate(position.foundation_cards())]
    for number, (column, hidden) in enumerate(zip(position.columns, position.face_down, strict=True)):
        for row, card in enumerate(column):
            y = ROW + FACE_DOWN_STEP * min(row, hidden) + FACE_UP_STEP * max(0, row - hidden)
            cards.append((card, Spot(number * PITCH, y, row, row >= hidden)))
    return Picture(places, cards)

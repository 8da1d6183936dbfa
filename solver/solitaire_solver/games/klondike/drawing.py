"""Draws a position as lines of text, and lays it out for a picture."""

from collections.abc import Callable, Collection

from ..cards import RANK, SUIT, SYMBOL, UNKNOWN, Card, listed, pretty
from ..layout import PITCH, ROW, STOCK, CardSpot, PilePlace, TableLayout
from .position import FRESH_SIZES, Position

FACE_DOWN_STEP, FACE_UP_STEP, FAN_STEP = 0.25, 0.42, 0.5
LONGEST_COLUMN = 5.1  # in card widths, to its last card; a longer column is squeezed


def board(position: Position, marked: Collection[Card]) -> list[str]:
    """Draws every card as lines of text, with the face-down ones in brackets."""
    lines = [f"Stock:       {listed(position.stock, marked)}"]
    if len(position.stock) > 1 and set(position.stock) != {UNKNOWN}:
        first = "the leftmost" if position.stock[0] == UNKNOWN else f"the {pretty(position.stock[0])}"
        lines.append(f"             ({first} is drawn first)")
    if not position.is_fresh():
        lines.append(f"Waste:       {listed(position.waste, marked)}")
        lines.append(f"Foundations: {listed(position.foundation_tops())}")
    return [*lines, "", *_columns(position, lambda card: f"[{pretty(card)}]", marked)]


def table(position: Position) -> list[str]:
    fan = ("... " if len(position.waste) > 3 else "") + listed(position.waste[-3:])
    piles = f"Stock: {len(position.stock)}", f"Waste: {fan}"
    top = "    ".join([*piles, f"Foundations: {listed(position.foundation_tops())}"])
    return [top, "", *_columns(position, lambda _: "## ", ())]


def _columns(position: Position, face_down: Callable[[Card], str], marked: Collection[Card]) -> list[str]:
    rows = [[f"{number:3}    " for number in range(1, len(position.columns) + 1)]]
    for row in range(max(map(len, position.columns))):
        rows.append([])
        for column, hidden in zip(position.columns, position.face_down, strict=True):
            card = column[row] if row < len(column) else None
            cell = "" if card is None else face_down(card) if row < hidden else f"{pretty(card)} "
            rows[-1].append(f"{cell:>5}{'*' if card in marked else '':2}")
    return ["".join(cells).rstrip() for cells in rows]


def deal_text(position: Position) -> str:
    """Lists the piles as a deal file does."""
    lines = [f"pass: {position.current_pass}"] if position.current_pass > 1 else []
    lines += [" ".join(["unsure:", *position.unsure])] if position.unsure else []
    spans = [f"{first}-{last}" for first, last in position.unordered]
    lines += [" ".join(["unordered:", *spans])] if spans else []
    lines.append(" ".join(["stock:", *position.stock]))
    if position.waste or any(position.foundations):
        lines += [" ".join(["waste:", *position.waste]), " ".join(["foundations:", *position.foundation_tops()])]
    looks_fresh = tuple(map(len, position.columns)) == FRESH_SIZES and not any(position.face_down)
    for number, (column, hidden) in enumerate(zip(position.columns, position.face_down, strict=True), 1):
        face_down = [f"[{' '.join(column[:hidden])}]"] if hidden or looks_fresh else []
        lines.append(" ".join([f"{number}:", *face_down, *column[hidden:]]))
    return "\n".join(lines)


def picture(position: Position) -> TableLayout:
    places = [PilePlace(STOCK, 0, 0, "stock"), PilePlace("w", PITCH, 0, "waste")]
    places += [
        PilePlace("f", (3 + suit) * PITCH, 0, "" if suit else "foundations", symbol)
        for suit, symbol in enumerate(SYMBOL.values())
    ]
    spots = [CardSpot(card, STOCK, layer, 0, 0, False) for layer, card in enumerate(position.stock[::-1])]
    fanned = max(0, len(position.waste) - 3)
    spots += [
        CardSpot(card, "w", layer, PITCH + FAN_STEP * max(0, layer - fanned), 0, True)
        for layer, card in enumerate(position.waste)
    ]
    spots += [
        CardSpot(card, "f", RANK[card], (3 + SUIT[card]) * PITCH, 0, True) for card in position.foundation_cards()
    ]
    for index, (column, hidden) in enumerate(zip(position.columns, position.face_down, strict=True)):
        places.append(place := PilePlace(f"t{index + 1}", index * PITCH, ROW, str(index + 1)))
        step = min(FACE_UP_STEP, (LONGEST_COLUMN - FACE_DOWN_STEP * hidden) / max(1, len(column) - hidden - 1))
        for row, card in enumerate(column):
            y = ROW + FACE_DOWN_STEP * min(row, hidden) + step * max(0, row - hidden)
            spots.append(CardSpot(card, place.pile, row, place.x, y, row >= hidden))
    return TableLayout(places, spots)

"""The board that Solvitaire prints: piles side by side with tabs between, bottom cards first, and `##` face down."""

import re
from collections.abc import Iterator

from ....games.cards import UNKNOWN
from ....support.errors import quoted
from ...text.lines import Line
from ...text.words import card_from
from .draft import Draft, ParsedLayout, Pile

BEGINS = r"--- Foundations -{9}(?!-)|--- Tableau Piles -{7}(?!-)"
_HEADING = r"\W*?--- ([\w |()]+) -+\W*"
_CELLS = r'(?i)(?:[\s,;"=]|##|\[\]|(?:10|\w)[CDHS]\*?)*+'
_PARTS = {"Foundations": 4, "Tableau Piles": 7, "Stock | Waste": 2}  # how many piles each has


def extent(texts: Iterator[str]) -> int:
    count = 0
    for text in texts:
        if count and not (re.fullmatch(_CELLS, text) or re.fullmatch(_HEADING, text)):
            break
        count += 1
        if "===" in text:
            break
    return count


def read(board: Line) -> ParsedLayout:
    parts: dict[str, list[Line]] = {}
    rows: list[Line] = []
    for part in board.parts():
        line = part._replace(text=re.sub("[,;]", "\t", part.text.replace('"', "")).expandtabs())
        if heading := re.fullmatch(_HEADING, part.text):
            if heading[1] not in _PARTS or heading[1] in parts:
                raise line.error(f"{quoted(heading[1])} has no place on a board of Klondike")
            rows = parts[heading[1]] = []
        elif line.text.strip(" ="):
            rows.append(line)
    if not parts.get("Tableau Piles") or not parts.get("Stock | Waste"):
        raise board.error(
            f"this board breaks off after line {part.number}: it needs its tableau piles, stock and waste"
        )
    up, columns, (stock, waste) = (_piles(parts.get(name, []), size) for name, size in _PARTS.items())
    stock.cards.reverse()
    stock.lines.reverse()
    return ParsedLayout(Draft(columns, stock, waste, sum(up, Pile())))


def _piles(rows: list[Line], size: int) -> list[Pile]:
    """Reads piles that stand side by side. The first row has a card or `[]` for each, which fixes its place."""
    if not rows:
        return []
    piles = {cell.start(): Pile(line=rows[0].number) for cell in re.finditer(r"\S+", rows[0].text)}
    if len(piles) != size:
        raise rows[0].error(f"there are {len(piles)} piles here, not {size}")
    for height, row in enumerate(rows):
        for cell in re.finditer(r"\S+", row.text):
            pile, card = piles.get(cell.start()), UNKNOWN if cell[0] == "##" else card_from(cell[0])
            if pile is None or len(pile.cards) != height:
                raise row.error(f"{quoted(cell[0])} is under no card; the board needs its tabs, as it was printed")
            if card:
                pile.cards.append(card)
                pile.lines.append(row.number)
            elif cell[0] != "[]" or height:
                raise row.error(f"{quoted(cell[0])} is not a card")
    return list(piles.values())

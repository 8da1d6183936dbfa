"""The board of TextArena's Klondike. It counts the stock, and shows only the top of the waste."""

import re
from collections.abc import Iterator

from ....games.cards import UNKNOWN
from ....games.klondike.position import COLUMNS
from ...text.lines import Line
from ...text.words import cards_in, is_empty, label_and_words
from .draft import Draft, ParsedLayout, Pile, pile_from, pile_on

BEGINS = r"(?i:stock: *[0-9]{1,2} cards?\b)"
_LABEL = r"stock|waste(?: \(.*\))?|foundations|tableau|f[1-4]|t[1-7]"


def _label_of(text: str) -> str:
    label = label_and_words(text)[0] or ""
    return label.split()[0] if re.fullmatch(_LABEL, label) else ""


def extent(texts: Iterator[str]) -> int:
    labels: list[str] = []
    for count, text in enumerate(texts, 1):
        if (label := _label_of(text)) in labels or not (label or is_empty(text)):
            break
        labels += [label] if label else []
        if label == f"t{COLUMNS}":
            return count if "f1" in labels else 0
    return 0


def read(board: Line) -> ParsedLayout:
    piles: dict[str, Pile] = {}
    for line in board.parts():
        if (label := _label_of(line.text)) == "stock":
            piles[label] = pile_on(line.number, [UNKNOWN] * int(re.findall("[0-9]+", line.text)[0]))
        elif label:
            piles[label] = pile_from(line._replace(words=cards_in(line.text)))
    if absent := [number for number in range(1, COLUMNS + 1) if f"t{number}" not in piles]:
        raise board.error(f"column {absent[0]} is not given")
    stock, waste, *columns = (
        piles.pop(label, Pile()) for label in ("stock", "waste", *(f"t{n + 1}" for n in range(COLUMNS)))
    )
    draft = Draft(columns, stock, waste, sum(piles.values(), Pile()))
    draft.waste = pile_on(waste.line, draft.left_out()) + waste if waste.cards else waste
    return ParsedLayout(draft)

"""The board of sigoden/klondike. Its `Stock:` is drawn from the end, and a `|` follows the face-down cards."""

import re
from collections.abc import Iterator

from ....games.klondike.position import COLUMNS
from ....support.errors import quoted
from ...text.lines import Line
from ...text.words import cards_in, is_empty
from .draft import Draft, ParsedLayout, Pile, pile_from

BEGINS = r"""(?:[-*•>] +)?["']?((?i:stock|waste|foundation ?\d|tableau ?\d|drawcount))["']? ?[:,;\t]"""
_SUIT = "[♣♦♥♠♧♢♡♤]"
_COLUMNS = [f"tableau{number}" for number in range(1, COLUMNS + 1)]
_IN_PART = (
    "this is in part a board of sigoden/klondike, whose stock is drawn from its end; paste that as it was printed, "
    "or label the columns `1:` to `7:`, with face-down cards in brackets and the stock in the order drawn"
)


def _label_and_rest(text: str) -> tuple[str, str]:
    found = re.match(rf"[\s\ufeff]*{BEGINS}([^#]*)", text)
    return (found[1].lower(), found[2]) if found else ("", text)


def extent(texts: Iterator[str]) -> int:
    """Counts the lines of a board. People type its labels too, so it must have a bar or the draw as well."""
    end, labels, has_bars = 0, set[str](), False
    for count, text in enumerate(texts, 1):
        label, rest = _label_and_rest(text)
        if label in labels or not (label or is_empty(text)):
            break
        if label:
            end, labels = count, labels | {label}
            has_bars |= (
                label.startswith("tableau") and "|" in rest and (label in _COLUMNS or bool(re.search(_SUIT, rest)))
            )
        if label == "drawcount" and count > 1:
            break
    return end if has_bars or ("drawcount" in labels and any(label.startswith("tableau") for label in labels)) else 0


def read(board: Line) -> ParsedLayout:
    piles, settings = dict[str, Pile](), {}
    for line in board.parts():
        label, rest = _label_and_rest(line.text)
        if label == "drawcount":
            if not re.fullmatch("[0-9]{1,2}", count := "".join(cards_in(rest))):
                raise line.error(f"DrawCount must be a whole number, not {quoted(count)}")
            settings["draw"] = int(count)
        elif label and cards_in(rest):
            is_column = label.startswith("tableau")
            is_as_printed = not re.search(rf"(?i)[CDHS]|{_SUIT}[ ,]+\w", rest)
            if not is_as_printed or (is_column and (label not in _COLUMNS or rest.count("|") != 1)):
                raise line.error(_IN_PART)
            piles[label] = pile_from(line._replace(words=cards_in("[" + rest.replace("|", "]") if is_column else rest)))
    stock, waste, *columns = (piles.pop(label, Pile()) for label in ("stock", "waste", *_COLUMNS))
    stock.cards.reverse()
    return ParsedLayout(Draft(columns, stock, waste, sum(piles.values(), Pile())), settings)

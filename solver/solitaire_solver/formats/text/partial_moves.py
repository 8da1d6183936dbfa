"""Parses moves as people type them. A *partial move* such as `7h 3` leaves out what the position shows."""

import re
from typing import NamedTuple

from ...games.cards import Card
from ...support.limits import MOST_MOVES

TURN = "d"  # turns the stock: whichever of `draw`, `redeal` and `deal` is legal

_CARD = "[2-9ATJQK][CDHS]"
_NUMBER = r"(?:pile )?\d\d?"
_COLUMN = r"(?:[tc]|(?:col|column|tableau) ?)\d"
_FOUNDATION = r"foundation \d\d?|foundations?|f\d{0,2}"
_NAMED_SOURCE = rf"(?:the )?(?:{_COLUMN}|(?:r|pile )\d|waste|w|{_FOUNDATION})"
_SOURCE = rf"{_NAMED_SOURCE}|{_NUMBER}"
_TARGET = rf"(?:the |an? )?(?:{_COLUMN}|{_NUMBER}|{_FOUNDATION}|up|home|empty(?: column)?|space)"
_TO = rf"(?:(?:to|on|onto) (?:the )?(?P<host>{_CARD})|(?:(?:to|on|onto) )?(?P<target>{_TARGET}))"
_PARTIAL_MOVE = (
    rf"(?:(?:move|play|put) )?(?:(?:the )?(?P<card>{_CARD})(?: and the cards on it)?"
    rf"(?: (?:from )?(?P<source>{_SOURCE}))?|(?:from )?(?P<pile>{_NAMED_SOURCE})) {_TO}"
)
_TURN_WORDS = {"turn the waste over": "redeal", "deal four cards": "deal", "turn the stock": TURN}
_TURNS = rf"(?P<turn>{'|'.join(_TURN_WORDS)}|draw|redeal|deal|d)(?: x ?(?P<x>\d\d?)| (?P<times>\d\d?) times)?"
# These would pass for cards or for a numbered line in a file, and so are only for the prompt.
_PROMPT_ONLY = rf"(?P<card>{_CARD})(?: (?P<host>{_CARD}))?", rf"(?P<pile>\d) {_TO}"


class PartialMove(NamedTuple):
    """A move with None for any part left out. A pile is `w`, `f`, `t3`, `r3`, `f3`, a bare number, or `empty`."""

    card: Card | None = None
    source: str | None = None
    target: str | None = None
    host: Card | None = None


def typed_moves_in(text: str) -> list[str]:
    """Splits a text in standard words into exact or partial moves. Empty if anything else is in it."""
    moves: list[str] = []
    pattern, start = re.compile(rf"(?:{_TURNS}|{_PARTIAL_MOVE})(?: |$)"), 0
    while start < len(text) and len(moves) <= MOST_MOVES:  # any more are refused anyway
        if not (found := pattern.match(text, start)):
            return []
        turn, start = found["turn"], found.end()
        moves += [_TURN_WORDS.get(turn, turn)] * int(found["x"] or found["times"] or 1) if turn else [found[0].strip()]
    return moves


def partial_move_from(text: str, at_a_prompt: bool = False) -> PartialMove | None:
    for pattern in (_PARTIAL_MOVE, *_PROMPT_ONLY * at_a_prompt):
        if found := re.fullmatch(pattern, text):
            part = found.groupdict().get
            return PartialMove(part("card"), _pile(part("source") or part("pile")), _pile(part("target")), part("host"))
    return None


def _pile(words: str | None) -> str | None:
    if words is None:
        return None
    words, number = re.sub("^(the|an?) ", "", words), re.sub(r"\D", "", words)
    if words.startswith(("empty", "space")):
        return "empty"
    return {"c": "t", "u": "f", "h": "f"}.get(words[0], words[0] if words[0] in "wftr" else "") + number

"""Moves as people type them. A *wish* such as `7h 3` leaves out what the position shows."""

import re
from typing import NamedTuple

from ...games.cards import Card
from ...support.limits import MOST_MOVES

TURN = "d"  # of the stock: whichever of `draw`, `redeal` and `deal` can be done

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
_BRIEF = rf"(?P<card>{_CARD})(?: (?P<host>{_CARD}))?", rf"(?P<pile>\d) {_TO}"


class PartialMove(NamedTuple):
    """None stands for any. A pile is `w`, `f`, `t3`, `r3` or `f3`, or a bare number; a target may also be `empty`."""

    card: Card | None = None
    source: str | None = None
    target: str | None = None
    host: Card | None = None


def typed_moves_in(text: str) -> list[str]:
    """Each move or wish, if the whole text is made of them. Cards are in standard form, and the rest in lower case."""
    moves: list[str] = []
    pattern, start = re.compile(rf"(?:{_TURNS}|{_PARTIAL_MOVE})(?: |$)"), 0
    while start < len(text) and len(moves) <= MOST_MOVES:  # past that, they are refused
        if not (found := pattern.match(text, start)):
            return []
        turn, start = found["turn"], found.end()
        moves += [_TURN_WORDS.get(turn, turn)] * int(found["x"] or found["times"] or 1) if turn else [found[0].strip()]
    return moves


def partial_move_from(text: str, at_a_prompt: bool = False) -> PartialMove | None:
    for pattern in (_PARTIAL_MOVE, *_BRIEF * at_a_prompt):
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

"""The lines `unsure:` and `unordered:`, which name what pictures left in doubt."""

import re
from dataclasses import replace

from ...games.cards import UNKNOWN
from ...games.deal import Deal, require_klondike
from ...games.klondike.position import UNSHOWN, Position
from ...games.rules import Settings, settings_of
from ...support.errors import InputError, quoted
from ..text.lines import Line
from ..text.words import card_from

LEFT_TO_DRAW = "left_to_draw"  # an override that stands for the line `stock: N`, where that is missing or unsure
_PILES = *(f"t{number}" for number in range(1, 8)), "f", "w"


def with_unsure(deal: Deal, line: Line | None, overrides: Settings) -> Deal:
    """The deal with the doubts of this line, but for those that the overrides or its rules settle."""
    left = overrides.get(LEFT_TO_DRAW)
    if not (line or left is not None):
        return deal
    position = (game := require_klondike(deal, "a table from a picture")).position
    unsure = [_doubt(word, line, position) for word in line.words] if line else []
    if left is not None and "stock" in unsure:
        position = position.with_left_to_draw(left)
    elif left not in (None, len(position.stock)):
        raise InputError(f"this table has {len(position.stock)} cards left to draw, not {left}")
    is_settled = {"draw": "draw" in overrides, "stock": left is not None, "pass": (game.rules.passes or 1) == 1}
    return replace(
        deal, piles=replace(position, unsure=tuple(it for it in dict.fromkeys(unsure) if not is_settled.get(it)))
    )


def require_settled_by_the_recording(start: Deal, overrides: Settings) -> None:
    """The cards that a recording showed were placed by its draw and its count, and cannot be moved here."""
    is_other_draw = "draw" in start.unsure and overrides.get("draw") not in (None, settings_of(start.rules).get("draw"))
    if is_other_draw or ("stock" in start.unsure and LEFT_TO_DRAW in overrides):
        raise InputError("these moves were read from a recording; read that again, with the draw or the count given")


def with_unordered(deal: Deal, lines: list[Line]) -> Deal:
    spans = []
    for line in lines:
        for word in (
            re.sub(r"\s*([-–]|\.\.|to)\s*", "-", line.text.partition(":")[2].partition("#")[0])
            .replace(",", " ")
            .split()
        ):
            if not (span := re.fullmatch("([0-9]{1,5})(?:-([0-9]{1,5}))?", word)) or not 0 < int(span[1]) <= int(
                span[2] or span[1]
            ):
                raise line.error(f"{quoted(word)} is not a span of moves, such as 12-14")
            spans.append((int(span[1]), int(span[2] or span[1])))
    if not spans:
        return deal
    return replace(
        deal, piles=replace(require_klondike(deal, "a game from a recording").position, unordered=tuple(spans))
    )


def _doubt(word: str, line: Line, position: Position) -> str:
    if word.lower() in (*_PILES, *UNSHOWN, "moves"):
        return word.lower()
    if (card := card_from(word)) in (None, UNKNOWN):
        raise line.error(f"{quoted(word)} is not a card, a pile such as t3, f or w, or one of {', '.join(UNSHOWN)}")
    if card not in position.cards():
        raise line.error(
            f"{card} is called unsure, and is not on the table; if it has been corrected, take it out here"
        )
    return card

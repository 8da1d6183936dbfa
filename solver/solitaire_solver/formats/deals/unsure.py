"""The line `unsure:`, which names what a picture left in doubt."""

from dataclasses import replace

from ...games.cards import UNKNOWN
from ...games.deal import Deal, require_klondike
from ...games.klondike.position import UNSHOWN, Position
from ...games.rules import Settings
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


def _doubt(word: str, line: Line, position: Position) -> str:
    if word.lower() in (*_PILES, *UNSHOWN):
        return word.lower()
    if (card := card_from(word)) in (None, UNKNOWN):
        raise line.error(f"{quoted(word)} is not a card, a pile such as t3, f or w, or one of {', '.join(UNSHOWN)}")
    if card not in position.cards():
        raise line.error(
            f"{card} is called unsure, and is not on the table; if it has been corrected, take it out here"
        )
    return card

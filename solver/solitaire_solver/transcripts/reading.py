"""Reads a transcript in any of its forms. A deal alone is a transcript with no moves."""

import json
import re
from typing import NamedTuple

from ..deals.deal import Deal
from ..deals.reading import game_from, is_formula, reading_of
from ..formats.left_out import LeftOut
from ..formats.moves import moves_a_card
from ..formats.text import Source, text_in


class Transcript(NamedTuple):
    deal: Deal
    moves: tuple[str, ...]


def read_transcript(source: Source) -> Transcript:
    """The deal and the moves in a transcript or a KPat game. The moves are not yet checked: see `verify`."""
    return Transcript(*game_from(text_in(source), {}))


def is_transcript(text: str) -> bool:
    """Whether it is one deal's answer, as `solve -o` writes: not a deal alone, a saved game or a batch of one row."""
    from ..deals.reader.record import IN_PAGE

    if is_formula(text):
        return "c # model:" in text
    try:
        if text.lstrip().startswith("<"):
            return IN_PAGE in text
        if text.lstrip().startswith("{"):
            fields = json.loads(text)
            return {"title", "deal", "moves"} <= fields.keys() and "line" not in fields
        moves = reading_of(text, {}, LeftOut()).moves
        return any(map(moves_a_card, moves)) or bool(re.search("(?mi)^moves:", text))
    except (ValueError, RecursionError):
        return False

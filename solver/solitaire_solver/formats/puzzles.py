"""Reads a file of puzzles, which has a row of JSON for each."""

import json
import re

from ..games.deal import Deal
from ..games.rules import Settings
from .source import DealSource


def puzzles_from(text: str, settings: Settings) -> list[tuple[Deal, str | None]]:
    """Each position with its obvious move. Empty if the text is anything else."""
    try:
        rows = json.loads("[" + re.sub(r"}\s*\n\s*{", "},{", text) + "]")  # a row may be spread over lines
    except (ValueError, RecursionError):
        return []
    if not all(isinstance(row, dict) and {"deal", "best"} <= row.keys() for row in rows):
        return []
    puzzles = [(DealSource(json.dumps(row), settings).transcript().deal, row.get("obvious")) for row in rows]
    return [(deal, move if move in deal.solitaire.referee().legal_moves() else None) for deal, move in puzzles]

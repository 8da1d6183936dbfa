"""Writes a result with everything needed to verify it."""

import json
from collections.abc import Sequence
from typing import Any

from ..deals.deal import Deal
from ..deals.writing import cards_text, format_deal
from ..errors import InputError
from ..results import FORMAT, Result, deal_fields, result_fields
from .narration import headline, narrate

SUFFIXES = {"text": ".txt", "json": ".json", "html": ".html"}


def game_fields(deal: Deal, moves: Sequence[str] | None) -> dict[str, Any]:
    return {"title": deal.title, "deal": cards_text(deal), "moves": None if moves is None else list(moves)}


def played_fields(deal: Deal, moves: Sequence[str]) -> dict[str, Any]:
    return deal_fields(deal) | game_fields(deal, moves)


def transcript_fields(result: Result) -> dict[str, Any]:
    return result_fields(result) | game_fields(result.deal, result.moves)


def format_transcript(result: Result, format: str = "text") -> str:
    """The deal, the rules and the moves as `text`, `json`, or an `html` page that replays them."""
    if format == "json":
        return json.dumps(transcript_fields(result)) + "\n"
    if format == "html":
        from .page import Page

        return str(Page(result.deal, result.moves or (), headline(result), transcript_fields(result), is_solution=True))
    if format != "text":
        raise InputError(f"there is no transcript format {format!r}; choose from {', '.join(SUFFIXES)}")
    return _text(result.deal, result.moves or (), headline(result))


def format_game(deal: Deal, moves: Sequence[str], remark: str, format: str) -> str:
    """A game as it was played, for which nothing has been solved."""
    if format == "json":
        return json.dumps(played_fields(deal, moves) | {"reason": remark}) + "\n"
    return _text(deal, moves, remark)


def _text(deal: Deal, moves: Sequence[str], remark: str) -> str:
    lines = [f"{number:3}. {one.move:10} # {one}\n" for number, one in enumerate(narrate(deal, moves), 1)]
    return f"# {remark}\nformat: {FORMAT}\n{format_deal(deal)}\nmoves:\n{''.join(lines)}"

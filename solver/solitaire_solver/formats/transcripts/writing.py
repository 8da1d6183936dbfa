"""Writes a result with everything needed to verify it."""

import json
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

from ...games.deal import Deal
from ...games.moves import game_states
from ...games.registry import AnySolitaire
from ...games.result import FORMAT, Result, deal_fields, result_fields
from ...support.errors import InputError
from ..deals.writing import cards_text, format_deal
from ..text.narration import headline, narrate_move

_FORMAT_OF_SUFFIX = {".json": "json", ".jsonl": "json", ".html": "html", ".htm": "html", ".cnf": "formula"}
SUFFIXES = {"text": ".txt", "json": ".json", "html": ".html"}


def format_of(output: Path) -> str:
    return _FORMAT_OF_SUFFIX.get(output.suffix.lower(), "text")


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
        from ..pages.page import Page

        verdict = headline(result, as_numbered=True)
        return str(Page(result.deal, result.moves or (), verdict, transcript_fields(result), is_solution=True))
    if format != "text":
        raise InputError(f"there is no transcript format {format!r}; choose from {', '.join(SUFFIXES)}")
    return format_game(result.deal, result.moves or (), headline(result), "text")


def format_game(deal: Deal, moves: Sequence[str], remark: str, format: str) -> str:
    """The transcript of a game that was played rather than solved."""
    return TranscriptWriter().written(deal, moves, remark, format)


class TranscriptWriter:
    """Writes a game again and again as it goes on, and puts only its new moves into words."""

    def __init__(self) -> None:
        self.game_states: list[AnySolitaire] = []  # the deal, and the game after each move
        self.moves: tuple[str, ...] = ()
        self.lines: list[str] = []

    def written(self, deal: Deal, moves: Sequence[str], remark: str, format: str) -> str:
        if format == "json":
            return json.dumps(played_fields(deal, moves) | {"reason": remark}) + "\n"
        self._catch_up(deal, tuple(moves))
        return f"{opening(deal, remark)}{''.join(self.lines)}"

    def _catch_up(self, deal: Deal, moves: tuple[str, ...]) -> None:
        kept = min(len(moves), len(self.moves))
        if self.game_states[:1] != [deal.solitaire] or moves[:kept] != self.moves[:kept]:
            self.game_states, kept = [deal.solitaire], 0
        self.game_states[kept:] = game_states(Deal(self.game_states[kept].position, deal.rules), moves[kept:])
        narrated = (
            narrate_move(move, *pair)
            for move, pair in zip(moves[kept:], pairwise(self.game_states[kept:]), strict=True)
        )
        self.lines[kept:] = (f"{number:3}. {one.move:10} # {one}\n" for number, one in enumerate(narrated, kept + 1))
        self.moves = moves


def opening(deal: Deal, remark: str) -> str:
    """The part of a text transcript that comes before its moves."""
    return f"# {remark}\nformat: {FORMAT}\n{format_deal(deal)}\nmoves:\n"

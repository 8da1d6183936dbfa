"""Reads games that the browser stored in format 1, where a tap was a string and the first table a list of taps."""

from dataclasses import replace
from typing import Any

from solitaire_solver.games.cards import PACK
from solitaire_solver.guide.events import GiveCard
from solitaire_solver.guide.led import LedGame
from solitaire_solver.guide.replaying import as_said
from solitaire_solver.guide.storing import event_from, fields_of, led_game_from

Fields = dict[str, Any]

_WORDS = {"done": "EndPile", "back": "Back", "undo": "Undo", "turn": "TurnStock"}


def upgraded_tap(tap: Fields | str) -> Fields:
    if not isinstance(tap, str):
        return tap
    match tap.split():
        case [word] if word in _WORDS:
            return {"type": _WORDS[word]}
        case [card] if card in PACK:
            return {"type": "GiveCard", "card": card}
        case [number] if number.isdecimal():
            return {"type": "GiveNumber", "number": int(number)}
        case ["next", count]:
            return {"type": "TakeSteps", "count": int(count)}
        case ["fix", wrong, right, *again]:
            return {"type": "CorrectCard", "wrong": wrong, "right": right, "has_turned_up": bool(again)}
        case ["rethink"]:
            return {"type": "Rethink"}
    return {"type": "MakeMove", "move": tap}


def upgraded(saved: Fields) -> Fields:
    """A helped game's fields in the present format."""
    entry = saved.get("entry") or {}
    if "taps" not in entry and not saved.get("cards"):
        return saved
    state = led_game_from(saved | {"entry": None})
    if entry:
        blank = led_game_from({"entry": entry | {"answers": {}}})
        first = blank.apply(*(event_from(upgraded_tap(tap)) for tap in entry["taps"]))
        game = state.led and first.led and replace(state.led, said=_said_in(state.led, first.led))
        state = replace(state, entry=first.entry, game=game)
    return fields_of(state.apply(*map(GiveCard, saved.get("cards", ()))))


def emptied(saved: Fields) -> Fields:
    """The change that takes out of a stored game what `upgraded` has moved elsewhere."""
    return {"cards": []} if saved.get("cards") else {}


def _said_in(game: LedGame, first: LedGame) -> tuple[str, ...]:
    """Format 1 kept only the moves that were not taken back."""
    return as_said(game.notes, set(first.notes.start.unseen()))

"""A guided game and its events as JSON."""

import json
from dataclasses import replace
from typing import Any, get_args

from ..formats.text.settings import settings_from
from ..formats.transcripts.reading import transcript_from
from ..formats.transcripts.writing import played_fields
from ..games.moves import Transcript
from ..games.rules import rules_from
from ..games.settings import written_settings
from .entry import TableEntry, klondike_rules
from .events import Event
from .led import LedGame
from .practice import PracticeGame
from .state import GuidedGame

Fields = dict[str, Any]

_EVENTS = {kind.__name__: kind for kind in get_args(Event)}


def event_from(fields: Fields) -> Event:
    """The event whose class is named by `type`, and whose other fields are its own."""
    event: Event = _EVENTS[fields["type"]](**{name: value for name, value in fields.items() if name != "type"})
    return event


def fields_of(state: GuidedGame) -> Fields:
    """The state as JSON. Its `transcript` is one that every command reads.

    A step that still waits for a card is therefore not in the transcript: it is the `plan`, and `isMade`.
    """
    if isinstance(state.game, PracticeGame):
        return {"transcript": played_fields(*state.transcript)}
    entry = state.entry and {
        "isFresh": state.entry.is_fresh,
        "rules": written_settings(state.entry.rules),
        "answers": state.entry.answers,
        "likely": state.entry.likely,
        "unsure": state.entry.unsure,
        "draws": state.entry.draws,
        "isConfirmed": state.entry.is_confirmed,
    }
    fields = {"entry": entry, "undo": state.may_undo, "toReplay": state.to_replay}
    if not (game := state.led):
        return fields | {"transcript": None, "plan": (), "isMade": False, "said": ()}
    shown = game.before_the_waiting_step()
    transcript = played_fields(*shown.transcript)
    return fields | {"transcript": transcript, "plan": shown.plan, "isMade": shown is not game, "said": game.said}


def transcript_in(fields: Fields) -> Transcript:
    return transcript_from(json.dumps(fields["transcript"]), {})


def practice_from(fields: Fields) -> GuidedGame:
    return GuidedGame(PracticeGame.of(*transcript_in(fields)))


def led_game_from(fields: Fields) -> GuidedGame:
    """The state that `fields_of` gave. All but a `transcript` or an `entry` may be left out."""
    game = None
    if fields.get("transcript"):
        game = replace(LedGame.of(*transcript_in(fields)), plan=_words(fields, "plan"))
        game = replace(game.after_steps() if fields.get("isMade") else game, said=_words(fields, "said"))
    entry = _entry_from(fields["entry"]) if fields.get("entry") else None
    return GuidedGame(game, entry, bool(fields.get("undo")), _words(fields, "toReplay"))


def _words(fields: Fields, name: str) -> tuple[str, ...]:
    return tuple(map(str, fields.get(name, ())))


def _entry_from(fields: Fields) -> TableEntry:
    return TableEntry(
        klondike_rules(rules_from(settings_from(fields["rules"]))),
        fields["isFresh"],
        {pile: tuple(given) for pile, given in fields["answers"].items()},
        {pile: tuple(map(tuple, likely)) for pile, likely in fields.get("likely", {}).items()},
        _words(fields, "unsure"),
        tuple(fields.get("draws", ())),
        fields.get("isConfirmed", True),
    )

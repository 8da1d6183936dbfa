"""What a saved file has beside its transcript, where the command passes over it: in a comment, or a field of JSON."""

import json
import re
import warnings

from solitaire_solver.formats.transcripts.saving import FOR_THE_APP
from solitaire_solver.guide.storing import led_game_from
from solitaire_solver.support.errors import InputWarning

from . import leading, playing
from .migration import upgraded
from .saved import Fields

_ABOUT = {"kind": str, "name": str, "undo": bool, "daily": str, "otherRules": dict}
_PROGRESS = {
    "entry": dict,
    "plan": list,
    "cards": list,
    "isMade": bool,
    "goBack": list,
    "said": list,
    "toReplay": list,
    "inputs": list,
}


def _typed(fields: Fields, types: dict[str, type]) -> Fields:
    return {name: fields[name] for name, wanted in types.items() if isinstance(fields.get(name), wanted)}


def comment_for(saved: Fields) -> str:
    progress = {name: value for name, value in _typed(saved, _PROGRESS).items() if value}
    after = {"after": len(saved["transcript"]["moves"])} if progress else {}
    return f"{FOR_THE_APP}{json.dumps(_typed(saved, _ABOUT) | progress | after)}\n"


def extras_in(text: str) -> Fields:
    comment = re.search(f"(?m)^{FOR_THE_APP}(.*)", text)
    try:
        extras = json.loads(comment[1]) if comment else json.loads(text)["app"]
    except (ValueError, LookupError, TypeError, RecursionError):
        return {}
    return _typed(extras, _ABOUT | _PROGRESS | {"after": int}) if isinstance(extras, dict) else {}


def about(extras: Fields) -> Fields:
    return _typed(extras, _ABOUT)


def with_progress(saved: Fields, extras: Fields) -> Fields:
    """The game with the steps and taps that its file has, unless that has been edited so that they no longer fit."""
    if not (progress := _typed(extras, _PROGRESS)) or saved["kind"] == "solve":
        return saved
    if extras.get("after") == len(saved["transcript"]["moves"]) and _opens(whole := saved | progress):
        return whole
    warnings.warn("the steps that were saved with this game no longer fit it, and are left out", InputWarning, 1)
    return saved


def _opens(saved: Fields) -> bool:
    look = leading.look if saved["kind"] == "help" else playing.look
    try:
        look({"inputs": []} | saved)
        if entry := "entry" in saved and led_game_from(upgraded(saved)).entry:
            entry.checked().deal()
    except Exception:  # an edited file may have anything there
        return False
    return True

"""The one door from JavaScript: a name and its arguments in JSON, and the answer in JSON."""

import json
import warnings
from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any

from solitaire_solver.support.errors import InputError, InputWarning, LimitError
from solitaire_solver.support.limits import Stop, never
from solitaire_solver.version import VERSION

from . import leading, playing
from .saved import Fields, described
from .stopping import UNWANTED

# Those that show a game are ready from the start. The others' modules load when they are first called.
_READY: dict[str, Callable[..., Fields]] = {
    "version": lambda: {"version": VERSION},
    "describe": described,
    "play": playing.look,
    "help": leading.look,
}
_LATER = {
    "solve": "rows:solve_row",
    "hint": "rows:hint_row",
    "open": "opening:opened",
    "prepareToScan": "scanning:prepare",
    "scan": "scanning:new_game",
    "scanInto": "scanning:into_a_game",
    "watch": "watching:begin",
    "thumbnail": "watching:thumbnail",
    "frame": "watching:frame",
    "screenshot": "watching:screenshot",
    "watched": "watching:games",
    "thinkLive": "watching:think",
    "lookOn": "looking:go_on",
    "write": "opening:written",
    "deal": "dealing:new_game",
    "coach": "coaching:coach",
    "stuck": "coaching:stuck",
    "newPuzzle": "learning:new_puzzle",
    "showPuzzle": "learning:shown_puzzle",
    "sumUp": "learning:summed_up",
    "record": "learning:record",
    "tips": "learning:tips",
    "think": "advising:think",
    "chances": "advising:chances",
    "solution": "replays:solution",
    "review": "replays:review",
}


def answer(name: str, arguments: str, is_unwanted: Stop = never) -> str:
    """The reply to a call has a `value` and any `warnings`, or an `error` and its `kind`."""
    reply: dict[str, Any]
    UNWANTED.ask = is_unwanted
    try:
        with warnings.catch_warnings(record=True, action="always", category=InputWarning) as caught:
            call = _READY.get(name) or resolve_name(f"{__package__}.{_LATER[name]}")
            reply = {"value": call(**json.loads(arguments))}
        reply["warnings"] = [str(one.message) for one in caught if one.category is InputWarning]
    except (InputError, LimitError) as error:
        reply = {"kind": "InputError" if isinstance(error, InputError) else "LimitError", "error": str(error)}
    except MemoryError:
        reply = {"kind": "LimitError", "error": "this device has too little memory left"}
    except Exception as error:
        fault = f"a fault of the program; please report it: {type(error).__name__}: {error}"
        reply = {"kind": "SolverError", "error": fault}
    return json.dumps(reply)

"""Restores the fields of a stored row, whatever a spreadsheet or a data frame has made of them."""

import ast
import re
from collections.abc import Callable
from math import inf
from typing import Any

from ...games.outcomes import Verdict
from ...games.registry import GAMES, SETTINGS
from ...games.result import BETWEEN_LINES, BETWEEN_MOVES, FORMAT
from ...games.settings import declared_in, written_settings
from ...support.errors import InputError, quoted
from ...support.values import EXACT
from .rows import FAULTS, NO_MOVES, SWITCHES, Row

# A spreadsheet writes true and false in its own language. No library lists them: locale data has only yes and no.
_BOOLEANS = dict.fromkeys(["true", "1", "1.0", "wahr", "vrai", "verdadero", "vero", "waar"], True)
_BOOLEANS |= dict.fromkeys(["false", "0", "0.0", "falsch", "faux", "falso", "onwaar"], False)
_WHOLE = re.compile(r"([0-9]{1,15})(?:[.,]00?)?")  # with three zeros it may be thousands
_REQUIRED = ("format", "game", "verdict", "seconds")
_OF_A_GAME = "player", "won", "fault", "player_digest", "player_files"
_REQUIRED_OF_A_GAME = ("won", "score")
_ADVICE = {"seed": "; a spreadsheet rounds long numbers", "format": "; it may be of a later release"}


def _whole(value: Any) -> int:
    if type(value) is int and 0 <= value < EXACT:
        return value
    if whole := _WHOLE.fullmatch(str(value)):
        return int(whole[1])
    raise ValueError


def _number_or_no_limit(value: Any) -> float:
    return inf if str(value).lower() == "inf" else _whole(value)


def _signed(value: Any) -> int:
    """Reads a whole number that may be negative, or shown as money."""
    sign, digits = re.fullmatch(r"([-\u2212(]?)\$?(.*?)\)?", str(value), re.DOTALL).groups()  # type: ignore[union-attr]
    return -_whole(digits) if sign else _whole(digits)


def _seed(value: Any) -> str:
    return str(value) if re.fullmatch("[0-9]{1,99}", str(value)) else str(_whole(value))


def _seconds(value: Any) -> float:
    seconds = value if type(value) in (int, float) else float(str(value).replace(",", "."))
    if not 0 <= seconds < EXACT:
        raise ValueError
    return float(seconds)


def _one_of(*choices: Any) -> Callable[[Any], Any]:
    return lambda value: choices[choices.index(value)]


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise ValueError
    return value


def _rules(value: Any) -> Row:
    """Reads the rules from an object, or from the Python literal that a data frame writes to CSV."""
    rules = ast.literal_eval(value) if isinstance(value, str) and len(value) < 200 else value
    if not isinstance(rules, dict):
        raise ValueError
    return {name: field_from(name, setting) for name, setting in rules.items()}


_FIELD_READERS: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(("length", "score", "lower_bound", "line"), _whole),
    **{name: _number_or_no_limit for name, setting in SETTINGS.items() if setting.numbers},
    **dict.fromkeys(SWITCHES, lambda value: _BOOLEANS[str(value).lower()]),
    "format": lambda value: _one_of(FORMAT)(_whole(value)),
    "game": _one_of(*GAMES),
    "verdict": _one_of(*(verdict.value for verdict in Verdict)),
    "seed": _seed,
    "points": _signed,
    "seconds": _seconds,
    **dict.fromkeys(("shuffle", "player", "player_digest", "player_files"), _text),
    "fault": _one_of(*FAULTS),
    "rules": _rules,
}
_CELL_READERS: dict[str, Callable[[str], Any]] = {
    "nodes": lambda cell: int(cell) if cell.isdecimal() else cell,  # a spreadsheet may round it, which does no harm
    "title": lambda cell: cell.removeprefix("'"),
    "deal": lambda cell: cell.replace(BETWEEN_LINES, "\n"),
    "moves": lambda cell: None if cell == NO_MOVES else cell.split(BETWEEN_MOVES),
}


def _bad_field(name: str, value: Any) -> InputError:
    if value is None:
        return InputError(f"this is no row of results: it has no {name}")
    return InputError(f"{quoted(str(value))} is no {name}{_ADVICE.get(name, '')}")


def field_from(name: str, value: Any, readers: dict[str, Callable[[Any], Any]] = _FIELD_READERS) -> Any:
    if value is None or value != value:  # a data frame's null is NaN
        return None
    try:
        return readers[name](value) if name in readers else value
    except InputError:
        raise
    except (ValueError, KeyError, SyntaxError, TypeError):
        raise _bad_field(name, value) from None


def rules_in(row: Row) -> Row:
    """The row's rules in today's form. What a `rules` object leaves out has its default.

    Among columns only a newer setting may be missing, as any other was deleted. An empty cell is unlimited passes.
    """
    rules_type = GAMES[row["game"]].rules_type
    declared = declared_in(rules_type)
    if "rules" in row:
        stored = row["rules"]
    else:
        stored = {one.name: row.pop(one.name, one.default if one.is_newer else None) for one in declared}
    if not stored or not stored.keys() <= {one.name for one in declared}:
        raise _bad_field(f"rules of {row['game']}", stored)
    return written_settings(rules_type(**stored))


def row_from(fields: dict[str, Any], from_cells: bool = False) -> Row:
    if from_cells:
        fields = {name: field_from(name, cell.strip(), _CELL_READERS) for name, cell in fields.items() if cell.strip()}
    if not (is_a_game := field_from("player", fields.get("player"), {}) and not field_from("goal", fields.get("goal"))):
        fields = {name: value for name, value in fields.items() if name not in _OF_A_GAME}  # a user's own columns
    row = {name: field_from(name, value) if name in _FIELD_READERS else value for name, value in fields.items()}
    for name in _REQUIRED + (_REQUIRED_OF_A_GAME if is_a_game else ()):
        if row.get(name) is None:
            raise _bad_field(name, None)
    row["rules"] = rules_in(row)
    if row.get("seed") is None and not (row.get("deal") and row.get("line")):
        raise _bad_field("seed", None)
    return row

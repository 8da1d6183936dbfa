"""Reads rows back, also after a spreadsheet or a data frame has saved them again."""

import csv
import json
import re
from collections.abc import Callable, Iterable, Iterator
from math import inf
from typing import Any

from ..deals.settings import GAMES
from ..deals.text import quoted
from ..errors import InputError
from ..outcomes import Verdict
from ..results import FORMAT
from .rows import CSV_HEADER, NO_MOVES, Row

_JSON_START = '{"format": '
_VERDICTS = [verdict.value for verdict in Verdict]
_TRUTH = {"true": True, "false": False}


def _whole(cell: str) -> int:
    return int(cell.removesuffix(".0"))


_FROM_CELL: dict[str, Callable[[str], Any]] = {
    **dict.fromkeys(("length", "score", "lower_bound", "draw", "passes", "decks", "line", "format"), _whole),
    **dict.fromkeys(("optimal", "worry_back"), lambda cell: _TRUTH.get(cell.lower(), cell)),
    "seconds": lambda cell: float(cell.replace(",", ".")),
    "nodes": lambda cell: int(cell) if cell.isdecimal() else cell,  # a spreadsheet may round it, which does no harm
    "title": lambda cell: cell.removeprefix("'"),
    "deal": lambda cell: cell.replace(" / ", "\n"),
    "moves": lambda cell: None if cell == NO_MOVES else cell.split("; "),
}


def _is_count(value: Any) -> bool:
    return value is None or (type(value) is int and value >= 0)


_IS_SOUND: dict[str, Callable[[Any], bool]] = {
    "format": lambda value: value == FORMAT,
    "game": lambda value: value in list(GAMES),
    "rules": lambda value: isinstance(value, dict),
    "verdict": lambda value: value in _VERDICTS,
    "seconds": lambda value: type(value) in (int, float) and 0 <= value < inf,
    "seed": lambda value: value is None or (isinstance(value, str) and bool(re.fullmatch("[0-9]{1,99}", value))),
    "shuffle": lambda value: value is None or isinstance(value, str),
    **dict.fromkeys(("length", "score", "line"), _is_count),
}


def _bad_field(name: str, value: Any) -> InputError:
    if value is None:
        return InputError(f"this is no row of results: it has no {name}")
    advice = {"seed": "; a spreadsheet rounds long numbers", "format": "; it may be of a later release"}
    return InputError(f"{quoted(str(value))} is no {name}{advice.get(name, '')}")


def _checked(row: Row) -> Row:
    for name, is_sound in _IS_SOUND.items():
        if not is_sound(row.get(name)):
            raise _bad_field(name, row.get(name))
    if row["rules"].keys() != set(GAMES[row["game"]].__match_args__):
        raise _bad_field(f"rules of {row['game']}", row["rules"])
    if row.get("seed") is None and not (row.get("deal") and row.get("line")):
        raise _bad_field("seed", None)
    return row


def _from_cells(cells: Iterable[tuple[str, str]]) -> Row:
    row: Row = {}
    for name, cell in cells:
        try:
            if cell.strip():
                row[name] = _FROM_CELL.get(name, str)(cell.strip())
        except ValueError:
            raise _bad_field(name, cell) from None
    if game := GAMES.get(row.get("game", "")):
        row["rules"] = {name: row.pop(name, None) for name in game.__match_args__}
    return row


class _Reader:
    """A header, in any of a spreadsheet's separators, switches it to CSV."""

    def __init__(self) -> None:
        self.columns: list[str] = []
        self.separator = ","

    def read(self, line: str) -> Row | None:
        """None for a header or a blank line."""
        try:
            if line.lstrip().startswith("{"):
                return _checked(json.loads(line))
            if line.strip(' \t\r\n,;"\x1a') in ("", "sep=") or self._takes_header(line):
                return None
            if not self.columns:
                raise InputError("this is neither a row in JSON nor the header of a CSV file of results")
            cells = next(csv.reader([line], delimiter=self.separator, skipinitialspace=True))
            return _checked(_from_cells(zip(self.columns, cells, strict=False)))
        except (json.JSONDecodeError, RecursionError, csv.Error) as error:
            raise InputError(f"this is no row of results: {error}") from None

    def _takes_header(self, line: str) -> bool:
        if "verdict" not in line.lower():
            return False
        separator = max(",;\t", key=line.count)
        names = [re.sub("[ -]", "_", name.strip().lower()) for name in next(csv.reader([line], delimiter=separator))]
        if is_header := {"seed", "verdict", "format"} <= set(names):
            self.columns, self.separator = names, separator
        return is_header

    def is_cut_short(self, line: str) -> bool:
        """Whether a line that is no row may be the start of one, as a crash leaves it."""
        begins_json = line.startswith(_JSON_START) or _JSON_START.startswith(line)
        return not line.endswith("\n") and (begins_json or CSV_HEADER.startswith(line) or bool(self.columns))


def rows_in(lines: Iterable[str], name: str) -> Iterator[tuple[str, Row | None]]:
    """Each line with its row, if it has one. A last line that was cut short is left out."""
    reader = _Reader()
    for number, line in enumerate(lines, 1):
        try:
            row = reader.read(line)
        except InputError as error:
            if reader.is_cut_short(line):
                return
            raise InputError(f"{name}, line {number}: {error}") from None
        yield line, row

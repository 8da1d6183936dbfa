"""Writes one deal's result as a line of JSON, CSV or text."""

import csv
import json
import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from ...games.outcomes import Verdict
from ...games.registry import SETTINGS, AnyRules
from ...games.result import BETWEEN_LINES, BETWEEN_MOVES
from ...games.rules import rules_from

Row = dict[str, Any]

# New columns go last, so that those of an older file are the first so many. A setting that is not named here gets a
# column at the end by itself; name it before adding another.
_NAMED = (
    *("seed", "verdict", "length", "score", "optimal", "lower_bound", "reason", "backend", "nodes", "seconds"),
    *("game", "shuffle", "draw", "passes", "worry_back", "play", "decks", "goal", "difficulty"),
    *("line", "title", "deal", "moves", "format"),
    *("confirmed_by", "version", "rating", "spaces", "points", "scoring"),
    *("player", "won", "fault", "player_digest", "date"),
    *("generated", "player_files"),
)
COLUMNS = tuple(dict.fromkeys((*_NAMED, *SETTINGS)))
CSV_HEADER = ",".join(COLUMNS) + "\n"
GAME_FIELDS = (  # the fields of a game that a player has played
    *("format", "game", "shuffle", "seed", "rules", "player", "won", "score", "points", "length", "fault", "reason"),
    *("verdict", "seconds", "version", "player_digest", "player_files"),
)
FAULTS = "raised", "illegal", "circles", "timeout", "killed"
SWITCHES = ("optimal", "won", "generated", *(name for name, setting in SETTINGS.items() if setting.is_switch))
BOM = "\ufeff"
NO_MOVES = "none"  # written in place of an empty list, so that every row shows that the file has moves


class StoredRow(NamedTuple):
    """A stored row, with its sort key and its line of the file."""

    key: int
    line: str
    row: Row


class _Echo:
    @staticmethod
    def write(text: str) -> str:
        return text


_csv = csv.writer(_Echo(), lineterminator="\n")
_TEXT_CELLS: dict[str, Callable[[Any], Any]] = {
    "deal": lambda text: text.replace("\n", BETWEEN_LINES),
    "title": lambda text: text and "'" + text,  # or a spreadsheet might take it for a formula, a number or a date
}


def json_line(row: Row) -> str:
    return json.dumps(row) + "\n"


def csv_line(row: Row, columns: tuple[str, ...]) -> str:
    cells = row | row["rules"]
    cells |= {name: str(cells[name]).lower() for name in SWITCHES if cells.get(name) is not None}
    if "moves" in row:
        cells["moves"] = BETWEEN_MOVES.join(row["moves"] or [NO_MOVES])
    cells |= {name: as_cell(row[name]) for name, as_cell in _TEXT_CELLS.items() if name in row}
    line: str = _csv.writerow([cells.get(name) for name in columns])
    return line


def named_settings(rules: Row, names: Iterable[str]) -> list[str]:
    """Such as `draw 1` and `passes unlimited`, which tell a row from that of the same deal under other rules."""
    settings = map(SETTINGS.__getitem__, names)
    return [f"{one.label} {one.spelled(rules.get(one.name, one.default))}" for one in settings]


def text_line(row: Row, settings: tuple[str, ...]) -> str:
    deal = row["seed"] if row.get("line") is None else f"line {row['line']}"
    facts = [deal, *named_settings(row["rules"], settings), row["verdict"]]
    if row["length"] is not None:
        facts.append(f"{row['length']} moves")
    if row["score"] is not None:
        facts.append(f"score {row['score']}")
    if row.get("points") is not None:
        facts.append(f"points {row['points']}")
    if row.get("rating") is not None:
        facts.append(f"rating {row['rating']:g}")
    if row["verdict"] == Verdict.UNKNOWN or row["optimal"] is False:
        facts.append(row["reason"])
    if row.get("moves"):
        facts.append(", ".join(row["moves"]))
    return "\t".join([row["date"], *facts] if "date" in row else facts) + "\n"


def encoded(row: Row, encoding: str, columns: tuple[str, ...]) -> str:
    """The row's line. In text, the `columns` are the settings to name."""
    if encoding == "csv":
        return csv_line(row, columns)
    return json_line(row) if encoding == "json" else text_line(row, columns)


def line_pieces(row: Row, names: Iterable[str], encoding: str, columns: tuple[str, ...]) -> tuple[list[str], list[str]]:
    """The row's line with these fields cut out: the texts around the gaps, and the name of each gap."""
    line = encoded(row | {name: f"<{name}>" for name in names}, encoding, columns)
    pieces = re.split('["\']?<([a-z]+)>"?', line.replace('"<seed>"', '""<seed>""'))  # a seed keeps its quotes
    return pieces[::2], pieces[1::2]


def cell_writer(name: str, encoding: str) -> Callable[[Any], str]:
    """How the deal or the title of a row is written into a gap that `line_pieces` has left."""
    if encoding == "json":
        return json.dumps
    return lambda value: _csv.writerow(["", _TEXT_CELLS[name](value)])[1:-1]


def amended(line: str, fields: Row, columns: tuple[str, ...]) -> str:
    """A stored line with these fields set and the others untouched; in CSV, with these columns."""
    if (line := line.removeprefix(BOM)).lstrip().startswith("{"):
        return json_line(json.loads(line) | fields)
    cells = dict(zip(COLUMNS, next(csv.reader([line], skipinitialspace=True)), strict=False)) | fields
    widened: str = _csv.writerow([cells.get(name) for name in columns])
    return widened


def columns_under(header: str) -> tuple[str, ...]:
    """The columns of the release that wrote this header, or today's if it is not a whole header."""
    names = tuple(header.rstrip().split(","))
    return names if header.endswith("\n") and "format" in names and names == COLUMNS[: len(names)] else COLUMNS


def may_be_a_false_loss(row: Row) -> bool:
    """Whether this may be a false loss of release 0.1.0, which could miss worry-back in a third or later pass."""
    if row["verdict"] != Verdict.UNWINNABLE or row.get("version") or row.get("confirmed_by"):
        return False
    return bool(row["rules"].get("worry_back")) and (row["rules"].get("passes") or 0) >= 3


def is_generated(row: Row) -> bool:
    """Whether the row is of a generated list. Older ones show it by a `difficulty`, or by a seed with cards."""
    return bool(row.get("generated") or "difficulty" in row or (row.get("deal") and row.get("line") is None))


def rules_of(row: Row) -> AnyRules:
    return rules_from(row["rules"] | {"game": row["game"]})


def transcript_of(row: Row) -> Row:
    return {name: row.get(name) for name in ("format", "game", "shuffle", "seed", "rules", "title", "deal", "moves")}


def key_of(row: Row) -> int:
    """The row's sort key: its seed, or the line of its deal in a file."""
    return int(row["seed"] if row.get("line") is None else row["line"])


def variant_of(row: Row) -> tuple[str, str]:
    """What tells the row from others of its key: its player, and its rules."""
    return row.get("player") or "", repr(row["rules"])

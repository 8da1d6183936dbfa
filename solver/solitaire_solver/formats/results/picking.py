"""Picks one game out of a file of rows."""

from collections.abc import Iterator

from ...support.errors import ErrorKind, InputError, counted
from ...support.sources import Source
from ..text.skipped_lines import SkippedLines
from .rows import Row, json_line
from .side_file import all_rows

_OF_A_TRANSCRIPT = "format", "game", "shuffle", "seed", "rules", "title", "deal", "moves"


def _rows(source: Source, name: str, wanted: Row) -> Iterator[Row]:
    try:
        yield from all_rows(source, name, SkippedLines())
    except InputError as error:
        raise InputError(str(error), ErrorKind.NOT_RESULTS, wanted=wanted) from None


def picked_game(source: Source, name: str, wanted: Row) -> str:
    """The transcript, in JSON, of the one row that has the `wanted` fields."""
    found: list[Row] = []
    for row in _rows(source, name, wanted):
        if wanted.items() <= row.items():
            if found and (row.get("seed"), row.get("line")) != (found[0].get("seed"), found[0].get("line")):
                raise InputError(f"{name} has many games", ErrorKind.MANY_GAMES, wanted=wanted)
            found.append(row)
    if not found:
        raise InputError(f"{name} has no row", ErrorKind.NO_SUCH_GAME, wanted=wanted)
    if found[1:]:
        players = [str(row.get("player")) for row in found]
        message = f"{name} has {counted(len(found), 'game')}"
        raise InputError(message, ErrorKind.MANY_GAMES, wanted=wanted, players=players)
    if "moves" not in found[0]:
        raise InputError(f"{name} has no moves for that game", ErrorKind.NO_MOVES_KEPT, name=name)
    return json_line({field: found[0].get(field) for field in _OF_A_TRANSCRIPT})

"""One game out of a file of rows."""

from collections.abc import Iterator

from ...support.errors import InputError, counted
from ...support.sources import Source
from ..text.skipped_lines import SkippedLines
from .rows import Row, json_line
from .side_file import all_rows

_OF_A_TRANSCRIPT = "format", "game", "shuffle", "seed", "rules", "title", "deal", "moves"


def _rows(source: Source, name: str, asked: str) -> Iterator[Row]:
    try:
        yield from all_rows(source, name, SkippedLines())
    except InputError as error:
        raise InputError(f"with a file, {asked} picks a game from the rows of `strategy -o`; {error}") from None


def picked_game(source: Source, name: str, wanted: Row) -> str:
    """The transcript of the one row that has these fields."""
    found: list[Row] = []
    asked = " ".join(f"--{field} {value}" for field, value in wanted.items())
    for row in _rows(source, name, asked):
        if wanted.items() <= row.items():
            if found and (row.get("seed"), row.get("line")) != (found[0].get("seed"), found[0].get("line")):
                raise InputError(f"{name} has many games; pick one by --seed, or in a file of deals by --line")
            found.append(row)
    if not found:
        raise InputError(f"{name} has no row for {asked}")
    if found[1:]:
        players = ", ".join(str(row.get("player")) for row in found[:10])
        raise InputError(f"{name} has {counted(len(found), 'game')} for {asked}; pick one by --player: {players}")
    if "moves" not in found[0]:
        raise InputError(f"{name} was made without --moves; play that game again with it, and another -o")
    return json_line({field: found[0].get(field) for field in _OF_A_TRANSCRIPT})

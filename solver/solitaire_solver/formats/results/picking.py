"""Picks one game out of a file of rows."""

from collections.abc import Iterator

from ...games.rules import Settings, settings_of
from ...support.errors import ErrorKind, InputError, counted
from ...support.sources import Source
from ..text.skipped_lines import SkippedLines
from .rows import Row, json_line, rules_of, transcript_of
from .side_file import all_rows


def _rows(source: Source, name: str, wanted: Row) -> Iterator[Row]:
    try:
        yield from all_rows(source, name, SkippedLines())
    except InputError as error:
        raise InputError(str(error), ErrorKind.NOT_RESULTS, wanted=wanted) from None


def picked_game(source: Source, name: str, wanted: Row, settings: Settings) -> str:
    """The transcript, in JSON, of the one row that has the `wanted` fields. `settings` choose among a deal's rules."""
    found: list[Row] = []
    for row in _rows(source, name, wanted):
        if wanted.items() <= row.items():
            if found and (row.get("seed"), row.get("line")) != (found[0].get("seed"), found[0].get("line")):
                raise InputError(f"{name} has many games", ErrorKind.MANY_GAMES, wanted=wanted)
            found.append(row)
    if not found:
        raise InputError(f"{name} has no row", ErrorKind.NO_SUCH_GAME, wanted=wanted)
    if any(row["rules"] != found[0]["rules"] for row in found):
        fitting = [row for row in found if settings.items() <= settings_of(rules_of(row)).items()]
        if not fitting or any(row["rules"] != fitting[0]["rules"] for row in fitting):
            names = "; ".join(dict.fromkeys(str(rules_of(row)) for row in found))
            raise InputError(f"{name} has that deal under several sets of rules, so give those of one: {names}")
        found = fitting
    if found[1:]:
        players = [str(row.get("player")) for row in found]
        message = f"{name} has {counted(len(found), 'game')}"
        raise InputError(message, ErrorKind.MANY_GAMES, wanted=wanted, players=players)
    if "moves" not in found[0]:
        raise InputError(f"{name} has no moves for that game", ErrorKind.NO_MOVES_KEPT, name=name)
    return json_line(transcript_of(found[0]))

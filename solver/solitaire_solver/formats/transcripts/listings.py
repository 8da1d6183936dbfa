"""Reads a pack of levels or a CSV file of results as lines of JSON, a deal on each."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple, TextIO

from ...games.registry import SETTINGS
from ...support.errors import InputError, file_errors, quoted
from ...support.limits import require_size
from ...support.sources import bounded_lines, name_of, start_of
from ..deals.layouts.documents import begins_as_a_pack
from ..results.reading import begins_as_csv, rows_in
from ..results.rows import Row, json_line, transcript_of

LONGEST_PACK = 100_000_000  # characters; the most levels have half of that with a line for each move
_OF_THE_GAME = "format", "game", "rules", *SETTINGS


class Listing(NamedTuple):
    unit: str  # what the number of a line counts
    lines: Iterator[str]


def listing_in(file: TextIO) -> Listing | None:
    """The deals of a newly opened file, if it is a pack or CSV. Any other file is left unread."""
    if begins_as_a_pack(start := start_of(file)):
        return Listing("level", _levels_in(file))
    return Listing("line", _rows_in(file)) if begins_as_csv(start) else None


def are_json_rows(text: str) -> bool:
    """Whether the text begins with two objects, each on a line."""
    return bool(re.match(r"\s*\{.*\}\s*\n\s*\{", text))


def _levels_in(file: TextIO) -> Iterator[str]:
    with file_errors("read", name_of(file)):
        text = file.read(LONGEST_PACK + 1)
    require_size(len(text), LONGEST_PACK, "a pack")
    try:
        pack = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"a pack is one JSON object, alone in its file, and this is not: {error}") from None
    if not isinstance(pack.get("levels"), list):
        raise InputError('a pack has its "levels" as a list, beside its "rules"')
    shared = {name: value for name, value in pack.items() if name not in ("levels", "title")}
    for number, level in enumerate(pack["levels"], 1):
        yield json_line(_with_shared(shared, level, number))


def _with_shared(shared: Row, level: Any, number: int) -> Row:
    if not isinstance(level, dict):
        raise InputError(f"level {number} of the pack is {quoted(json.dumps(level))}, and not an object")
    for name in (name for name in _OF_THE_GAME if name in shared and level.get(name, shared[name]) != shared[name]):
        raise InputError(f'level {number} and its pack differ in "{name}"')
    return {"level": number} | shared | level


def _kind_of(row: Row) -> Row:
    return (
        {"player": row["player"], "won": row["won"]} if row.get("player") else {"goal": row.get("goal"), "line": None}
    )


def _rows_in(file: TextIO) -> Iterator[str]:
    """Blank lines stand for all others, so that each row keeps its line number."""
    for text, row in rows_in(bounded_lines(file), name_of(file)):
        if row:
            yield json_line(transcript_of(row) | _kind_of(row))
        yield from "\n" * (text.rstrip("\n").count("\n") + (not row))

"""The side file `NAME.part`, where rows that belong among those of `NAME` wait until the run ends."""

from collections.abc import Callable, Iterator
from itertools import chain, count, islice
from operator import itemgetter
from os.path import lexists
from pathlib import Path

from ...support.errors import InputError, file_errors
from ...support.files import locked
from ...support.sources import Source, bounded_lines, opened
from ..text.skipped_lines import SkippedLines
from .reading import rows_in
from .rows import Row, key_of, variant_of
from .run_tally import LARGEST_TALLY, RunTally, begins_as_a_tally


def side_of(path: Path) -> Path:
    path = path.resolve() if path.is_symlink() else path
    return path.with_name(path.name + ".part")


def set_aside(path: Path, warn: Callable[[str], None]) -> None:
    """Renames a side file left by an earlier file of this name. It is kept, as that file may only have moved."""
    if (side := side_of(path)).is_file():
        names = (side.with_name(f"{side.name}.{number}") for number in count(1))
        with locked(side), file_errors("rename", side):
            aside = side.rename(next(name for name in names if not lexists(name)))
        warn(f"{side} was left by an earlier {path.name}, and its rows are not taken in; it is now {aside.name}")


def all_rows(
    source: Source, name: str, left_out: SkippedLines, on_tally: Callable[[RunTally], object] | None = None
) -> Iterator[Row]:
    """A file's rows as they will be once those in its side file are merged in. A tally goes to `on_tally`."""
    side = side_of(Path(source)) if isinstance(source, str | Path) else None
    try:
        waiting = {_place_of(row) for row in _rows(side, side.name)} if side and side.is_file() else set()
    except InputError as error:
        waiting = set()
        left_out.remark("side", f"the rows that wait beside it are left out: {error}")
    rows = _rows(source, name, left_out, on_tally)
    return _merged(rows, side, waiting, left_out) if side and waiting else rows


def _merged(rows: Iterator[Row], side: Path, waiting: set[tuple[int, object]], left_out: SkippedLines) -> Iterator[Row]:
    last_key, outdated = -1, []
    for row in rows:
        last_key = max(last_key, key_of(row))
        if _place_of(row) in waiting:
            outdated.append(row)
        else:
            yield row
    if max(waiting)[0] <= last_key:
        left_out.remark("side", f"rows that wait in {side.name} until their run ends count too: {len(waiting):,}")
        yield from _rows(side, side.name)
    else:
        left_out.remark("side", f"the rows in {side.name} are left out, as they were left by an earlier file")
        yield from outdated


def _place_of(row: Row) -> tuple[int, object]:
    return key_of(row), variant_of(row)


def _rows(
    source: Source,
    name: str,
    left_out: SkippedLines | None = None,
    on_tally: Callable[[RunTally], object] | None = None,
) -> Iterator[Row]:
    with opened(source) as file:
        start = list(islice(lines := bounded_lines(file), 20))  # enough to tell a tally
        if on_tally and begins_as_a_tally("".join(start)):
            with file_errors("read", name):
                on_tally(RunTally.read("".join(start) + file.read(LARGEST_TALLY + 1), name))
        else:
            yield from filter(None, map(itemgetter(1), rows_in(chain(start, lines), name, left_out)))

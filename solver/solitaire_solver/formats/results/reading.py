"""Reads rows back, also after a spreadsheet or a data frame has saved them again."""

import csv
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice, product
from pathlib import Path
from typing import TextIO

from ...games.registry import SETTINGS
from ...games.result import RESULT_FIELDS
from ...support.errors import InputError
from ...support.sources import bounded_lines, opened
from ..text.skipped_lines import SkippedLines
from .fields import row_from
from .patterns import RowPatterns
from .rows import BOM, COLUMNS, CSV_HEADER, GAME_FIELDS, Row

MOST_TITLE_LINES = 10
MOST_LINES_IN_A_CELL = 12
MOST_BLANK_LINES = 1 << 20  # a spreadsheet may save all of its rows
_JSON_START = '{"format": '
_FIELDS_BY_RELEASE = RESULT_FIELDS, *(RESULT_FIELDS[: RESULT_FIELDS.index(new)] for new in ("confirmed_by", "points"))
_KINDS_OF_ROW = [
    list(dict.fromkeys(chain(*parts)))
    for parts in product(
        (*_FIELDS_BY_RELEASE, GAME_FIELDS, GAME_FIELDS[:-1]),
        (("line", "deal", "title"), ()),
        (("moves",), ()),
        (("difficulty", "deal", "rating", "date"), ("rating",)),
    )
]


def _header_in(line: str) -> tuple[list[str], str] | None:
    """The column names and the separator of a CSV header, or None if the line is not one."""
    if "verdict" not in line.lower() or len(line) > 10_000 or line.lstrip().startswith("{"):
        return None
    separator = max(",;\t", key=line.count)  # `csv.Sniffer` would be misled by one comma in a name
    cells = line.split(separator)
    names = [re.sub("[ -]", "_", cell.strip().strip('"').strip().lower()).removeprefix("rules.") for cell in cells]
    return (names, separator) if {"seed", "verdict", "format"} <= set(names) else None


def begins_as_csv(start: str) -> bool:
    return any(map(_header_in, start.splitlines()[: MOST_TITLE_LINES + 1]))


def _is_blank(line: str) -> bool:
    return line.strip(' \t\r\n,;"\x1a') in ("", "sep=")


class _Reader:
    """Reads rows line by line: as JSON, or as CSV once it has met a header."""

    def __init__(self) -> None:
        self.columns: list[str] = []
        self.separator = ","
        self.previous = ""  # the last whole row under this header
        self.patterns = RowPatterns()

    def read(self, line: str) -> Row | None:
        """The row on a line, or None for a header or a blank line."""
        if line.lstrip().startswith("{"):
            self.patterns.learn(line, row := row_from(self._object_in(line)), ())
            return row
        if header := _header_in(line):
            (self.columns, self.separator), self.previous, self.patterns = header, "", RowPatterns()
        if header or _is_blank(line):
            return None
        if re.match(r"\s*\[\s*(\{|$)", line):
            raise InputError("these rows are one JSON array; save them a row a line (in pandas, lines=True)")
        if not self.columns:
            raise InputError("this is neither a row in JSON nor the header of a CSV file of results")
        cells = self._cells_in(line)
        if any(cell.strip() for cell in cells[len(self.columns) :]):
            raise InputError(f"this row has {len(cells)} cells, and the header has {len(self.columns)}")
        row = row_from(dict(zip(self.columns, cells, strict=False)), from_cells=True)
        self.previous = line
        self.patterns.learn(line, row, tuple(self.columns))
        return row

    def _object_in(self, line: str) -> Row:
        try:
            row: Row = json.loads(line)
        except (json.JSONDecodeError, RecursionError) as error:
            raise InputError(f"this is no row of results: {error}") from None
        except ValueError:
            raise InputError("this is no row of results: it has too long a number") from None
        return row

    def _cells_in(self, line: str) -> list[str]:
        try:
            return next(csv.reader([line], delimiter=self.separator, skipinitialspace=True))
        except csv.Error as error:
            raise InputError(f"this is no row of results: {error}") from None

    def is_cut_short(self, line: str) -> bool:
        """Whether a line may be a row that a crash cut short. A whole row with no newline is not."""
        if line.endswith("\n") or not line.strip():
            return False
        if line.startswith("{"):
            is_open = not line.rstrip().endswith("}") or line.count("{") > line.count("}") or line.count('"') % 2 == 1
            return is_open and _begins_as_a_json_row(line)
        if not self.columns:
            return CSV_HEADER.startswith(line) and not _header_in(line)
        is_as_written = self.separator == "," and tuple(self.columns) == COLUMNS[: len(self.columns)]
        return bool(re.match(r"[0-9]*(,[a-z]*(,|$)|$)", line)) and self._lacks_its_end(
            self._cells_in(line), is_as_written
        )

    def _lacks_its_end(self, cells: list[str], is_as_written: bool) -> bool:
        if not "".join(cells[self.columns.index("format") :]).strip():
            return True
        if not is_as_written or len(cells) > len(self.columns):
            return False
        above = self._cells_in(self.previous)
        if len(cells) < len(above or self.columns):
            return True
        # A setting's default is an empty cell, which only the row above can tell from a cell that was cut off.
        setting, last = SETTINGS.get(self.columns[len(cells) - 1]), cells[-1].strip()
        if not setting or last in setting.words:
            return False
        return any(word.startswith(last) for word in setting.words) if last else not above or bool(above[-1])


def _begins_as_a_json_row(line: str) -> bool:
    """Whether the line's fields begin one of our kinds of row. A transcript shares only the first few."""
    outermost = re.sub(r'"(rules|moves)": [{[][^]}]*', r'"\1": ', line)
    names = re.findall(r'(?:^\{|, )"(\w*)(?:":|"?$)', outermost)
    return _JSON_START.startswith(line[: len(_JSON_START)]) and any(
        " ".join(row).startswith(" ".join(names)) for row in _KINDS_OF_ROW
    )


def _records(lines: Iterable[str], reader: _Reader) -> Iterator[tuple[int, str]]:
    """Yields numbered lines, joining those of a quoted cell, as a data frame writes a deal on several."""
    numbered = enumerate(lines, 1)
    for number, line in numbered:
        if reader.columns and line.count('"') % 2:
            for _, more in islice(numbered, MOST_LINES_IN_A_CELL):
                if (line := line + more).count('"') % 2 == 0:
                    break
        yield number, line


def rows_in(lines: Iterable[str], name: str, left_out: SkippedLines | None = None) -> Iterator[tuple[str, Row | None]]:
    """Yields each line with its row, or with None. A title, and a last line that was cut short, are skipped."""
    reader, left_out = _Reader(), left_out or SkippedLines()
    first_line_error: InputError | None = None  # the first line's error, raised if no header follows it
    blank = 0  # consecutive blank lines
    for number, line in _records(lines, reader):
        if row := reader.patterns.read(line):
            blank, reader.previous = 0, reader.previous if line[0] == "{" else line
            yield line, row
            continue
        if blank := blank + 1 if line[-1] == "\n" and _is_blank(line) else 0:
            if blank > MOST_BLANK_LINES:
                raise InputError(
                    f"{name}, line {number}: there are more than {MOST_BLANK_LINES:,} blank lines in a row"
                )
            yield line, None
            continue
        try:
            if not first_line_error and reader.is_cut_short(line):
                left_out.remark("end", f"line {number} was cut short, or may have been, and is left out")
                return
            row = reader.read(line.removeprefix(BOM))
        except InputError as error:
            fault = first_line_error or error.within(f"{name}, line {number}")
            if reader.columns or number > MOST_TITLE_LINES or re.match(r"\s*(\{|\[\s*(\{|$))", line):
                raise fault from None
            first_line_error, row = fault, None
            left_out.add(number, line)
        first_line_error = None if reader.columns else first_line_error
        if row and first_line_error:
            raise first_line_error
        yield line, row
    if first_line_error:
        raise first_line_error


def readable_rows(file: TextIO) -> Iterator[Row]:
    """Yields the rows that can be read, and ignores anything else in the file."""
    reader = _Reader()
    with suppress(InputError):
        for _, line in _records(bounded_lines(file), reader):
            with suppress(InputError):
                if row := reader.read(line.removeprefix(BOM)):
                    yield row


def what_was_changed(path: Path) -> str | None:
    """How a file of results was saved again so that new rows would not fit it, in words; or None."""
    with opened(path, is_input=False) as file:
        lines = list(islice(iter(lambda: file.readline(10_001), ""), MOST_TITLE_LINES + 1))
        is_utf_8 = file.encoding.startswith("utf-8")
    number, header = next(((n, found) for n, line in enumerate(lines) if (found := _header_in(line))), (0, None))
    if not is_utf_8 and (header or "".join(lines[:1]).startswith("{")):
        return "in UTF-16"
    if not header or not lines[number].endswith("\n"):
        return None
    if header[1] != ",":
        return f"with {'semicolons' if header[1] == ';' else 'tabs'} between its cells"
    if number:
        return "with a title above its header"
    return None if tuple(header[0]) == COLUMNS[: len(header[0])] else "with other columns"

"""Reads a row quickly if it differs only in its numbers from one that has been read with care."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from .rows import Row, line_pieces

MOST_PATTERNS = 24
MOST_TRIES = 200

_WHOLE = "0|[1-9][0-9]{0,14}"
_NUMBERS: dict[str, tuple[str, Callable[[str], Any]]] = {
    "seed": ("[0-9]{1,99}", str),
    "length": (_WHOLE, int),
    "score": (_WHOLE, int),
    "nodes": (_WHOLE, int),
    "seconds": (r"(?:0|[1-9][0-9]{0,8})\.[0-9]{1,9}|[1-9](?:\.[0-9]{1,9})?e-0[0-9]", float),
}


class _Pattern(NamedTuple):
    match: Callable[[str], re.Match[str] | None]
    row: Row
    gaps: list[tuple[int, str, Callable[[str], Any]]]  # each one's group, field and type


class RowPatterns:
    """The forms of the rows so far, as a batch of seeds writes them under one header."""

    def __init__(self) -> None:
        self.patterns: list[_Pattern] = []
        self.tries = 0

    def read(self, line: str) -> Row | None:
        for match, model, gaps in self.patterns:
            if found := match(line):
                row = model.copy()
                for group, name, number in gaps:
                    row[name] = number(found[group])
                return row
        return None

    def learn(self, line: str, row: Row, columns: tuple[str, ...]) -> None:
        """Keeps the form of a line that has given this row, if writing the row gives the line again."""
        self.tries += 1
        if self.tries > MOST_TRIES or len(self.patterns) == MOST_PATTERNS or {"deal", "moves", "title"} & row.keys():
            return
        names = [name for name in _NUMBERS if row.get(name) is not None]
        texts, gaps = line_pieces(row, names, "json" if line.startswith("{") else "csv", columns)
        if sorted(gaps) == sorted(names):
            groups = [*(f"({_NUMBERS[name][0]})" for name in gaps), ""]
            match = re.compile(
                "".join(re.escape(text) + group for text, group in zip(texts, groups, strict=True))
            ).fullmatch
            if match(line):
                readers = [(group, name, _NUMBERS[name][1]) for group, name in enumerate(gaps, 1)]
                self.patterns.append(_Pattern(match, row.copy(), readers))

"""Collects the lines that a reader skipped, for one short warning about each file."""

import inspect
import warnings
from dataclasses import dataclass, field
from pathlib import Path

from ...support.errors import InputWarning, printable, quoted

MOST_SPANS = 6
_PACKAGE = str(Path(__file__).parents[2])


@dataclass
class SkippedLines:
    spans: list[tuple[int, int]] = field(default_factory=list)  # the first and last lines of the first few runs
    more: int = 0
    example: str = ""
    remarks: dict[str, str] = field(default_factory=dict)  # the first remark on each subject

    def add(self, number: int, text: str) -> None:
        self.example = self.example or quoted(printable(text[:200]))
        if self.spans and self.spans[-1][1] == number - 1:
            self.spans[-1] = self.spans[-1][0], number
        elif len(self.spans) < MOST_SPANS:
            self.spans.append((number, number))
        else:
            self.more += 1

    def remark(self, subject: str, words: str) -> None:
        self.remarks.setdefault(subject, words)

    def _lines(self) -> str:
        named = ", ".join(f"line {a}" if a == b else f"lines {a} to {b}" for a, b in sorted(self.spans))
        if len(self.spans) == 1 and named.startswith("line "):
            return f"{named} was left out: {self.example}"
        more = f" and {self.more:,} more" if self.more else ""
        return f"{named}{more} were left out, such as {self.example}"

    def warn(self, name: str = "") -> None:
        if parts := [*([self._lines()] if self.spans else []), *self.remarks.values()]:
            warnings.warn(": ".join(filter(None, (name, "; ".join(parts)))), InputWarning, stacklevel=_callers_level())


def _callers_level() -> int:
    """The stack level of the first frame outside this package, so that a warning points at the caller."""
    level, frame = 0, inspect.currentframe()
    while frame and frame.f_code.co_filename.startswith(_PACKAGE):
        level, frame = level + 1, frame.f_back
    return level

"""Limits how far a file is read without finding a deal, so that a file of anything else is refused quickly."""

from collections.abc import Iterable, Iterator

from ....support.errors import InputError
from ....support.limits import LONGEST_DEAL, LONGEST_TRANSCRIPT
from ...text.lines import Kind, Line
from .classifying import MOST_LINES, classified

MOST_CHARACTERS, MOST_PROSE = 2 * LONGEST_TRANSCRIPT, LONGEST_DEAL
_LIMIT = f"a deal must come within {MOST_LINES:,} lines and {MOST_CHARACTERS:,} characters, or {MOST_PROSE:,} of prose"


class Gap:
    """Counts what has been read since the last usable deal. So many lines may have been `left_out` `after` one.

    `before` lines of the file lie before the first that is read.
    """

    def __init__(self, before: int = 0, after: int = 0, left_out: int = 0) -> None:
        self.before, self.after, self.left_out = before, after, left_out
        self.fault: InputError | None = None
        self.lines = self.characters = self.prose = 0

    def end(self) -> None:
        self.lines = self.characters = self.prose = 0

    def lines_of(self, texts: Iterable[str]) -> Iterator[Line]:
        """Yields the classified lines. At a limit it stops without raising, so that the last deal is still read."""
        for line in classified((text.rstrip("\r\n") for text in texts), self.before + 1):
            if self.left_out and line.number > self.after:
                line = line._replace(number=line.number + self.left_out)
            self.lines, self.characters = self.lines + 1, self.characters + len(line.text)
            self.prose += len(line.text) + 1 if line.kind is Kind.PROSE else 0
            if self.lines > MOST_LINES or self.characters > MOST_CHARACTERS or self.prose > MOST_PROSE:
                self.fault = line.error(f"there is no deal here, and the rest is not read: {_LIMIT}")
                return
            yield line

    def refuse_if_too_long(self) -> None:
        if self.fault:
            raise self.fault

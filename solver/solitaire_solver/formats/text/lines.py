"""A line of a deal file, with its kind."""

from enum import Enum, auto
from typing import NamedTuple

from ...support.errors import ErrorKind, InputError
from .labels import without_from_its_end


class Kind(Enum):
    BLANK = auto()
    COMMENT = auto()  # also a ruled line, a code fence, or the letters over columns
    HEADING = auto()  # such as `tableau:`, over cards
    PROSE = auto()
    TITLE = auto()
    SETTING = auto()
    CARDS = auto()
    UNSURE = auto()  # what a picture left in doubt
    UNORDERED = auto()  # the moves whose order a recording did not show
    MOVES = auto()  # with no words, the heading `moves:`
    FOREIGN_MOVES = auto()
    DEAL = auto()  # all the lines of a format that has a signature, as one


OF_A_DEAL = Kind.CARDS, Kind.DEAL
OF_MOVES = Kind.MOVES, Kind.FOREIGN_MOVES


class Line(NamedTuple):
    number: int
    kind: Kind
    text: str  # as it was written
    words: list[str]  # after the label; cards and moves are in standard form
    label: str | None = None  # what stands before a colon, in lower case
    name: str | None = None  # the setting, the pile or the format that it is

    @property
    def is_stock_from_its_end(self) -> bool:
        return self.name == "stock" and without_from_its_end(self.label or "") != (self.label or "")

    def error(self, message: str, kind: ErrorKind = ErrorKind.INVALID) -> InputError:
        return InputError(f"line {self.number}: {message}", kind)

    def parts(self) -> "list[Line]":
        """Splits a line of the kind DEAL back into the lines of its text."""
        return [Line(number, Kind.CARDS, text, []) for number, text in enumerate(self.text.split("\n"), self.number)]

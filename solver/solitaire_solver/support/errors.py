"""The errors that the library raises, and helpers for their messages."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from enum import StrEnum, auto
from typing import Any, Self


class ErrorKind(StrEnum):
    """What is wrong with an input, where a front end may have a remedy to offer. The comments name the facts."""

    INVALID = auto()  # the message says it all
    MANY_DEALS = auto()  # the input has many deals, where one was wanted
    UNSEEN_CARDS = auto()  # the deal has `??`, where every card is needed
    UNSURE = auto()  # the deal has doubts from a picture, where it must be certain
    COUNT_UNSURE = auto()  # a game cannot be led, as a picture does not show how many cards are left to draw
    PICTURE = auto()  # the input is a screenshot or a video, where text was wanted
    FORMULA = auto()  # the input is a formula, where a deal was wanted
    BAD_MOVES = auto()  # a transcript's deal can be read, and its moves cannot be played
    PAST_THE_END = auto()  # more moves were asked for than a transcript has: `after`, `moves`
    NO_STOCK = auto()  # a waste is given and no stock: `missing`, the number of cards in no pile
    OTHER_NUMBERING = auto()  # a number's spelling and the numbering that was chosen disagree: `chosen`
    FOREIGN_COMMAND = auto()  # another solver's command line: `draw`, and `seed` and `shuffle`, or `deal`
    WOULD_OVERWRITE = auto()  # the file may be the only copy of what it holds
    NOT_A_FILE = auto()  # results are to be kept in a pipe or a device
    OTHER_RESULTS = auto()  # a file that cannot be resumed: `other_players`, and maybe `path` and `mismatch`
    OTHER_GAMES = auto()  # a file of games that resumes only if forced: `path`, `changes`, and maybe `mismatch`
    NOT_RESULTS = auto()  # a game was to be picked from a file that has no rows: `wanted`
    NO_SUCH_GAME = auto()  # no row matches: `wanted`
    MANY_GAMES = auto()  # several rows match: `wanted`, and `players` if they are all of one deal
    NO_MOVES_KEPT = auto()  # the row that was picked has no moves: `name`
    LIMITS_TOO_LOW = auto()
    SEEN_ALREADY = auto()  # a player gives a card for the second time: `card`
    CARD_AWAITED = auto()  # a player moves before giving a card that has turned up
    TABLE_TOO_SMALL = auto()  # the piles that a player has entered leave too many cards for the stock
    TABLE_IS_WHOLE = auto()  # a player answers, or takes an answer back, after the first table is entered
    MOVES_DO_NOT_FIT = auto()  # with a card corrected, the last `back` moves could not have been made
    FIRST_FOUNDATIONS = auto()  # a player corrects a card that was on the foundations of the first table


class InputError(ValueError):
    """A deal, transcript, result file or option cannot be used.

    The message says why, and names no command or control. A front end adds its own remedy by the `kind` and `facts`.
    """

    def __init__(self, message: str, kind: ErrorKind = ErrorKind.INVALID, **facts: Any) -> None:
        super().__init__(message)
        self.kind, self.facts = kind, facts

    def within(self, place: str) -> Self:
        """The same error, with a line or a file named before its message."""
        error = copy(self)
        error.args = (f"{place}: {self}",)
        return error


class InputWarning(UserWarning):
    """Part of an input was left out. The message names the lines."""


class IllegalMoveError(ValueError):
    """A move breaks a rule. The message names the rule."""


class LimitError(Exception):
    """A limit left a question open. The message names the limit."""


class SolverError(RuntimeError):
    """A fault of the program, such as a line that the referee rejects."""


def rejection(name: str, reason: str) -> SolverError:
    return SolverError(f"the referee rejects the line found for {name}: {reason}")


def require_extra(module: str, extra: str, purpose: str) -> None:
    from importlib.util import find_spec

    if find_spec(module) is None:
        raise InputError(f'{purpose} needs the optional extra `{extra}`: in a checkout, pip install ".[{extra}]"')


@contextmanager
def file_errors(action: str, name: object) -> Iterator[None]:
    """Turns an OSError into an InputError that names the file. Wrap only that file's own work in it."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        is_held = os.name == "nt" and isinstance(error, PermissionError)
        advice = "; if another program has it open, close it there" if is_held else ""
        raise InputError(f"cannot {action} {name}: {error.strerror or error}{advice}") from error


def printable(text: str) -> str:
    """The text on one line, without the control characters that a terminal would obey."""
    return " ".join("".join(char if char.isprintable() else " " for char in text).split())


def quoted(word: str) -> str:
    return repr(word if len(word) <= 30 else word[:30] + "...")


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"

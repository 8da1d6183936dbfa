"""A game that is begun again is an attempt, and is kept in a file of its own beside that of the game."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count, takewhile
from os.path import lexists
from pathlib import Path

from ...support.files import write_text
from ...support.overwriting import require_empty
from ...support.sources import text_in

MANY_MOVES = 10  # of cards; to take back fewer is part of playing with undo


def _names(game_file: Path) -> Iterator[Path]:
    return (game_file.with_stem(f"{game_file.stem}-attempt-{number}") for number in count(1))


def attempts_beside(game_file: Path) -> list[Path]:
    return list(takewhile(lexists, _names(game_file)))


def _shared(one: Sequence[str], other: Sequence[str]) -> int:
    """How many moves they begin with alike. Their cards do not count, as those may have been corrected."""
    return sum(takewhile(bool, (own[2:] == others[2:] for own, others in zip(one, other, strict=False))))


class Attempts:
    """Follows a game as it is saved, and keeps it as it stood before it was taken back far."""

    def __init__(self, game_file: Path) -> None:
        self.game_file = game_file
        self.moves: tuple[str, ...] = ()  # before any undos since the last move
        self.text = ""  # the file then; empty if it has been kept
        self.found_there: int | None = None  # how many moves it had when it was opened
        self.untold: Path | None = None

    def follow(self, moves: tuple[str, ...], text: str) -> None:
        shared = _shared(self.moves, moves)
        if self.found_there is None:
            self.found_there = len(moves)
        elif shared < self.found_there - 1 or sum(" " in move for move in self.moves[shared:]) >= MANY_MOVES:
            self.keep()
        if len(moves) > shared or len(moves) == len(self.moves):
            self.moves, self.text = moves, text

    def keep(self) -> None:
        """Under the first name that is free, unless one holds this very attempt."""
        for path in _names(self.game_file) if self.text else ():
            if is_free := not lexists(path):
                write_text(path, self.text, partial(require_empty, path))
            if is_free or (path.is_file() and text_in(path, is_input=False) == self.text):
                self.untold, self.text, self.found_there = path, "", 0
                return

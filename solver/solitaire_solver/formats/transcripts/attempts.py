"""Keeps an *attempt*, a game that was restarted or taken far back, in a file beside the saved game."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count, takewhile
from os.path import lexists
from pathlib import Path

from ...support.files import write_text
from ...support.overwriting import require_empty
from ...support.sources import text_in

MANY_MOVES = 10  # undoing fewer moves of cards is part of playing with undo


def _names(game_file: Path) -> Iterator[Path]:
    return (game_file.with_stem(f"{game_file.stem}-attempt-{number}") for number in count(1))


def attempts_beside(game_file: Path) -> list[Path]:
    return list(takewhile(lexists, _names(game_file)))


def _common_moves(one: Sequence[str], other: Sequence[str]) -> int:
    """Counts the first moves that two games share. Only piles are compared, as cards may have been corrected."""
    return sum(takewhile(bool, (own[2:] == others[2:] for own, others in zip(one, other, strict=False))))


class Attempts:
    """Follows a game as it is saved, and keeps a copy of it from before it was taken far back."""

    def __init__(self, game_file: Path) -> None:
        self.game_file = game_file
        self.moves: tuple[str, ...] = ()  # the moves before any undos since the last move
        self.text = ""  # the file's text at that point; empty once it has been kept
        self.moves_at_opening: int | None = None  # how many moves it had when it was opened
        self.unreported: Path | None = None

    def follow(self, moves: tuple[str, ...], text: str) -> None:
        shared = _common_moves(self.moves, moves)
        if self.moves_at_opening is None:
            self.moves_at_opening = len(moves)
        elif shared < self.moves_at_opening - 1 or sum(" " in move for move in self.moves[shared:]) >= MANY_MOVES:
            self.keep()
        if len(moves) > shared or len(moves) == len(self.moves):
            self.moves, self.text = moves, text

    def keep(self) -> None:
        """Writes the attempt under the first free name, unless a file already holds it."""
        for path in _names(self.game_file) if self.text else ():
            if is_free := not lexists(path):
                write_text(path, self.text, partial(require_empty, path))
            if is_free or (path.is_file() and text_in(path, is_input=False) == self.text):
                self.unreported, self.text, self.moves_at_opening = path, "", 0
                return

"""A game that is begun again is an attempt, and is kept in a file of its own beside that of the game."""

from collections.abc import Iterator
from itertools import count, takewhile
from operator import eq
from os.path import lexists
from pathlib import Path

from ..api.moves import Transcript
from ..core.files import write_text
from ..core.overwriting import require_nothing_in
from ..core.sources import text_in

MANY_MOVES = 10  # of cards; to take back fewer at once is part of playing with undo


def _names(game_file: Path) -> Iterator[Path]:
    return (game_file.with_stem(f"{game_file.stem}-attempt-{number}") for number in count(1))


def attempts_beside(game_file: Path) -> list[Path]:
    return list(takewhile(lexists, _names(game_file)))


def keep(text: str, game_file: Path) -> Path:
    """Under the first name that is free, unless one holds this very attempt."""
    for path in _names(game_file):
        if not lexists(path):
            write_text(path, text, lambda: require_nothing_in(path))  # noqa: B023
            break
        if path.is_file() and text_in(path, is_input=False) == text:
            break
    return path


def gives_up(before: Transcript, after: Transcript, found_there: tuple[str, ...]) -> bool:
    """Whether one step has taken back many moves, or several of those that the game had when it was opened."""
    kept = sum(takewhile(bool, map(eq, before.moves, after.moves)))
    if before.moves[: len(found_there)] == found_there and len(found_there) - kept > 1:
        return True
    return sum(" " in move for move in before.moves[kept:]) >= MANY_MOVES

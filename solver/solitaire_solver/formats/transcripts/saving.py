"""Keeps a game in play on disk, in a form that every command reads."""

import re
from functools import partial
from pathlib import Path

from ...games.moves import Transcript
from ...support.errors import InputError
from ...support.files import append_text, is_a_stream, write_text
from ...support.overwriting import has_content, is_same_file, refusal
from ...support.sources import text_in
from .attempts import Attempts
from .writing import TranscriptWriter, format_game, format_of

PLAYED = "A game in play."
FOR_THE_APP = "# For the web app: "  # begins the last line of a file that the web app has saved


class Saver:
    def __init__(self, path: Path | None, source: str | None, is_forced: bool) -> None:
        """Refuses to save over any file but `source`, the one that the game goes on from, unless it is forced."""
        if path and not is_forced and has_content(path) and not (source and is_same_file(source, path)):
            raise refusal(path, "is not the game that is being played")
        if path and format_of(path) not in ("text", "json"):
            raise InputError(f"a game in play is saved as text or as JSON, not as {path.suffix}")
        self.path, self.is_forced = path, is_forced
        self.game: Transcript | None = None
        self.remark, self.is_saved = PLAYED, False
        self.writer, self.last_text = TranscriptWriter(), ""
        self.stamp: tuple[int, ...] | None = None  # the file's time and size when it was last written here
        self.attempts = Attempts(path) if path and not is_a_stream(path) else None

    def save(self, game: Transcript, remark: str = PLAYED) -> None:
        if (game, remark) != (self.game, self.remark):
            self.game, self.remark, self.is_saved = game, remark, False
        if self.path and not self.is_saved:
            text = self.writer.written(*game, remark, format_of(self.path))
            if self.attempts:
                self.attempts.follow(game.moves, text)
            if self.path.is_file() and self.stamp == _stamp_of(self.path) and text.startswith(self.last_text):
                append_text(self.path, text[len(self.last_text) :])
            else:
                write_text(self.path, text, partial(self._require_its_own, self.path, text))
            self.is_saved, self.last_text, self.stamp = True, text, _stamp_of(self.path)

    def _require_its_own(self, path: Path, text: str) -> None:
        if not self.is_forced and has_content(path):
            if self.stamp not in (None, _stamp_of(path)):
                raise refusal(path, "has been changed since this game was saved in it")
            if not self.stamp and _without_notes(text_in(path, is_input=False)) != _without_notes(text):
                raise refusal(path, "is the input, and is not just as it was saved")

    def keep_the_attempt(self) -> None:
        if self.attempts:
            self.attempts.keep()

    def newly_kept(self) -> Path | None:
        """The file of an attempt that the player has not yet been told of. Each is returned once."""
        if not self.attempts:
            return None
        kept, self.attempts.unreported = self.attempts.unreported, None
        return kept

    def save_known(self, game: Transcript, is_waiting: bool) -> None:
        """Saves the game. A last move that still waits for its card is only noted, as no position follows it."""
        deal, moves = game
        if not is_waiting:
            self.save(game)
        elif moves:
            self.save(Transcript(deal, moves[:-1]), f"{PLAYED} Next came `{moves[-1]}`, whose card was not given.")

    def text(self) -> str:
        return format_game(*self.game, self.remark, "text") if self.game else ""


def _stamp_of(path: Path) -> tuple[int, ...]:
    found = path.stat()
    return found.st_mtime_ns, found.st_size


def _without_notes(text: str) -> list[str]:
    """The lines of a saved game, without the notes on how it was to go on."""
    text = re.sub(rf"{re.escape(PLAYED)} Next came `[^`]*`, whose card was not given\.", PLAYED, text)
    return [line for line in text.splitlines() if not line.startswith(FOR_THE_APP)]

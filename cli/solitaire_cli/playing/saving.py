"""Keeps a game in play on disk, in a form that every command reads."""

import re
from pathlib import Path

from solitaire_solver import Guide, InputError, Transcript
from solitaire_solver.files import write_text
from solitaire_solver.formats.text import text_in
from solitaire_solver.transcripts.writing import format_game

from ..options import format_of
from ..overwriting import holds_something, refusal

PLAYED = "A game in play."


class Saver:
    def __init__(self, path: Path | None, may_replace: bool) -> None:
        if path and format_of(path) not in ("text", "json"):
            raise InputError(f"a game in play is saved as text or as JSON, not as {path.suffix}")
        self.path, self.may_replace = path, may_replace
        self.game: Transcript | None = None
        self.remark, self.is_saved = PLAYED, False

    def save(self, game: Transcript, remark: str = PLAYED) -> None:
        if (game, remark) != (self.game, self.remark):
            self.game, self.remark, self.is_saved = game, remark, False
        if self.path and not self.is_saved:
            text = format_game(*game, remark, format_of(self.path))
            if not self.may_replace and holds_something(self.path) and _bare(text_in(self.path)) != _bare(text):
                raise refusal(self.path, "is the input, and is not just as `play` saved it")
            write_text(self.path, text)
            self.is_saved = self.may_replace = True

    def save_known(self, guide: Guide) -> None:
        """A move whose card has not been given is only noted, as no position follows from it."""
        deal, moves = guide.transcript
        if not guide.is_waiting:
            self.save(guide.transcript)
        elif moves:
            self.save(Transcript(deal, moves[:-1]), f"{PLAYED} Next came `{moves[-1]}`, whose card was not given.")

    def text(self) -> str:
        return format_game(*self.game, self.remark, "text") if self.game else ""


def _bare(text: str) -> list[str]:
    return re.sub(rf'{PLAYED}[^"\n]*', "", text).splitlines()

"""Keeps a game in play on disk, in a form that every command reads."""

from pathlib import Path

from solitaire_solver import Guide, InputError, Transcript
from solitaire_solver.files import write_text
from solitaire_solver.transcripts.writing import format_game

from ..options import format_of

PLAYED = "A game in play."


class Saver:
    def __init__(self, path: Path | None) -> None:
        if path and format_of(path) not in ("text", "json"):
            raise InputError(f"a game in play is saved as text or as JSON, not as {path.suffix}")
        self.path = path
        self.game: Transcript | None = None
        self.remark, self.is_saved = PLAYED, False

    def save(self, game: Transcript, remark: str = PLAYED) -> None:
        if (game, remark) != (self.game, self.remark):
            self.game, self.remark, self.is_saved = game, remark, False
        if self.path and not self.is_saved:
            write_text(self.path, format_game(*game, remark, format_of(self.path)))
            self.is_saved = True

    def save_known(self, guide: Guide) -> None:
        """A move whose card has not been given is only noted, as no position follows from it."""
        deal, moves = guide.transcript
        if not guide.is_waiting:
            self.save(guide.transcript)
        elif moves:
            self.save(Transcript(deal, moves[:-1]), f"{PLAYED} Next came `{moves[-1]}`, whose card was not given.")

    def text(self) -> str:
        return format_game(*self.game, self.remark, "text") if self.game else ""

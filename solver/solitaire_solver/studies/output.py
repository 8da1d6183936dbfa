"""The options for where the rows and transcripts of many deals go."""

from pathlib import Path
from typing import NamedTuple

from ..games.solve import Backend, Goal
from ..support.limits import Limits
from .batch.tasks import SolveTask
from .dealing import JobDealer
from .transcript_folder import TranscriptFolder


class OutputOptions(NamedTuple):
    path: Path | None = None  # for the rows; with none, they are yielded
    as_json: bool = False  # yield the rows as JSON, even in a batch that also writes them to a file
    moves: bool = False  # put the moves in each row
    transcripts: Path | None = None
    transcript_format: str = "text"
    force: bool = False

    def task(self, dealing: JobDealer, goal: Goal, backend: Backend, limits: Limits, *encodings: str) -> SolveTask:
        transcript_format = self.transcript_format if self.transcripts else None
        return SolveTask(dealing.shuffle, goal, backend, limits, self.moves, encodings, transcript_format)

    def folder(self, source: str | None = None) -> TranscriptFolder:
        return TranscriptFolder(self.transcripts, self.transcript_format, self.force, source)

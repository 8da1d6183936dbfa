"""How long work tells a front end of its progress, its warnings and its errors."""

from contextlib import AbstractContextManager, nullcontext
from typing import Protocol

from .errors import InputError


class ProgressCounter(Protocol):
    def __call__(self, more: int = 1, /) -> object: ...


class Reporter:
    """Receives a job's progress, warnings and errors. A front end overrides the methods that it can show."""

    def note(self, words: str) -> None:
        """Reports something for information, such as a batch's summary."""

    def warn(self, words: str) -> None:
        """Reports that the results stand, but may not be all that was wanted."""

    def error(self, error: InputError) -> None:
        """Reports that one input of many cannot be used, while the job goes on with the rest."""

    def progress(self, total: int | None, unit: str, has_rows: bool = False) -> AbstractContextManager[ProgressCounter]:
        """Yields a function that counts the work done. `has_rows` says that the job yields rows meanwhile."""
        return nullcontext(lambda more=1: None)

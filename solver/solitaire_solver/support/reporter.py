"""Whoever waits for a job."""

from contextlib import AbstractContextManager, nullcontext
from typing import Protocol

from .errors import InputError


class ProgressCounter(Protocol):
    def __call__(self, more: int = 1, /) -> object: ...


class Reporter:
    """It hears what a job says beside its results. A front end overrides what it can show."""

    def note(self, words: str) -> None:
        """Such as a batch's summary."""

    def warn(self, words: str) -> None:
        """The results stand, but may not be all that was wanted."""

    def error(self, error: InputError) -> None:
        """One input of many cannot be used, and the job goes on with the rest."""

    def progress(self, total: int | None, unit: str, has_rows: bool = False) -> AbstractContextManager[ProgressCounter]:
        """Gives the function that counts what is done. `has_rows` if the job yields rows meanwhile."""
        return nullcontext(lambda more=1: None)

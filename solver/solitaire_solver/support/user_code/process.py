"""Starts, calls and ends the process in which a user's function runs."""

import multiprocessing
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from ..ctrl_c import deaf_to_ctrl_c
from ..errors import InputError
from .calling import CallError
from .serving import IN_A_DEBUGGER, SECONDS_TO_END, end_descendants, serve
from .sources import Sources

SECONDS_TO_LOAD = 60.0
SECONDS_TO_SAY_WHERE = 1.0
TICK_SECONDS = 0.25  # time is counted in ticks, so that a suspended machine uses none of it


class UserProcess:
    """A handle on the process of a user's function. `sources` has every module that loading it found."""

    def __init__(self, sources: Sources, attribute: str, seconds: float) -> None:
        context = multiprocessing.get_context("spawn")
        (self._calls, far_calls), (self._watch, far_watch) = context.Pipe(), context.Pipe()
        self._process = context.Process(target=serve, args=(far_calls, far_watch), daemon=True)
        self.has_ended = self._is_busy = False
        multiprocessing.current_process().daemon = False  # a worker is a daemon, and a daemon may have no child
        with far_calls, far_watch, deaf_to_ctrl_c("spawn"), _with_fixed_hashes():
            self._process.start()
        try:
            self.sources: Sources = self._ask("load", (sources, attribute), seconds := max(seconds, SECONDS_TO_LOAD))
        except BaseException as error:
            self.close()
            if isinstance(error, CallError):
                late = f"it took more than {seconds:g} s" if error.kind == "timeout" else ""
                raise InputError(f"cannot load {sources.module}:{attribute}: {late}{error.words}") from None
            raise

    def begin(self, seed: int) -> None:
        """Seeds the shared generators, and starts the clock."""
        self._ask("begin", (seed,))

    def call(self, arguments: tuple[object, ...], seconds: float) -> str | None:
        """Calls the function, and returns its string or None. Raises CallError for any other outcome."""
        value: str | None = self._ask("call", arguments, seconds)
        return value

    def end(self) -> tuple[float, str | None]:
        """The processor time since `begin`, and the data files that the function has read since it was loaded."""
        report: tuple[float, str | None] = self._ask("end", ())
        return report

    def _ask(self, request: str, arguments: tuple[object, ...], seconds: float = float("inf")) -> Any:
        try:
            self._is_busy = True
            self._calls.send((request, arguments))
            waited = 0.0
            while not self._calls.poll(min(TICK_SECONDS, seconds)):
                if (waited := waited + min(TICK_SECONDS, seconds)) >= seconds:
                    self._end_unless_debugged()
                    seconds = float("inf")
            value, error = self._calls.recv()
            self._is_busy = False
        except (EOFError, OSError):
            self.close()
            raise CallError("killed", "its process died") from None
        if error:
            raise error
        return value

    def _end_unless_debugged(self) -> None:
        self._watch.send("where")
        place = self._watch.recv() if self._watch.poll(SECONDS_TO_SAY_WHERE) else " (in compiled code)"
        if place != IN_A_DEBUGGER:
            self.close()
            raise CallError("timeout", place)

    def close(self) -> None:
        """Ends the process. Unless it is in a call, it first has time to save its files, as any program does."""
        self.has_ended = True
        self._calls.close()
        self._process.join(0 if self._is_busy else SECONDS_TO_END)
        if self._process.is_alive():
            end_descendants(self._process.pid)
            with suppress(PermissionError):  # on Windows, if it is ending already
                self._process.kill()
            self._process.join()
        self._watch.close()


@contextmanager
def _with_fixed_hashes() -> Iterator[None]:
    """Fixes PYTHONHASHSEED for a process that starts meanwhile, so that sets of strings have one order in each."""
    before = os.environ.get("PYTHONHASHSEED")
    os.environ["PYTHONHASHSEED"] = "0"
    try:
        yield
    finally:
        if before is None:
            del os.environ["PYTHONHASHSEED"]
        else:
            os.environ["PYTHONHASHSEED"] = before

"""One worker on this machine, which does not outlive its parent."""

import multiprocessing
import os
import pickle
import signal
import sys
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import wait
from threading import Lock, Thread
from types import ModuleType
from typing import Any

from ..ctrl_c import deaf_to_ctrl_c

_hiding_main = Lock()  # or a second thread would put back the first one's stand-in


class WorkerProcess:
    """A worker with a pipe of its own, so that its death shows as the pipe's end, even in the middle of an answer."""

    def __init__(self, start_method: str | None = None) -> None:
        context: Any = multiprocessing.get_context(start_method)
        self.pipe, far_end = context.Pipe()
        self.process = context.Process(target=_serve, args=(far_end,), daemon=True)
        self.has_greeted = False
        with far_end, deaf_to_ctrl_c(context.get_start_method()), _without_main(context.get_start_method()):
            self.process.start()

    def call(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        request = pickle.dumps((function, arguments))
        try:
            if not self.has_greeted:
                self._await_greeting()
            self.pipe.send_bytes(request)
            answer = self.pipe.recv_bytes()
        except (EOFError, OSError):
            self.end()
            raise BrokenExecutor from None
        value, error = pickle.loads(answer)
        if error:
            raise error
        return value

    def _await_greeting(self) -> None:
        """Waits for the worker to start. On Windows, its death ends the pipe only once it has taken its end."""
        if self.pipe not in wait([self.pipe, self.process.sentinel]):
            raise EOFError
        self.pipe.recv_bytes()
        self.has_greeted = True

    def is_alive(self) -> bool:
        return not wait([self.process.sentinel], 0)

    def end(self) -> None:
        with suppress(PermissionError):  # on Windows, if it is ending already
            self.process.kill()
        wait([self.process.sentinel])


@contextmanager
def _without_main(start_method: str) -> Iterator[None]:
    """Hides the caller's script, which a worker that is no fork would run again unless it had a guard."""
    with _hiding_main:
        main = sys.modules["__main__"]
        sys.modules["__main__"] = main if start_method == "fork" else ModuleType("__main__")
        try:
            yield
        finally:
            sys.modules["__main__"] = main


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C for all
    Thread(target=_leave_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        pipe.send_bytes(b"ready")
        while True:
            pipe.send_bytes(_answer(pipe.recv_bytes()))
    os._exit(0)  # without flushing what a fork has copied of the parent's output


def _answer(request: bytes) -> bytes:
    try:
        function, arguments = pickle.loads(request)
        return pickle.dumps((function(*arguments), None))
    except Exception as error:
        error.add_note(traceback.format_exc())
        return pickle.dumps((None, error))


def _leave_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(0)

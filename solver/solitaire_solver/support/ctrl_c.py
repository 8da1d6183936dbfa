"""Holds Ctrl-C back, since one that strikes just as `threading` takes a lock leaves a thread waiting for ever."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import current_thread, main_thread


@contextmanager
def ctrl_c_postponed() -> Iterator[list[int]]:
    """Collects presses of Ctrl-C, and raises `KeyboardInterrupt` at the end. A program's own handler is kept."""
    presses: list[int] = []
    if current_thread() is not main_thread() or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield presses
        return
    signal.signal(signal.SIGINT, lambda number, _: presses.append(number))
    try:
        yield presses
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        if presses:
            raise KeyboardInterrupt


@contextmanager
def deaf_to_ctrl_c(start_method: str) -> Iterator[None]:
    """Blocks Ctrl-C, so that a process started meanwhile inherits the block and prints no traceback as it loads."""
    if sys.platform == "win32":
        from ctypes import windll

        windll.kernel32.SetConsoleCtrlHandler(None, True)
        try:
            yield
        finally:
            windll.kernel32.SetConsoleCtrlHandler(None, False)
    else:
        if start_method != "fork":
            from multiprocessing import resource_tracker

            resource_tracker.ensure_running()  # if it started with the process, it would unblock the signal
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)

"""Ctrl-C can strike just as `threading` has taken a lock. That stays taken, and the thread that needs it never ends."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import current_thread, main_thread


@contextmanager
def ctrl_c_postponed() -> Iterator[list[int]]:
    """Gives the presses so far, and raises `KeyboardInterrupt` at the end. A program's own handler is left alone."""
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
    """A process that is started meanwhile inherits this, and so prints no traceback if it comes while that loads."""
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

            resource_tracker.ensure_running()  # or it would start with the process, and unblock the signal
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)

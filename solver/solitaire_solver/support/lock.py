"""Keeps a second writer from a file. The system frees the lock of a process that dies."""

import os
import sys
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO, Any

from .errors import InputError


class Lock:
    """A lock on a file itself, and so under each of its names. A file made only to be locked is removed afterwards.

    On Windows that would bar its readers and its being replaced, so there it is on a file of its own beside it.
    `filelock.FileLock` opens a name itself, and could not pass to the file that replaces this one.
    """

    def __init__(self, path: Path) -> None:
        is_new = not path.exists()
        with ExitStack() as held:
            locked = path
            if sys.platform == "win32":
                path.open("ab").close()  # so that a missing folder is reported by this name
                locked = path.resolve().with_name(f".{path.resolve().name[:200]}.lock")
                held.callback(_remove_if_empty, locked)
            descriptor = held.enter_context(locked.open("ab")).fileno()
            if not _take(descriptor) or not _is_still(locked, descriptor):
                raise InputError(f"another batch or command is writing {path}")
            if is_new:
                held.callback(_remove_if_empty, path.resolve())
            self.held = held.pop_all()

    def extend_to(self, successor: IO[Any]) -> None:
        """Extends the lock to the file that is about to replace the locked one."""
        if sys.platform != "win32":
            descriptor = os.dup(successor.fileno())
            with ExitStack() as held:
                held.callback(os.close, descriptor)
                _take(descriptor)
                held.push(self.held)  # the old lock is released first, while the successor is still locked
                self.held = held.pop_all()

    def close(self) -> None:
        self.held.close()


def _take(descriptor: int) -> bool:
    if sys.platform == "win32":
        from filelock import lock_descriptor

        return lock_descriptor(descriptor, blocking=False)
    import fcntl  # as `filelock` takes longer to load than an easy deal takes to solve

    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        return not isinstance(error, BlockingIOError)  # any other error means that the file system has no locks
    return True


def _is_still(path: Path, descriptor: int) -> bool:
    """Whether the path is still the open file, which another writer may have replaced or removed."""
    return path.exists() and os.path.samestat(os.fstat(descriptor), path.stat())


def _remove_if_empty(path: Path) -> None:
    with suppress(OSError):
        if not path.stat().st_size:
            path.unlink()

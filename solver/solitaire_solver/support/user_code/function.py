"""A user's function, as any worker calls it.

It runs in a process of its own, which starts the same way whoever starts it. So it does the same on any number of
workers, shares nothing with this program or with another function, and can be ended when it hangs.
"""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock

from ..errors import InputError, printable
from .process import UserProcess
from .sources import Sources

_NAME = r"(?:\.[/\\])?(\w[\w-]*(?:[./\\][\w-]+)*?)(?:\.py)?:(\w+(?:\.\w+)*)"

# Each function's process, by name, with the run that it is for. A cluster's worker may hold one of an earlier run.
_processes: dict[str, tuple[bytes, UserProcess]] = {}
_one_at_a_time = Lock()  # a cluster's worker may have several threads


class UserFunction:
    """A user's function, loaded at once so that a bad one is refused. Close it before a fork, and at the end."""

    def __init__(self, name: str, seconds: float) -> None:
        """Loads `module:function`, where the module may also be a relative path. Each call may take `seconds`."""
        if not (parts := re.fullmatch(_NAME, name)):
            raise InputError(f"{printable(name)!r} is not `module:function`, with a module in the current folder")
        module, self._attribute = re.sub(r"[/\\]", ".", parts[1]), parts[2]
        self.name, self._run = f"{module}:{self._attribute}", os.urandom(8)
        self._sources, self.seconds = Sources(module, Path.cwd()), seconds
        with self.in_use() as process:
            self._sources = process.sources
        self.digest, self.folder = self._sources.digest(), self._sources.folder

    @contextmanager
    def in_use(self) -> Iterator[UserProcess]:
        """Yields the function's process, which is started once for each worker, and again if it has ended."""
        with _one_at_a_time:
            run, process = _processes.get(self.name, (b"", None))
            if not process or run != self._run or process.has_ended:
                self.close()
                _processes[self.name] = (
                    self._run,
                    (process := UserProcess(self._sources, self._attribute, self.seconds)),
                )
            yield process

    def close(self) -> None:
        if self.name in _processes:
            _processes.pop(self.name)[1].close()

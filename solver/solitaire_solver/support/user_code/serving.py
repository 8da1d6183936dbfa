"""The code that runs inside the process of a user's function. It ends with its parent, and ends its children."""

import multiprocessing
import os
import signal
import sys
import time
import traceback
from collections.abc import Callable, Iterable
from contextlib import suppress
from importlib import import_module
from importlib.machinery import PathFinder
from operator import attrgetter
from pathlib import Path
from threading import Thread, main_thread
from types import FrameType
from typing import Any

import psutil

from ..errors import InputError
from .calling import GENERATORS, CallError, raised, seed_generators, string_or_none
from .data_files import DataFiles
from .sources import Sources

IN_A_DEBUGGER = "debugger"
SECONDS_TO_END = 60.0


class _LoadedFunction:
    """The loaded function. Each request from the parent calls the method of that name."""

    sources: Sources
    function: Callable[..., Any]
    is_serving = True

    def load(self, sources: Sources, attribute: str) -> Sources:
        self.sources, self.data_files = sources, DataFiles(sources.folder)
        with suppress(OSError):  # a cluster's worker may not have the folder
            os.chdir(sources.folder)
        finders: list[Any] = sys.meta_path
        finders.insert(finders.index(PathFinder), sources)
        sys.path += sources.folders()  # so that any process that it starts finds its modules
        try:
            module = import_module(sources.module)
            sources.keep_what_may_be_imported()
            for name in GENERATORS.keys() & sources.named:
                with suppress(ImportError):
                    import_module(name)
        except BaseException as error:
            raise self._raised(error) from None
        if sources.module not in sources.kept and (sources.folder / f"{sources.module}.py").exists():
            raise InputError(f"the name `{sources.module}` is taken by another module; give your file another")
        try:
            self.function = attrgetter(attribute)(module)
        except AttributeError:
            raise InputError(f"{getattr(module, '__file__', module)} has no `{attribute}`") from None
        if not callable(self.function):
            raise InputError(f"{sources.module}:{attribute} is not a function")
        self.data_files.leave_out(file for file, _ in sources.kept.values())
        self.data_files.listing()  # takes the digests now, when the files have just been read
        return sources

    def begin(self, seed: int) -> None:
        seed_generators(seed)
        self.started = time.process_time()

    def call(self, *arguments: object) -> str | None:
        try:
            value = self.function(*arguments)
        except BaseException as error:
            raise self._raised(error) from None
        return string_or_none(value)

    def end(self) -> tuple[float, str | None]:
        return time.process_time() - self.started, self.data_files.listing()

    def _raised(self, error: BaseException) -> CallError:
        return raised(error, self.last_place(traceback.walk_tb(error.__traceback__)))

    def last_place(self, frames: Iterable[tuple[FrameType, int]]) -> str:
        """The file and the line of the last frame that is in the user's code, in words."""
        files = {file for file, _ in self.sources.kept.values()}
        places = [(frame.f_code.co_filename, line) for frame, line in frames if frame.f_code.co_filename in files]
        return "".join(f" ({Path(file).name}, line {line})" for file, line in places[-1:])


def serve(calls: Any, watch: Any) -> None:
    loaded = _LoadedFunction()
    _be_a_plain_program()
    if sys.platform != "win32":
        os.register_at_fork(after_in_child=lambda: _leave_with_parent(calls, watch))
    Thread(target=_watch, args=(watch, loaded), daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            request, arguments = calls.recv()
            try:
                calls.send((getattr(loaded, request)(*arguments), None))
            except (CallError, InputError) as error:
                calls.send((None, error))
    loaded.is_serving = False
    end_descendants()


def _be_a_plain_program() -> None:
    """Lets the function start processes and a debugger, and sends its output to standard error, away from results."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the command answers Ctrl-C
    multiprocessing.current_process().daemon = False
    multiprocessing.set_start_method(None, force=True)
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # or a library such as PyTorch takes every core for every worker
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    with suppress(OSError):
        sys.stdin = open(0, closefd=False)  # noqa: SIM115


def _watch(watch: Any, loaded: _LoadedFunction) -> None:
    """Tells the parent where the function is whenever it asks, and ends the process once the parent has gone."""
    with suppress(EOFError, OSError):
        while watch.recv():
            frames = list(traceback.walk_stack(sys._current_frames()[main_thread().ident or 0]))[::-1]
            is_debugged = any(frame.f_globals.get("__name__") in ("bdb", "pydevd") for frame, _ in frames)
            watch.send(IN_A_DEBUGGER if is_debugged else loaded.last_place(frames))
    time.sleep(1)  # the parent has gone, and unless the function is busy, the process ends by itself
    time.sleep(0 if loaded.is_serving else SECONDS_TO_END)
    end_descendants()
    os._exit(0)


def _leave_with_parent(*pipes: Any) -> None:
    """Ends a fork with its parent, and closes its pipes, which would hide the death of the function's process."""

    def leave(parent: int) -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(0)

    for pipe in pipes:
        pipe.close()
    Thread(target=leave, args=(os.getppid(),), daemon=True).start()


def end_descendants(pid: int | None = None) -> None:
    with suppress(psutil.Error):
        for child in psutil.Process(pid).children(recursive=True):
            with suppress(psutil.Error):
                child.kill()

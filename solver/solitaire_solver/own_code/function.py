"""Loads a user's function, and keeps it apart from this program and from other users' functions."""

import os
import re
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from dataclasses import dataclass, field
from importlib import import_module
from importlib.machinery import PathFinder
from operator import attrgetter
from pathlib import Path
from threading import Lock
from types import ModuleType
from typing import Any

from ..core.errors import InputError, printable
from .sources import Sources

_NAME = r"(?:\.[/\\])?(\w[\w-]*(?:[./\\][\w-]+)*?)(?:\.py)?:(\w+(?:\.\w+)*)"
_SEEDERS = {"random": "seed", "numpy": "random.seed", "torch": "manual_seed"}


@dataclass
class _Loaded:
    """What one process holds of a function. A cluster's worker may hold it from an earlier run."""

    run: bytes
    sources: Sources
    directory: str
    modules: dict[str, ModuleType] = field(default_factory=dict)
    function: Callable[..., Any] | None = None


_loaded: dict[str, _Loaded] = {}
_one_at_a_time = Lock()  # a cluster's worker may have several threads


class OwnFunction:
    def __init__(self, name: str) -> None:
        """`name` is `module:function`, where the module may also be written as its path from here."""
        if not (parts := re.fullmatch(_NAME, name)):
            raise InputError(f"{printable(name)!r} is not `module:function`, with a module in the current folder")
        module, self._attribute = re.sub(r"[/\\]", ".", parts[1]), parts[2]
        self.name, self._run = f"{module}:{self._attribute}", os.urandom(8)
        self._sources = Sources(module, Path.cwd())
        with self.in_use(0):
            self.digest = self._sources.digest()

    @contextmanager
    def in_use(self, seed: int) -> Iterator[Callable[..., Any]]:
        """It is loaded once in each process. The shared generators are seeded, so that it does the same in any."""
        with _one_at_a_time:
            if self.name not in _loaded or _loaded[self.name].run != self._run:
                PathFinder.invalidate_caches()
                _loaded[self.name] = _Loaded(self._run, self._sources, str(self._sources.folder))
            with _among_its_own(own := _loaded[self.name]), _printing_to_standard_error():
                own.function = own.function or self._load(own.sources)
                for module in _SEEDERS.keys() & sys.modules.keys():
                    attrgetter(_SEEDERS[module])(sys.modules[module])(seed)
                yield own.function

    def _load(self, sources: Sources) -> Callable[..., Any]:
        try:
            module = import_module(sources.module)
            sources.keep_what_may_be_imported()
            for name in _SEEDERS.keys() & sources.named:
                with suppress(ImportError):
                    import_module(name)
        except (Exception, SystemExit) as error:
            raise InputError(f"cannot load {self.name}: {self.described(error)}") from None
        if sources.module not in sources.kept and (sources.folder / f"{sources.module}.py").exists():
            raise InputError(f"the name `{sources.module}` is taken by another module; give your file another")
        try:
            function: Callable[..., Any] = attrgetter(self._attribute)(module)
        except AttributeError:
            raise InputError(f"{getattr(module, '__file__', module)} has no `{self._attribute}`") from None
        if not callable(function):
            raise InputError(f"{self.name} is not a function")
        return function

    def described(self, error: BaseException) -> str:
        """In one line, with the last place in the user's code that it passed."""
        files = {file for file, _ in _loaded[self.name].sources.kept.values()}
        places = [
            f" ({Path(frame.f_code.co_filename).name}, line {line})"
            for frame, line in traceback.walk_tb(error.__traceback__)
            if frame.f_code.co_filename in files
        ]
        words = f"{type(error).__name__}: {error}".removesuffix(": ")
        return printable(words[:300]) + "".join(places[-1:])


@contextmanager
def _among_its_own(own: _Loaded) -> Iterator[None]:
    """Only meanwhile are its modules to be found, and its directory the current one, where this machine has that."""
    others = {name: sys.modules.pop(name) for name in own.sources.kept.keys() & sys.modules.keys()}
    finders: list[Any] = sys.meta_path
    directory = Path.cwd()
    sys.modules.update(own.modules)
    finders.insert(finders.index(PathFinder), own.sources)
    with suppress(OSError):
        os.chdir(own.directory)
    try:
        yield
    finally:
        own.directory = str(Path.cwd())
        os.chdir(directory)
        finders.remove(own.sources)
        own.modules = {name: sys.modules.pop(name) for name in own.sources.kept.keys() & sys.modules.keys()}
        sys.modules.update(others)


@contextmanager
def _printing_to_standard_error() -> Iterator[None]:
    """Or what it prints, also from a program that it starts, would pass for results."""
    output = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        os.dup2(output, 1)
        os.close(output)

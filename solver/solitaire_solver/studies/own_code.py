"""A user's function, found from the current folder, with the source that takes it to any worker."""

import os
import re
import sys
import traceback
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from hashlib import blake2b
from importlib import import_module
from importlib.abc import SourceLoader
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import spec_from_file_location
from operator import attrgetter
from pathlib import Path
from threading import Lock
from typing import Any

from ..core.errors import InputError, printable

_NAME = r"(?:\.[/\\])?(\w+(?:[./\\]\w+)*?)(?:\.py)?:(\w+(?:\.\w+)*)"
_loaded: dict[str, tuple[bytes, Callable[..., Any]]] = {}  # by name, with the run that it was loaded for
_loading = Lock()


@dataclass(eq=False)
class _Importer(SourceLoader):
    """Keeps the source of the named module and of each that it finds in the folder, and loads them from that."""

    module: str
    folder: Path
    paths: dict[str, str] = field(default_factory=dict)  # by module
    sources: dict[str, bytes] = field(default_factory=dict)  # by path

    def find_spec(self, name: str, path: Sequence[str] | None = None, target: object = None) -> ModuleSpec | None:
        if name not in self.paths:
            if not (spec := PathFinder.find_spec(name, path or [str(self.folder), *sys.path])):
                return None
            file = Path(spec.origin or Path(next(iter(spec.submodule_search_locations or ())), "__init__.py"))
            is_in_folder = (file.parent if file.stem == "__init__" else file).parent == self.folder
            is_own = is_in_folder or name == self.module or name.rpartition(".")[0] in self.paths
            if not is_own or file.suffix != ".py":
                return spec
            self.paths[name], self.sources[str(file)] = str(file), file.read_bytes() if spec.origin else b""
        return spec_from_file_location(name, self.paths[name], loader=self)

    def get_filename(self, name: str) -> str:
        return self.paths[name]

    def get_data(self, path: str) -> bytes:
        return self.sources[path] if path in self.sources else Path(path).read_bytes()

    def digest(self) -> str:
        """It begins with a letter, so that no spreadsheet takes it for a number."""
        lines = [(name, self.sources[path].splitlines()) for name, path in sorted(self.paths.items())]
        return "x" + blake2b(repr(lines).encode(), digest_size=6).hexdigest()

    def load(self) -> object:
        """Afresh, as a cluster's worker may hold what an earlier command loaded."""
        for name, module in list(sys.modules.items()):
            if name in self.paths or isinstance(getattr(module, "__dict__", {}).get("__loader__"), _Importer):
                del sys.modules[name]
        finders: list[Any] = sys.meta_path
        finders[:] = [finder for finder in finders if not isinstance(finder, _Importer)]
        finders.insert(finders.index(PathFinder), self)
        PathFinder.invalidate_caches()
        return import_module(self.module)


class OwnCode:
    def __init__(self, name: str) -> None:
        """`name` is `module:function`, where the module may also be written as its path from here."""
        if not (parts := re.fullmatch(_NAME, name)):
            raise InputError(f"{printable(name)!r} is not `module:function`, with a module in the current folder")
        module, self._attribute = re.sub(r"[/\\]", ".", parts[1]), parts[2]
        self.name, self._run = f"{module}:{self._attribute}", os.urandom(8)
        self._importer = _Importer(module, Path.cwd())
        self.function()
        self.digest = self._importer.digest()

    def function(self) -> Callable[..., Any]:
        """Loaded once in each process."""
        with _loading:
            if self.name not in _loaded or _loaded[self.name][0] != self._run:
                _loaded[self.name] = self._run, self._load()
            return _loaded[self.name][1]

    def _load(self) -> Callable[..., Any]:
        try:
            with redirect_stdout(sys.stderr):
                module = self._importer.load()
        except (Exception, SystemExit) as error:
            raise InputError(f"cannot load {self.name}: {self.described(error)}") from None
        try:
            function: Callable[..., Any] = attrgetter(self._attribute)(module)
        except AttributeError:
            raise InputError(f"{getattr(module, '__file__', module)} has no `{self._attribute}`") from None
        if not callable(function):
            raise InputError(f"{self.name} is not a function")
        return function

    def described(self, error: BaseException) -> str:
        """In one line, with the last place in the user's code that it passed."""
        places = [
            f" ({Path(frame.f_code.co_filename).name}, line {line})"
            for frame, line in traceback.walk_tb(error.__traceback__)
            if frame.f_code.co_filename in self._importer.sources
        ]
        words = f"{type(error).__name__}: {error}".removesuffix(": ")
        return printable(words[:300]) + "".join(places[-1:])

"""Hands a function to other processes, also a lambda or one from a notebook, which they cannot import."""

import pickle
import random
import site
import sys
import sysconfig
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from types import ModuleType
from typing import IO, Any

import cloudpickle

from ..errors import InputError

# A function of each shared generator. After `from random import choice`, a copy of that would not be seeded.
_SHARED = {random.__name__: "random", "numpy.random": "rand"}
_registering = Lock()  # cloudpickle has one list of modules for all threads


class _Pickler(cloudpickle.Pickler):
    def __init__(self, file: IO[bytes]) -> None:
        super().__init__(file)
        self.module_by_id = {id(_generator_of(name)): name for name in _SHARED if name in sys.modules}

    def persistent_id(self, obj: object) -> str | None:
        return self.module_by_id.get(id(obj))


class _Unpickler(pickle.Unpickler):
    def persistent_load(self, pid: str) -> object:
        return _generator_of(pid)


def _generator_of(module: str) -> object:
    return getattr(import_module(module), _SHARED[module]).__self__


@cache
def _loaded(path: Path) -> Any:
    try:
        with path.open("rb") as file:
            return _Unpickler(file).load()
    except Exception as error:
        raise InputError(f"another process cannot load the function ({error}); with jobs=1, none needs to") from None


@dataclass(frozen=True)
class _Shipped:
    """Pickles as the file's name, so that a large model is read once by each process."""

    path: Path

    def __reduce__(self) -> tuple[Any, ...]:
        return _loaded, (self.path,)


def _callers_modules() -> list[ModuleType]:
    """The modules that are not installed, but for packages with compiled code, which cannot be copied."""
    folders = [*site.getsitepackages(), site.getusersitepackages(), sysconfig.get_path("stdlib")]
    files = {
        name: file
        for name, module in list(sys.modules.items())
        if type(module) is ModuleType and isinstance(file := vars(module).get("__file__"), str)
    }
    others = {name.partition(".")[0] for name, file in files.items() if file.endswith(tuple(EXTENSION_SUFFIXES))}
    return [
        sys.modules[name]
        for name, file in files.items()
        if name.partition(".")[0] not in others and not any(map(Path(file).is_relative_to, folders))
        if vars(sys.modules[name]).get("__name__") == name
    ]


def _dump(function: Callable[..., object], file: IO[bytes]) -> None:
    """Copies the caller's modules as they are now, since an import would miss what has been set or edited since."""
    with _registering, ExitStack() as stack:
        for module in _callers_modules():
            if module.__name__ not in cloudpickle.list_registry_pickle_by_value():
                cloudpickle.register_pickle_by_value(module)
                stack.callback(cloudpickle.unregister_pickle_by_value, module)
        try:
            _Pickler(file).dump(function)
        except (pickle.PicklingError, TypeError, AttributeError, RuntimeError) as error:
            raise InputError(f"the function cannot go to other processes ({error}); with jobs=1, it stays") from None


@contextmanager
def shipped(function: Callable[..., object]) -> Iterator[Any]:
    """Yields an object that is the function once it has been pickled and loaded."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        with (path := Path(folder, "function")).open("wb") as file:
            _dump(function, file)
        yield _Shipped(path)

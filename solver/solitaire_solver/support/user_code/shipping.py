"""Hands a function to other processes, also a lambda or one from a notebook, which they cannot import."""

import pickle
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import cloudpickle

from ..errors import InputError

# A function of each shared generator. After `from random import choice`, a copy of that would not be seeded.
_SHARED = {random.__name__: "random", "numpy.random": "rand"}


class _Pickler(cloudpickle.Pickler):
    def persistent_id(self, obj: object) -> str | None:
        return next((name for name in _SHARED if name in sys.modules and obj is _generator_of(name)), None)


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


def _can_be_imported(module: str) -> bool:
    return any(finder.find_spec(module.partition(".")[0], None) for finder in sys.meta_path)


@contextmanager
def shipped(function: Callable[..., object]) -> Iterator[Any]:
    """Yields an object that is the function once it has been pickled and loaded."""
    module = sys.modules.get(getattr(function, "__module__", None) or "")
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        with ExitStack() as stack, (path := Path(folder, "function")).open("wb") as file:
            if module and not _can_be_imported(module.__name__):
                cloudpickle.register_pickle_by_value(module)
                stack.callback(cloudpickle.unregister_pickle_by_value, module)
            try:
                _Pickler(file).dump(function)
            except (pickle.PicklingError, TypeError, AttributeError, RuntimeError) as error:
                raise InputError(
                    f"the function cannot go to other processes ({error}); with jobs=1, it stays"
                ) from None
        yield _Shipped(path)

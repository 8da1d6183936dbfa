"""Calls a user's function, with the shared random generators seeded."""

import random
import reprlib
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from operator import attrgetter
from pathlib import Path

from ..errors import printable

# Of each library's shared generator: the functions that seed it, give its state and restore that.
GENERATORS = {
    random.__name__: ("seed", "getstate", "setstate"),
    "numpy": ("random.seed", "random.get_state", "random.set_state"),
    "torch": ("manual_seed", "get_rng_state", "set_rng_state"),
}


class CallError(Exception):
    """A failed call of a user's function. `kind` is `raised`, `value` (not a string or None), `timeout` or `killed`."""

    def __init__(self, kind: str, words: str) -> None:
        super().__init__(kind, words)
        self.kind, self.words = kind, words


def raised(error: BaseException, place: str) -> CallError:
    return CallError("raised", printable(f"{type(error).__name__}: {error}".removesuffix(": ")[:300]) + place)


def string_or_none(value: object) -> str | None:
    if value is not None and not isinstance(value, str):
        raise CallError("value", printable(reprlib.repr(value)))
    return None if value is None else str(value)


def call_here(function: Callable[..., object], arguments: tuple[object, ...]) -> str | None:
    try:
        value = function(*arguments)
    except Exception as error:
        own = traceback.extract_tb(error.__traceback__)[1:2]
        raise raised(error, "".join(f" ({Path(it.filename).name}, line {it.lineno})" for it in own)) from None
    return string_or_none(value)


def _loaded_generators() -> list[tuple[Callable[..., object], ...]]:
    return [attrgetter(*names)(sys.modules[module]) for module, names in GENERATORS.items() if module in sys.modules]


def seed_generators(number: int) -> None:
    for seed, _, _ in _loaded_generators():
        seed(number)


@contextmanager
def generators_seeded(number: int) -> Iterator[None]:
    """Seeds them for a while, and then leaves them as the caller had them."""
    states = [(restore, state()) for _, state, restore in _loaded_generators()]
    seed_generators(number)
    try:
        yield
    finally:
        for restore, before in states:
            restore(before)

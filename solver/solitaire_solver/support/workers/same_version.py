"""Refuses a cluster's workers that run another version, whose rows would pass for this version's."""

import pickle
from collections.abc import Callable
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any

from ...version import VERSION
from ..errors import InputError, printable

MOST_NAMED = 5


@dataclass
class _VersionedCall:
    call: bytes

    def __reduce__(self) -> tuple[Callable[..., Any], tuple[str, bytes]]:
        return _call_if_same_version, (VERSION, self.call)


def _call_if_same_version(version: str, call: bytes) -> Any:
    if version != VERSION:
        raise InputError(f"a worker runs version {VERSION} of solitaire-solve, and this command runs {version}")
    function, arguments = pickle.loads(call)
    return function(*arguments)


def for_this_version(function: Callable[..., Any], arguments: tuple[Any, ...]) -> tuple[Callable[..., Any], bytes]:
    """Wraps a call so that it fails on a worker of another version, however late that has joined.

    It is made by unpickling, so that Dask's own messages name nothing of this package. A worker that could not read
    one would drop its connection, and that would pass for a death.
    """
    return pickle.loads, pickle.dumps(_VersionedCall(pickle.dumps((function, arguments))))


def refuse_other_versions(client: Any, seconds: float) -> None:
    answers = client.run(resolve_name, "solitaire_solver.version:VERSION", on_error="return", callback_timeout=seconds)
    others = {
        address: f"runs version {answer}" if isinstance(answer, str) else "has none that it can load"
        for address, answer in answers.items()
        if isinstance(answer, str | ImportError) and answer != VERSION  # any other error is that of a dying worker
    }
    if not others:
        return
    names = {address: about["name"] for address, about in client.scheduler_info(n_workers=-1)["workers"].items()}
    named = [f"the worker {_name(address, names)} {others[address]}" for address in sorted(others)[:MOST_NAMED]]
    more = [f"{len(others) - MOST_NAMED} more differ"] if len(others) > MOST_NAMED else []
    advice = f"install solitaire-solve {VERSION} there, as here, and restart the worker; or stop it"
    raise InputError(printable("; ".join([*named, *more, advice])))


def _name(address: str, names: dict[str, object]) -> str:
    return address if names.get(address, address) == address else f"{names[address]} ({address})"

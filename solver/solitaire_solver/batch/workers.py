"""Runs a function over items in this process, in a pool or on a cluster. Each is loaded only if it is used."""

from collections.abc import Callable, Generator, Iterable
from typing import TypeVar

Item = TypeVar("Item")
Value = TypeVar("Value")


def in_order(
    function: Callable[[Item], Value], items: Iterable[Item], jobs: int, scheduler: str | None = None
) -> Generator[Value, None, None]:
    """Closing the generator stops the workers."""
    if scheduler is None and jobs <= 1:
        yield from map(function, items)
        return
    from .chunks import shared_out

    if scheduler is None:
        from .pool import Pool

        yield from shared_out(function, items, Pool(jobs))
    else:
        from .cluster import Cluster

        yield from shared_out(function, items, Cluster(scheduler))

"""Runs a function over items in this process, in a pool or on a cluster, and yields the values in order."""

from collections.abc import Callable, Generator, Iterable, Sequence
from functools import partial
from time import perf_counter
from typing import TYPE_CHECKING, NamedTuple, NoReturn, TypeVar

from ..errors import SolverError
from .pace import PAUSE, Chunker, next_size

if TYPE_CHECKING:
    from .chunks import Workers

Item = TypeVar("Item")
Value = TypeVar("Value")

KILLED = "it killed its worker again and again, perhaps for lack of memory"


class WorkerOptions(NamedTuple):
    """Where work runs: on so many processes here, or behind the Dask scheduler at an address."""

    jobs: int = 1
    scheduler: str | None = None


def _give_up(item: object) -> NoReturn:
    raise SolverError(f"the work on {item} cannot be done, as {KILLED}")


def in_order(
    function: Callable[[Item], Value],
    items: Iterable[Item],
    jobs: int,
    scheduler: str | None = None,
    abandon: Callable[[Item], Value] = _give_up,
) -> Generator[Value, None, None]:
    """Yields each item's value in order, by `abandon` if it kills workers. Closing the generator stops them."""
    if scheduler is None and jobs <= 1:
        yield from (function(item) for item in items if item is not PAUSE)
    else:
        yield from in_chunks(partial(_on_each, function), items, jobs, scheduler, abandon)


def _on_each(function: Callable[[Item], Value], chunk: list[Item]) -> list[Value]:
    return [function(item) for item in chunk]


def in_chunks(
    function: Callable[[list[Item]], Sequence[Value]],
    items: Iterable[Item],
    jobs: int,
    scheduler: str | None,
    abandon: Callable[[Item], Value],
    check: Callable[[], object] = lambda: None,
    start_method: str | None = None,
) -> Generator[Value, None, None]:
    """Like `in_order`, for a function that takes many items at once, and may return one value for them all.

    `check` is called while workers are awaited, and ends the work by raising.
    """
    chunker, size = Chunker(items), 1
    if scheduler is None and jobs <= 1:
        while not chunker.has_ended:
            if chunk := chunker.take(size):
                started, values = perf_counter(), function(chunk)
                size = next_size(size, len(chunk), perf_counter() - started)
                yield from values
    elif chunker.has_any():  # or no worker is started
        from .chunks import shared_out

        yield from shared_out(function, chunker, _workers(jobs, scheduler, start_method), abandon, check)
    chunker.finish()


def _workers(jobs: int, scheduler: str | None, start_method: str | None) -> "Workers":
    if scheduler is None:
        from .pool import Pool

        return Pool(jobs, start_method)
    from .cluster import Cluster

    return Cluster(scheduler)

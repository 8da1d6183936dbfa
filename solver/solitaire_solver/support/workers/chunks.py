"""Shares items out to workers in chunks, and puts the results back in order, in bounded memory."""

import pickle
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import ExitStack, closing, suppress
from time import perf_counter
from typing import Any, Protocol, TypeAlias, TypeVar

from ..ctrl_c import ctrl_c_postponed
from ..errors import SolverError
from .pace import Chunker, next_size
from .reorder_buffer import ReorderBuffer

Item = TypeVar("Item")
Value = TypeVar("Value")
OnChunk: TypeAlias = Callable[[list[Item]], Sequence[Value]]

WAIT_SECONDS = 0.1  # the longest that Ctrl-C may go unanswered


class Workers(Protocol):
    tries: int  # how often to submit work during which workers die

    def count(self) -> int: ...
    def submit(self, function: Callable[..., Value], /, *arguments: Any) -> Future[Value]: ...
    def result(self, finished: Future[Value]) -> Value:
        """The value of finished work. Raises `BrokenExecutor` if its worker died, maybe of other work."""

    def check(self) -> None:
        """Raises if nothing more will ever finish. It is called at least once a second."""

    def close(self) -> None: ...


def shared_out(
    function: OnChunk[Item, Value],
    items: Chunker[Item],
    workers: Workers,
    abandon: Callable[[Item], Value],
    check: Callable[[], object],
) -> Generator[Value, None, None]:
    with closing(workers), ExitStack() as files:
        waiting = ReorderBuffer(files)
        running: dict[Future[tuple[float, bytes]], tuple[int, list[Item], int]] = {}
        suspects: dict[int, list[Item]] = {}  # nothing new is sent until each has run alone
        size, sent, yielded = 1, 0, 0
        while True:
            while not (suspects or items.has_ended or (items.is_paused and yielded < sent)):
                if len(running) >= 2 * workers.count():
                    break
                if chunk := items.take(size):
                    running[workers.submit(_run_chunk, function, chunk)] = sent, chunk, 1
                    sent += 1
            if suspects and not running:
                number = min(suspects)
                waiting.put(number, pickle.dumps(_run_suspect(function, suspects.pop(number), workers, abandon)))
            if not running and not waiting.chunks:
                return
            done = _finished(running, 0 if yielded in waiting.chunks else WAIT_SECONDS)
            workers.check()
            check()
            for future in done:
                number, chunk, tries = running.pop(future)
                try:
                    seconds, data = workers.result(future)
                except BrokenExecutor:
                    if tries < workers.tries:
                        running[workers.submit(_run_chunk, function, chunk)] = number, chunk, tries + 1
                    else:
                        suspects[number] = chunk
                else:
                    waiting.put(number, data)
                    size = next_size(size, len(chunk), seconds)
            if yielded in waiting.chunks:
                yield from waiting.take(yielded)
                yielded += 1


def _finished(futures: Iterable[Future[Value]], seconds: float) -> set[Future[Value]]:
    with ctrl_c_postponed():
        return wait(futures, seconds, FIRST_COMPLETED).done


def _run_chunk(function: OnChunk[Item, Value], chunk: list[Item]) -> tuple[float, bytes]:
    started = perf_counter()
    values = function(chunk)
    return perf_counter() - started, pickle.dumps(values)


def _run_suspect(
    function: OnChunk[Item, Value], chunk: list[Item], workers: Workers, abandon: Callable[[Item], Value]
) -> list[Value]:
    """Runs a chunk with nothing beside it, so that only an item that kills workers by itself is abandoned.

    A chunk that fails is taken item by item. Halving it would cost more workers their lives.
    """
    if (values := _run_alone(function, chunk, workers)) is not None:
        return values
    if len(chunk) > 1:
        return [value for item in chunk for value in _run_suspect(function, [item], workers, abandon)]
    if _run_alone(function, [], workers) is None:
        raise SolverError("workers keep dying, even with nothing to do; if they lack memory, use fewer")
    return [abandon(chunk[0])]


def _run_alone(function: OnChunk[Item, Value], chunk: list[Item], workers: Workers) -> list[Value] | None:
    for _ in range(workers.tries):
        future = workers.submit(_run_chunk, function, chunk)
        while not _finished([future], WAIT_SECONDS):
            workers.check()
        with suppress(BrokenExecutor):
            values: list[Value] = pickle.loads(workers.result(future)[1])
            return values
    return None

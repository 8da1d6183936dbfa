"""Shares items out to workers in chunks, and puts the results back in order, in flat memory."""

import pickle
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import ExitStack, closing
from itertools import islice
from tempfile import TemporaryFile
from time import monotonic
from typing import IO, Any, Protocol, TypeVar

from ..errors import SolverError

Item = TypeVar("Item")
Value = TypeVar("Value")

CHUNK_SECONDS = 0.05, 0.3  # chunks grow or shrink to take about this long
LARGEST_CHUNK = 2048
CHUNKS_IN_MEMORY = 16
RETRIES = 4


class Workers(Protocol):
    def count(self) -> int: ...
    def submit(self, function: Callable[..., Value], /, *arguments: Any) -> Future[Value]: ...
    def check(self) -> None:
        """Called at least once a second. Raises if nothing more will ever finish."""

    def close(self) -> None: ...


def shared_out(
    function: Callable[[Item], Value], items: Iterable[Item], workers: Workers
) -> Generator[Value, None, None]:
    with closing(workers), ExitStack() as files:
        yield from _share_out(function, items, workers, _WaitingRoom(files))


def _run_chunk(function: Callable[[Item], Value], chunk: list[Item]) -> tuple[float, bytes]:
    started = monotonic()
    values = [function(item) for item in chunk]
    return monotonic() - started, pickle.dumps(values)


class _WaitingRoom:
    """Chunks that finished ahead of their turn. Behind a hard deal they go to disk, so that no worker has to stop."""

    def __init__(self, files: ExitStack) -> None:
        self.files = files
        self.disk: IO[bytes] | None = None
        self.chunks: dict[int, bytes | tuple[int, int]] = {}

    def put(self, number: int, data: bytes) -> None:
        if len(self.chunks) < CHUNKS_IN_MEMORY:
            self.chunks[number] = data
            return
        self.disk = self.disk or self.files.enter_context(TemporaryFile())  # noqa: SIM115
        self.chunks[number] = self.disk.seek(0, 2), self.disk.write(data)

    def take(self, number: int) -> list[Any]:
        data = self.chunks.pop(number)
        if isinstance(data, tuple):
            assert self.disk
            self.disk.seek(data[0])
            data = self.disk.read(data[1])
        if self.disk and not self.chunks:
            self.disk.truncate(0)
        values: list[Any] = pickle.loads(data)
        return values


def _share_out(
    function: Callable[[Item], Value], items: Iterable[Item], workers: Workers, waiting: _WaitingRoom
) -> Generator[Value, None, None]:
    remaining = iter(items)
    running: dict[Future[tuple[float, bytes]], tuple[int, list[Item], int]] = {}
    size, sent, given = 1, 0, 0
    while True:
        while len(running) < 2 * workers.count() and (chunk := list(islice(remaining, size))):
            running[workers.submit(_run_chunk, function, chunk)] = sent, chunk, 0
            sent += 1
        if not running and not waiting.chunks:
            return
        done = wait(running, 0 if given in waiting.chunks else 1, FIRST_COMPLETED).done
        workers.check()
        for future in done:
            number, chunk, deaths = running.pop(future)
            try:
                seconds, data = future.result()
            except BrokenExecutor:
                if deaths == RETRIES:
                    raise SolverError("workers keep dying; if they lack memory, lower --jobs or --memory") from None
                running[workers.submit(_run_chunk, function, chunk)] = number, chunk, deaths + 1
                continue
            waiting.put(number, data)
            if seconds < CHUNK_SECONDS[0]:
                size = min(max(size, 2 * len(chunk)), LARGEST_CHUNK)
            elif seconds > CHUNK_SECONDS[1]:
                size = max(size // 2, 1)
        if given in waiting.chunks:
            yield from waiting.take(given)
            given += 1

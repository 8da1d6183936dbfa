"""Workers on this machine, each waited on by a thread. A dead one is replaced, and the others go on.

No library survives every death: `ProcessPoolExecutor` waits for ever if a worker dies while it answers, Pebble stalls
if one dies idle, and loky fails every task with it. Each shares one pipe among its workers, and here each has its own.
"""

import atexit
import sys
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from queue import SimpleQueue
from threading import Lock, Thread
from typing import Any, TypeVar

from ..ctrl_c import ctrl_c_postponed
from ..memory import prepare_threads, system_has
from .process import WorkerProcess

Value = TypeVar("Value")


def _allow_open_files(count: int) -> None:
    """Raises the soft limit on open files, which is usually too low for a machine with hundreds of cores."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < count:  # on Linux, -1 stands for no limit
            resource.setrlimit(resource.RLIMIT_NOFILE, (count if hard < 0 else min(count, hard), hard))


class Pool:
    tries = 3

    def __init__(self, jobs: int, start_method: str | None = None) -> None:
        if not system_has(0):  # a worker could not start its own thread
            raise MemoryError
        jobs = max(1, prepare_threads(jobs))
        _allow_open_files(3 * jobs + 100)
        self.workers = [WorkerProcess(start_method) for _ in range(jobs)]
        self.calls: SimpleQueue[tuple[Future[Any], Callable[..., Any], tuple[Any, ...]] | None] = SimpleQueue()
        self.changing, self.is_closed = Lock(), False
        # Daemons, or a program that leaves its results unread would wait for them as it ends.
        self.threads = [Thread(target=self._serve, args=(number,), daemon=True) for number in range(jobs)]
        atexit.register(self.close)
        with ctrl_c_postponed():
            for thread in self.threads:
                thread.start()

    def count(self) -> int:
        return len(self.workers)

    def submit(self, function: Callable[..., Value], /, *arguments: Any) -> Future[Value]:
        self.calls.put((future := Future[Value](), function, arguments))
        return future

    def _serve(self, number: int) -> None:
        for future, function, arguments in iter(self.calls.get, None):
            try:
                future.set_result(self._live_worker(number).call(function, arguments))
            except Exception as error:
                future.set_exception(error)

    def _live_worker(self, number: int) -> WorkerProcess:
        with self.changing:
            if not self.is_closed and not self.workers[number].is_alive():
                try:
                    self.workers[number] = WorkerProcess("spawn")  # a fork is not safe now that there are threads
                except BrokenPipeError:
                    raise BrokenExecutor from None
            return self.workers[number]

    def result(self, finished: Future[Value]) -> Value:
        return finished.result()

    def check(self) -> None:
        """Does nothing, since a worker's death shows in its future."""

    @ctrl_c_postponed()
    def close(self) -> None:
        atexit.unregister(self.close)
        with self.changing:
            if self.is_closed:  # as the program began to end, after which Windows has closed the handles
                return
            self.is_closed = True
        for worker in self.workers:
            worker.end()
            self.calls.put(None)
        for thread in filter(Thread.is_alive, self.threads):
            thread.join()
        for worker in self.workers:
            worker.process.join()

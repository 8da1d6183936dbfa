"""Threads for compiled work that lets go of the GIL."""

from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from threading import Thread

from .ctrl_c import ctrl_c_postponed
from .memory import prepare_threads


class ThreadTeam:
    """A group of threads, the caller among them, that does without any that the system will not start.

    A `ThreadPoolExecutor` could not: it keeps the work of a thread that failed to start, and runs it at any later time.
    """

    def __init__(self, size: int) -> None:
        self.size = 1 + prepare_threads(size - 1)
        self.others: list[Thread] = []
        self.waiting: SimpleQueue[Callable[[], object] | None] = SimpleQueue()
        self.finished: SimpleQueue[Exception | None] = SimpleQueue()

    @ctrl_c_postponed()
    def share(self, work: Callable[[int, int], object], most: int) -> None:
        """Calls `work(share, shares)` once on each of at most `most` threads, and waits for them all."""
        shares = self._grow_to(most)
        for share in range(1, shares):
            self.waiting.put(partial(work, share, shares))
        try:
            work(0, shares)
        finally:
            errors = [self.finished.get() for _ in range(1, shares)]
        if error := next(filter(None, errors), None):
            raise error

    def close(self) -> None:
        for _ in self.others:
            self.waiting.put(None)
        for other in self.others:
            other.join()

    def _grow_to(self, most: int) -> int:
        while 1 + len(self.others) < min(self.size, most):
            other = Thread(target=self._serve, daemon=True)
            try:
                other.start()
            except RuntimeError:
                self.size = 1 + len(self.others)
            else:
                self.others.append(other)
        return min(self.size, most)

    def _serve(self) -> None:
        while work := self.waiting.get():
            error = None
            try:
                work()
            except Exception as raised:
                error = raised
            del work  # the work holds a search's graph, which must be freed
            self.finished.put(error)

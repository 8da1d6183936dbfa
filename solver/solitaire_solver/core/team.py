"""Threads for compiled work that lets go of the GIL."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from .ctrl_c import ctrl_c_postponed


class Team:
    """The caller is one of them."""

    def __init__(self, size: int) -> None:
        self.size, self.others = size, ThreadPoolExecutor(size - 1)

    @ctrl_c_postponed()
    def share(self, work: Callable[[int, int], object], most: int) -> None:
        """Calls `work(share, shares)` for each share, of which there are at most so many."""
        shares = min(self.size, most)
        others = [self.others.submit(work, share, shares) for share in range(1, shares)]
        work(0, shares)
        for other in others:
            other.result()

    def close(self) -> None:
        self.others.shutdown()

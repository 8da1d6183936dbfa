"""How many items go in a chunk: enough that handing it over costs little, and few enough that results flow."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice, takewhile
from operator import is_not
from typing import Any, Generic, TypeVar

Item = TypeVar("Item")

PAUSE: Any = object()  # among items: the next may not come until the values of all so far have been given
CHUNK_SECONDS = 0.05, 0.3  # chunks grow or shrink to take about this long
LARGEST_CHUNK = 2048


def next_size(size: int, finished: int, seconds: float) -> int:
    """The size of the next chunk, given that `finished` items have just taken `seconds`."""
    if seconds < CHUNK_SECONDS[0]:
        return min(max(size, 2 * finished), LARGEST_CHUNK)
    return max(size // 2, 1) if seconds > CHUNK_SECONDS[1] else size


class Chunker(Generic[Item]):
    """Cuts items into chunks, which end early at a pause. An error in reading them waits until `finish`."""

    def __init__(self, items: Iterable[Item]) -> None:
        self.has_ended = self.is_paused = False
        self._items = chain(items, self._note_the_end())
        self._error: Exception | None = None

    def _note_the_end(self) -> Iterator[Item]:
        self.has_ended = True
        yield from ()

    def take(self, size: int) -> list[Item]:
        chunk: list[Item] = []
        try:
            chunk.extend(takewhile(partial(is_not, PAUSE), islice(self._items, size)))
        except Exception as error:
            self._error, self.has_ended = error, True
        self.is_paused = len(chunk) < size
        return chunk

    def has_any(self) -> bool:
        """Waits for the first item, which is still to be taken."""
        while not (first := self.take(1)) and not self.has_ended:
            pass
        self._items = chain(first, self._items)
        return bool(first)

    def finish(self) -> None:
        if self._error:
            raise self._error

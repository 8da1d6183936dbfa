"""What is said of how a recording was read."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from ...support.errors import counted


class Remark(NamedTuple):
    """`kind` is `unordered`, `unclear`, `finish` or `lost`. `at` is a second, or the number of a screenshot."""

    kind: str
    at: float
    text: str


class Remarks(NamedTuple):
    """Makes each kind, for a video or for screenshots."""

    is_of_screenshots: bool

    def unordered(self, first: int, last: int, at: float) -> Remark:
        if first == last:
            return Remark("unordered", at, f"Move {first}, by {self._place(at)}, was not seen clearly.")
        moves = f"Moves {first} {'and' if last == first + 1 else 'to'} {last}, by {self._place(at)}"
        return Remark("unordered", at, f"{moves}, fell between frames, so their order is not certain.")

    def unclear(self, times: Iterable[float]) -> Remark:
        places = ", ".join(dict.fromkeys(map(self._place, times := sorted(times))))
        return Remark(
            "unclear", times[0], f"The frames fit badly at {places}, so moves may be missing or out of place."
        )

    def finish(self, moves: int, at: float) -> Remark:
        return Remark(
            "finish",
            at,
            f"The finish after {self._place(at)} was not seen, and is filled in: {counted(moves, 'move')}.",
        )

    def lost(self, at: float, goes_on_at: float | None) -> Remark:
        lost = f"The thread was lost after {self._place(at)}"
        if goes_on_at is None:
            return Remark("lost", at, f"{lost}: nothing later could be read as this game.")
        return Remark("lost", at, f"{lost}; it goes on from the table at {self._place(goes_on_at)}.")

    def _place(self, at: float) -> str:
        return f"picture {at:.0f}" if self.is_of_screenshots else f"second {math.floor(at)}"

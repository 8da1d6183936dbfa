"""Chooses the frames that are worth a look: those in which cards have changed, and have then come to rest."""

from collections import deque
from dataclasses import dataclass, field
from statistics import median
from typing import Literal

from .frames import Frame

_FEW = 2  # pixels, that compression alone may change
_POINTER = 0.08  # of a card's area, that a pointer or a clock may change
_AT_REST = 0.25  # seconds for which a frame must last, to be looked at without waiting for the next
_RESTLESS = 0.6  # seconds, after which a table that never comes to rest is looked at all the same
_WHILE_MOVING = 0.4  # the share of time that counts as unwatched, if frames come but cards are in flight
_STAYED = 1.0  # seconds, after which no card is still in flight


@dataclass
class Stills:
    last_calm: float = 0  # when the table last looked as it did at the last look
    last_look: float | None = None
    has_stayed: bool = True
    is_upset: bool = False  # by more than a pointer, since then
    unwatched: float = 0  # seconds since it was calm, in which moves may have been missed
    durations: deque[float] = field(default_factory=lambda: deque(maxlen=9))  # of the last changes

    def verdict(self, frame: Frame, table: int, card_area: float) -> Literal["look", "stayed", "skip"]:
        """`stayed` is said once of a table that was looked at, if it then does not change. `table` is a mask."""
        moved, changed = ((mask & table).bit_count() for mask in (frame.moved, frame.changed))
        slight = max(_FEW, _POINTER * card_area)
        if self.last_look is None:
            return "look"
        self.last_calm = self.last_calm if self.is_upset else frame.seconds - frame.since
        self.unwatched += frame.since * (1 if frame.since >= _AT_REST else _WHILE_MOVING)
        self.is_upset = changed > slight or (self.is_upset and changed > _FEW)
        if not self.is_upset:
            self.last_calm, self.unwatched = frame.seconds, 0
        if changed <= _FEW:
            if self.has_stayed or frame.seconds - self.last_look < _STAYED:
                return "skip"
            self.has_stayed = True
            return "stayed"
        if moved <= _FEW or frame.lasts >= _AT_REST:
            return "look"
        is_due = moved <= slight or frame.seconds - self.last_calm >= _RESTLESS
        return "look" if self.is_upset and is_due else "skip"

    @staticmethod
    def is_at_rest(frame: Frame, table: int) -> bool:
        return (frame.moved & table).bit_count() <= _FEW

    def looked_at(self, frame: Frame) -> float:
        """Returns for how long the table went unwatched before this frame."""
        self.durations.append(frame.seconds - self.last_calm)
        unwatched = max(self.unwatched, self.durations[-1] - median(self.durations))
        self.unwatched, self.is_upset = 0, False
        self.last_calm, self.last_look, self.has_stayed = frame.seconds, frame.seconds, False
        return unwatched

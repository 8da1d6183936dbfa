"""Watches frames go by, and parts them into games: a new one begins at a new deal, or where the thread is lost."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from ...games.klondike.rules import Rules
from ...support.errors import InputError
from ..scanning import Looking
from .following import Follower
from .frames import Frame
from .search import Line, Patience
from .sightings import Sighter, Sighting
from .starts import guesses_at
from .stills import Stills

_DOUBTED = 10.0  # the misfit at which another game is tried beside this one
_OUTDONE = 30.0  # and by how much that must then do better, over several frames
_BETWEEN_SCREENSHOTS = Patience(20, 400)


class Games:
    """A pop-up or a card that is held can look like another table. So a rival game is followed beside the present one
    until either has proved right."""

    def __init__(self, rule_sets: Sequence[Rules]) -> None:
        self.rule_sets = rule_sets
        self.ended: list[Follower] = []
        self.present: Follower | None = None
        self.rival: Follower | None = None
        self.lead = 0.0  # of the rival
        self.doubted = 0  # sightings in a row
        self.expected: Line = ()

    def see(self, sighting: Sighting) -> None:
        patience = Patience() if math.isfinite(sighting.unwatched) else _BETWEEN_SCREENSHOTS
        if not (present := self.present):
            self.present = self._begun_at(sighting)
            return
        present.see(sighting, self.expected, patience)
        self.doubted = self.doubted + 1 if present.misfit >= _DOUBTED else 0
        if self.rival and self.doubted:
            self.rival.see(sighting, (), patience)
            self.lead += present.new_misfit - self.rival.new_misfit
        if not self.doubted or (self.rival and self.rival.misfit > present.misfit - _DOUBTED / 2 and self.lead <= 0):
            self.rival = None
        is_due = self.doubted > math.isfinite(sighting.unwatched) and not present.is_settled
        if is_due and not (self.rival and self.rival.is_settled) and (rival := self._begun_at(sighting)):
            if not self.rival or self.rival.settled[0].history.moves < 2:
                self.rival, self.lead = rival, 0
        if self.rival and self.rival.is_settled and self.lead > _OUTDONE and self.rival.settled[0].history.moves > 1:
            self.ended, self.present, self.rival = [*self.ended, present], self.rival, None

    def _begun_at(self, sighting: Sighting) -> Follower | None:
        with suppress(InputError):
            if (follower := Follower(guesses_at(sighting, self.rule_sets), sighting)).misfit < 3 * _DOUBTED:
                return follower
        return None

    def followers(self) -> list[Follower]:
        """If the frames end here. A rival counts if it has explained a frame since the present game last did."""
        rival, present = self.rival, self.present
        leads = rival and present and rival.settled_at > present.settled_at and present.misfit >= 2 * _DOUBTED
        return [*self.ended, *filter(None, [present, rival if leads else None])]


class Watcher:
    def __init__(self, rule_sets: Sequence[Rules]) -> None:
        self.stills, self.sighter, self.games = Stills(), Sighter(), Games(rule_sets)
        self.sighting: Sighting | None = None  # of the last frame that was looked at

    def frame(self, frame: Frame) -> Looking[bool]:
        """Returns whether it has looked at the frame, which later ones are then compared with."""
        verdict = self.stills.verdict(frame, *self.sighter.watched(frame.size))
        if verdict == "look":
            yield from self._look(frame, self.stills.looked_at(frame))
        elif verdict == "stayed" and self.sighting:
            self.games.see(replace(self.sighting, seconds=frame.seconds, unwatched=0))
        return verdict == "look"

    def screenshot(self, number: int, size: tuple[int, int]) -> Looking[bool]:
        """Returns whether it has a table. Any number of moves may lie before it."""
        yield from self._look(Frame(number, 1, size, -1, -1), math.inf)
        return bool(self.sighting)

    def _look(self, frame: Frame, unwatched: float) -> Looking[None]:
        sighting = yield from self.sighter.sighting(frame)
        self.sighting = sighting and replace(sighting, seconds=frame.seconds, unwatched=unwatched)
        if self.sighting:
            self.games.see(self.sighting)

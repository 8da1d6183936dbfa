"""Parts sightings into games: a new one begins at a new deal, or where the thread is lost."""

import math
from collections.abc import Sequence
from contextlib import suppress

from ...games.klondike.rules import Rules
from ...support.errors import InputError
from .following import Follower
from .sightings import Sighting
from .starts import guesses_at

_DOUBTED = 10.0  # the misfit at which another game is tried beside this one
_OUTDONE = 30.0  # and by how much that must then do better, over several frames


class Games:
    """A pop-up or a held card can look like another table, so a rival game is followed until either proves right."""

    def __init__(self, rule_sets: Sequence[Rules]) -> None:
        self.rule_sets = rule_sets
        self.ended: list[Follower] = []
        self.present: Follower | None = None
        self.rival: Follower | None = None
        self.lead = 0.0  # of the rival
        self.doubted = 0  # sightings in a row

    def see(self, sighting: Sighting) -> None:
        if not (present := self.present):
            self.present = self._begun_at(sighting)
            return
        present.see(sighting)
        self.doubted = self.doubted + 1 if present.misfit >= _DOUBTED else 0
        if self.rival and self.doubted:
            self.rival.see(sighting)
            self.lead += present.new_misfit - self.rival.new_misfit
        if not self.doubted or (self.rival and self.rival.misfit > present.misfit - _DOUBTED / 2 and self.lead <= 0):
            self.rival = None
        is_due = not present.is_settled and (
            self.doubted > math.isfinite(sighting.unwatched) or present.misfit > _OUTDONE
        )
        has_promise = self.rival and (self.rival.is_settled or self.rival.settled[0].history.moves > 1)
        if is_due and not has_promise and (rival := self._begun_at(sighting)):
            self.rival, self.lead = rival, 0
        if self.rival and self.rival.is_settled and self.lead > _OUTDONE and self.rival.settled[0].history.moves > 1:
            self.ended, self.present, self.rival = [*self.ended, present], self.rival, None

    def _begun_at(self, sighting: Sighting) -> Follower | None:
        with suppress(InputError):
            guesses = guesses_at(sighting, self.rule_sets)
            if guesses and (follower := Follower(guesses, sighting)).misfit < 3 * _DOUBTED:
                return follower
        return None

    def followers(self) -> list[Follower]:
        """If the frames end here. A rival counts if it has explained a frame since the present game last did."""
        rival, present = self.rival, self.present
        leads = (
            rival
            and present
            and rival.settled_at > present.settled_at
            and present.misfit >= rival.misfit + 2 * _DOUBTED
        )
        return [*self.ended, *filter(None, [present, rival if leads else None])]

"""Parts sightings into games: a new one begins at a new deal, or where the thread is lost."""

from collections.abc import Sequence
from contextlib import suppress

from ...games.klondike.position import FRESH, STOCK_SIZE
from ...games.klondike.rules import Rules
from ...support.errors import InputError
from .board import STOCK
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
        changes = len(present.unexplained)
        present.see(sighting)
        self.doubted = self.doubted + 1 if present.misfit >= _DOUBTED else 0
        if self.rival and self.doubted:
            self.rival.see(sighting)
            self.lead += present.new_misfit - self.rival.new_misfit
        if self.rival and (not self.doubted or (self.rival.misfit > present.misfit - _DOUBTED / 2 and self.lead <= 0)):
            present.detours += [self.rival.began] * bool(self.rival.moves and changes > 1)
            self.rival = None
        # One frame that is a little wrong may only have a card in flight.
        is_due = self.doubted > (not sighting.is_steady) or present.misfit > _OUTDONE
        has_promise = self.rival and (self.rival.is_settled or self.rival.moves > 1)
        if is_due and not present.is_settled and not has_promise and (rival := self._begun_at(sighting)):
            self.rival, self.lead = rival, 0
        if self.rival and self.rival.is_settled and self._is_proved(self.rival):
            self.ended, self.present, self.rival = [*self.ended, present], self.rival, None

    def _is_proved(self, rival: Follower) -> bool:
        start = rival.settled[0].history.from_the_start()[0].board
        is_dealt = len(start.piles[STOCK]) == STOCK_SIZE and sum(start.hidden) == sum(FRESH)
        return rival.moves > 0 if is_dealt else rival.moves > 1 and self.lead > _OUTDONE

    def _begun_at(self, sighting: Sighting) -> Follower | None:
        with suppress(InputError):
            guesses = guesses_at(sighting, self.rule_sets)
            follower = Follower(guesses, sighting) if guesses else None
            if follower and follower.misfit < _OUTDONE and not (self.present and _is_half_hidden(follower, sighting)):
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


def _is_half_hidden(follower: Follower, sighting: Sighting) -> bool:
    """What is left round a menu can pass for a table, with face-down cards where none show."""
    pairs = zip(follower.guesses[0].board.hidden, sighting.columns, strict=True)
    return sum(bool(hidden) and sight.strip.hidden[0] > 0.5 for hidden, sight in pairs) > 1

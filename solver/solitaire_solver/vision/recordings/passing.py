"""A frame may be passed over, as one with a card in flight or in the hand, or with a pop-up."""

from collections.abc import Sequence
from typing import NamedTuple

from .board import FOUNDATIONS, UNDO
from .fitting import WRONG
from .guesses import Guess
from .search import Node
from .sightings import Sight, Sighting
from .weighing import STALE

_HELD, _IN_FLIGHT = 3.2, 2.0  # the cost of passing over a frame that is at rest, and one that is not
_AS_AN_UNDO = 2.5  # more, if that explains it well
_UNFORGIVEN = 0.25  # the share of its misfit that is paid all the same


class Stage(NamedTuple):
    """The guesses after a sighting."""

    guesses: list[Guess]
    sighting: Sighting | None = None
    ages: Sequence[int] = ()
    # The piles beside the columns that have not changed since the start. However they read, they were right then.
    excused: frozenset[int] = frozenset()


class Explained(NamedTuple):
    nodes: list[Node]
    ages: list[int]
    excused: frozenset[int]
    misfits: list[float]

    @property
    def is_new(self) -> bool:
        """Whether any pile has changed since the stage."""
        return 0 in self.ages

    @property
    def new_misfit(self) -> float:
        return sum(misfit for misfit, age in zip(self.misfits, self.ages, strict=True) if age < STALE)

    def looks_wrong(self) -> bool:
        node = self.nodes[0]
        return self.new_misfit > WRONG or node.root.weigher.lands_askew(node.guess, node.line)

    def disturbed(self) -> frozenset[int]:
        """A card that has left the waste, and shows nowhere else, is like a draw that was taken back."""
        line, changed = self.nodes[0].line, [part for part, age in enumerate(self.ages) if not age]
        is_odd = self.looks_wrong() or UNDO in line
        return frozenset(part for part in changed if is_odd and (line or self.misfits[part] > WRONG / 2))

    def is_odd_on_the_foundations(self) -> bool:
        """Whether one has changed, and no single move explains that."""
        changed = [part for part in FOUNDATIONS if not self.ages[part]]
        return any(self.misfits[part] > WRONG or len(self.nodes[0].line) > 1 for part in changed)


class Passing(NamedTuple):
    """Takes the frames since a stage as saying nothing of the game."""

    stage: Stage
    cost: float = 0
    unwatched: float = 0
    parts: tuple[tuple[Sight | None, float, float], ...] = ()  # of those frames, and their costs if they stay or go
    disturbed: frozenset[int] = frozenset()
    looks_wrong: bool = False

    def and_over(self, sighting: Sighting, found: Explained) -> "Passing":
        """A misfit is forgiven only if it goes away. A new card that goes is paid for, or to miss it would be cheap."""
        looks_wrong = found.looks_wrong()
        cost = (_HELD if sighting.is_at_rest else _IN_FLIGHT) if found.is_new else 0
        cost += _AS_AN_UNDO * (UNDO in found.nodes[0].line and not looks_wrong)
        seen = zip(sighting.parts(), found.nodes[0].fits, found.misfits, found.ages, strict=True)
        parts = [
            (sight, misfit, _UNFORGIVEN * misfit + (0 if age else max(0, fit.cost - fit.misfit)))
            for sight, fit, misfit, age in seen
            if age < STALE
        ]
        unwatched, disturbed = self.unwatched + sighting.unwatched, self.disturbed | found.disturbed()
        return Passing(self.stage, self.cost + cost, unwatched, (*self.parts, *parts), disturbed, looks_wrong)

    def up_to(self, sighting: Sighting) -> Stage:
        stayed = set(map(id, sighting.parts()))
        cost = self.cost + sum(stays if id(sight) in stayed else goes for sight, stays, goes in self.parts)
        return self.stage._replace(guesses=[guess._replace(cost=guess.cost + cost) for guess in self.stage.guesses])

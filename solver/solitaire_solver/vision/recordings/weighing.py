"""What one sighting says for or against a line of moves, given how long each pile has looked as it does."""

import math
from collections.abc import Collection, Iterable

from ...games.klondike.position import COLUMNS
from .beliefs import after_seeing
from .board import DRAW, FOUNDATIONS, STOCK, WASTE, Board, Homes, Line, Step
from .fitting import WRONG, Fit
from .guesses import Guess
from .sightings import Sighting

SECONDS_A_MOVE = 0.3
STALE = 3  # the age at which a pile's reading has been counted often enough

_HURRIED = 3.0  # for each move for which there was no time
_UNSEEN_DRAW = 1.5  # for new cards that were drawn and covered between two frames
_UNCHANGED = 2.0  # for a screenshot that was taken though no move was made
_REDRAWN = 4.0  # for a waste whose pixels have changed, though no card has
_NOT_REDRAWN = 4.0  # for a stock that has run out or been filled, though no pixel has changed
_OUT_OF_TURN = 2.5  # for a move that comes after another, though its card was seen to have left before
_MOST_STRAINS = 5


class Weigher:
    def __init__(self, sighting: Sighting, ages: list[int], disturbed: Collection[int]) -> None:
        """A part's age is the number of sightings before this one that had the same pixels there.

        The `disturbed` parts looked wrong in the last frame, as when a card had just left one.
        """
        self.sighting, self.ages, self.disturbed = sighting, ages, disturbed
        self.redrawn = piles_of(part for part, age in enumerate(ages) if not age)
        self.is_screenshot = math.isinf(sighting.unwatched)
        self.is_continuous = sighting.unwatched < SECONDS_A_MOVE  # no second move had time since the last one
        self._is_waste_redrawn = sighting.is_at_rest and not ages[WASTE] and any(ages[:COLUMNS])
        self._is_a_foundation_redrawn = sighting.is_at_rest and not disturbed and ages[STOCK + 1 :].count(0) == 1

    def cost_of(self, board: Board, fits: list[Fit], before: Board, fits_before: list[Fit]) -> float:
        """Of a board that some line leads to from the one `before`."""
        costs = []
        for part, (age, fit, old) in enumerate(zip(self.ages, fits, fits_before, strict=True)):
            # A card that is missing or astray counts again if it stays so. One that only looks odd counts once.
            is_stale = age >= STALE or (age and part >= WASTE and old.matches)
            costs.append(max(0, fit.cost - old.cost) if is_stale else fit.cost)
        if self.ages[STOCK] and self.sighting.stock:  # its look may be misread, but not that it is the same
            costs[STOCK] = _NOT_REDRAWN * (bool(board.piles[STOCK]) != bool(before.piles[STOCK]))
        if self._is_waste_redrawn and fits[WASTE].matches and board.piles[WASTE] == before.piles[WASTE]:
            costs[WASTE] += _REDRAWN
        if self._is_a_foundation_redrawn and board.piles[STOCK + 1 :] == before.piles[STOCK + 1 :]:
            costs[-1] += _REDRAWN / 2
        return sum(costs) + _UNCHANGED * (board is before and self.is_screenshot)

    def haste(self, guess: Guess, line: Line, step: Step) -> float:
        """What a step costs for following the line, which led to the guess, with no frame between."""
        board = guess.board
        is_finishing = step.target in FOUNDATIONS and not any(board.hidden)
        late = 0 if is_finishing else min(1, max(0, 1.5 * (len(line) - self.sighting.unwatched / SECONDS_A_MOVE)))
        covers = STOCK in step[:2] and line[-1:] == (DRAW,) and not guess.beliefs[board.piles[WASTE][-1]].is_seen
        had_begun = bool(line) and step.source in self.disturbed and line[0].source not in self.disturbed
        return _HURRIED * late * (1 + covers) + covers * _UNSEEN_DRAW + had_begun * _OUT_OF_TURN

    def lands_askew(self, guess: Guess, line: Line) -> bool:
        """Whether the line that led to the guess ends with cards that do not lie quite where they would have landed."""
        if self.is_screenshot or not line or not 0 <= (step := line[-1]).target < COLUMNS:
            return False
        return self.sighting.is_askew(step.target, step.cards, len(guess.board.piles[step.target]) == step.cards)

    def wrong_parts(self, fits: list[Fit], fits_before: list[Fit]) -> list[int]:
        """Not those that have long been read so, unless the line has made them worse."""
        parts = enumerate(zip(self.ages, fits, fits_before, strict=True))
        return [part for part, (age, fit, old) in parts if fit.misfit - old.misfit * (age >= STALE) > WRONG]

    def learned(self, guess: Guess, line: Line, fits: list[Fit]) -> Guess:
        """The guess, with what the sighting shows of its cards."""
        beliefs, piles = list(guess.beliefs), guess.board.piles
        for age, fit in zip(self.ages, fits, strict=True):
            weight = 2 if age else 1 if self.sighting.is_steady else 0.7  # what has stayed is surely at rest
            for pile, depth, face in fit.matches:
                card = piles[pile][-depth]
                if age < STALE or not beliefs[card].is_seen:
                    beliefs[card] = after_seeing(beliefs[card], face, depth == 1, weight)
        strained = guess.strained + (self.sighting.seconds,) * (self.is_continuous and self._is_strained(line, fits))
        return guess._replace(beliefs=tuple(beliefs), strained=strained[:_MOST_STRAINS], homes=self._homes(guess, fits))

    def _homes(self, guess: Guess, fits: list[Fit]) -> Homes:
        homes = [home if guess.board.piles[pile] else None for pile, home in zip(FOUNDATIONS, guess.homes, strict=True)]
        for sight, age, fit in zip(self.sighting.foundations, self.ages[STOCK + 1 :], fits[STOCK + 1 :], strict=False):
            for suit in (match.pile - FOUNDATIONS.start for match in fit.matches if age):  # so not a card in flight
                homes[suit] = home if (home := homes[suit]) and sight.is_at(home) else sight.pile[:2]
        return tuple(homes)

    def _is_strained(self, line: Line, fits: list[Fit]) -> bool:
        """Whether a pile changes where no pixel has, or stays wrong."""
        touched = (pile for step in line for pile in step[:2] if 0 <= pile <= WASTE)
        # A card that is still missing there is on its way.
        if not self.disturbed and any(self.ages[pile] >= STALE - 1 and fits[pile].misfit < WRONG for pile in touched):
            return True
        return any(age == STALE - 1 and fit.misfit > 2 * WRONG for age, fit in zip(self.ages, fits, strict=True))


def piles_of(parts: Iterable[int]) -> set[int]:
    """Any foundation of the picture may be any suit's."""
    piles = set(parts)
    return piles | set(FOUNDATIONS) if max(piles, default=0) > STOCK else piles

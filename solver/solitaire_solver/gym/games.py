"""What the single and the vectorised environment share: their options, their spaces, and the deals."""

from dataclasses import dataclass
from itertools import chain
from operator import index
from typing import Any

import numpy as np
from gymnasium.spaces import Box, Discrete, Space
from numpy.typing import NDArray

from ..api.deal import Deal, numbered_deal
from ..api.solitaires import require_feature
from ..api.solve import DEFAULT_LIMITS
from ..core.errors import InputError
from ..generating.daily import next_winnable
from ..klondike.rules import Rules
from .compiled import Episode
from .encoding import ACTION_COUNT, REWARDS, highest_values

Bytes = NDArray[np.int8]
Info = dict[str, Any]

GAME_NUMBERS = 2**63  # of games that no seed names


def number_after(number: int) -> int:
    """A step of a linear congruential generator of full period. One more would repeat a neighbour's games."""
    return (6364136223846793005 * number + 1442695040888963407) % GAME_NUMBERS


@dataclass(frozen=True)
class Games:
    rules: Rules
    winnable_only: bool
    reward: str | None

    def __post_init__(self) -> None:
        require_feature(self.rules, "players", "the environment")
        if self.reward not in (None, *REWARDS):
            raise InputError(f"there is no reward {self.reward!r}; choose from {', '.join(REWARDS)}")
        if self.reward == "points" and not self.rules.scoring:
            raise InputError("the reward `points` needs rules with a scoring")

    def spaces(self) -> tuple[Space[Any], Space[Any]]:
        highest = np.array([*chain(*highest_values(self.rules).values())], np.int8)
        return Box(np.zeros_like(highest), highest, dtype=np.int8), Discrete(ACTION_COUNT)

    def numbered(self, number: int) -> Episode:
        if self.winnable_only:
            return self.of(next_winnable(index(number), self.rules, None, DEFAULT_LIMITS, DEFAULT_LIMITS))
        return self.of(numbered_deal(index(number), rules=self.rules))

    def of(self, deal: Deal) -> Episode:
        return Episode(deal, self.reward or ("points" if self.rules.scoring else "cards"))

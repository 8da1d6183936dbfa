"""What the single and the vectorised environment share: their options, their spaces, and the deals."""

from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
from gymnasium.spaces import Box, Discrete, Space
from numpy.typing import NDArray

from ..games.deal import Deal, numbered_deal, require_klondike
from ..games.klondike.rules import Rules
from ..games.moves import deal_after
from ..games.solve import DEFAULT_LIMITS, verdict_of
from ..support.errors import InputError, LimitError
from ..support.limits import Budget
from .compiled import Episode
from .encoding import ACTION_COUNT, REWARDS, highest_values

Bytes = NDArray[np.int8]
Info = dict[str, Any]

RENDERING: Info = {"render_modes": ["ansi"], "render_fps": 4}
GAME_NUMBERS = 2**63  # of games that no seed names


def number_after(number: int) -> int:
    """The next game's number, by a full-period LCG: `number + 1` would repeat another environment's games."""
    return (6364136223846793005 * number + 1442695040888963407) % GAME_NUMBERS


@dataclass(frozen=True)
class Games:
    rules: Rules
    winnable_only: bool
    reward: str | None
    render_mode: str | None

    def __post_init__(self) -> None:
        require_klondike(numbered_deal(1, rules=self.rules), "the environment")
        if self.reward not in (None, *REWARDS):
            raise InputError(f"there is no reward {self.reward!r}; choose from {', '.join(REWARDS)}")
        if self.render_mode not in (None, *RENDERING["render_modes"]):
            raise InputError(f"there is no render mode {self.render_mode!r}; the only one is ansi")
        if self.reward == "points" and not self.rules.scoring:
            raise InputError("the reward `points` needs rules with a scoring")

    def spaces(self) -> tuple[Space[Any], Space[Any]]:
        highest = np.array([*chain(*highest_values(self.rules).values())], np.int8)
        return Box(np.zeros_like(highest), highest, dtype=np.int8), Discrete(ACTION_COUNT)

    def numbered(self, number: int) -> tuple[int, Episode]:
        """The episode of a game number, with the number. If it must be winnable and is not, a later one is taken."""
        deal, budget = numbered_deal(number, rules=self.rules), None
        while self.winnable_only and not verdict_of(deal).is_win:
            if (budget := budget or Budget(DEFAULT_LIMITS)).is_over():
                raise LimitError("no winnable game was found under these rules within the limits")
            deal = numbered_deal(number := number_after(number), rules=self.rules)
        return number, self.of(deal)

    def of(self, deal: Deal) -> Episode:
        return Episode(deal, self.reward or ("points" if self.rules.scoring else "cards"))


def view_of(episode: Episode) -> Deal:
    return deal_after(*episode.transcript()).as_seen()


def rendered(episode: Episode) -> str:
    return "\n".join(view_of(episode).solitaire.table()) + "\n"

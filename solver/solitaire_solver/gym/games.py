"""What the single and the vectorised environment share: their options, the deals, and what is shown of them."""

from dataclasses import dataclass
from typing import Any

from ..games.deal import Deal, numbered_deal, require_klondike
from ..games.klondike.rules import Rules
from ..games.moves import deal_after
from ..games.solve import DEFAULT_LIMITS, verdict_of
from ..support.errors import InputError, LimitError
from ..support.limits import Budget
from .compiled import Episode
from .encoding import REWARDS
from .spaces import DICT_FORMATS, DictFormat

Info = dict[str, Any]

RENDERING: Info = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}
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
    dict_observation: str | None

    def __post_init__(self) -> None:
        require_klondike(numbered_deal(1, rules=self.rules), "the environment")
        for name, value, choices in (
            ("reward", self.reward, REWARDS),
            ("render mode", self.render_mode, RENDERING["render_modes"]),
            ("dict observation", self.dict_observation, DICT_FORMATS),
        ):
            if value not in (None, *choices):
                raise InputError(f"there is no {name} {value!r}; choose from {', '.join(choices)}")
        if self.reward == "points" and not self.rules.scoring:
            raise InputError("the reward `points` needs rules with a scoring")

    @property
    def dict_format(self) -> DictFormat | None:
        return DICT_FORMATS[self.dict_observation] if self.dict_observation else None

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


def rendered(episode: Episode, mode: str) -> Any:
    game = require_klondike(view_of(episode), "the environment")
    if mode == "ansi":
        return "\n".join(game.table()) + "\n"
    from .table_image import table_image  # which loads Pillow

    return table_image(game.position)

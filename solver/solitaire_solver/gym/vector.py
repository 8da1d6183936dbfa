"""The environment that steps many games in one call to compiled code."""

from collections.abc import Iterable
from typing import Any, SupportsIndex

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ..games.deal import DEFAULT_RULES
from ..games.klondike.rules import Rules
from ..games.moves import Transcript
from ..games.shuffles.numberings import plain_seed
from ..support.errors import InputError
from ..support.values import whole_number
from .compiled import Episode, step_all
from .encoding import ACTION_COUNT, OBSERVATION_SIZE, REPORT
from .games import GAME_NUMBERS, RENDERING, Games, Info, number_after, rendered
from .spaces import action_space, observation_space

MOST_GAMES = 1_000_000
_HAVING = "_action_mask", "_won", "_illegal", "_score", "_points"  # Gymnasium's masks of which games have each

Step = tuple[Any, NDArray[Any], NDArray[Any], NDArray[Any], Info]


class KlondikeVectorEnv(VectorEnv[Any, ArrayLike, NDArray[Any]]):
    """Plays the same games as so many single environments. The step after a game's end deals a new one."""

    metadata = RENDERING | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: SupportsIndex,
        rules: Rules = DEFAULT_RULES,
        winnable_only: bool = False,
        reward: str | None = None,
        render_mode: str | None = None,
        max_episode_steps: SupportsIndex | None = None,
        dict_observation: str | None = None,
    ) -> None:
        num_envs = whole_number("num_envs", num_envs, 1, MOST_GAMES)
        self.num_envs, self._most_steps = num_envs, 0
        if max_episode_steps not in (None, -1):  # either of which is Gymnasium's word for no limit
            self._most_steps = whole_number("max_episode_steps", max_episode_steps, 1, 2**31 - 1)
        self._games = Games(rules, winnable_only, reward, render_mode, dict_observation)
        self.render_mode, self._dict_format = render_mode, self._games.dict_format
        self.single_observation_space = observation_space(rules, self._dict_format)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.single_action_space, self.action_space = action_space(), action_space(num_envs)
        self._every = np.ones(num_envs, bool)
        self._numbers: list[int] = []
        self._episodes: list[Episode] = []
        self._ended: list[int] = []

    def reset(
        self, *, seed: SupportsIndex | Iterable[SupportsIndex | None] | None = None, options: Info | None = None
    ) -> tuple[Any, Info]:
        """Starts new games. `seed` is the first of consecutive game numbers, or a number for each game."""
        if options:
            raise InputError('the vectorised form has no options; for those, give vectorization_mode="sync"')
        if seed is None:
            seeds: list[int | None] = [None] * self.num_envs
        elif np.iterable(seed):
            seeds = [None if it is None else plain_seed("pysolfc", it) for it in seed]
        else:
            super().reset(seed=(first := plain_seed("pysolfc", seed)))
            seeds = [*range(first, first + self.num_envs)]
        if len(seeds) != self.num_envs:
            raise InputError(f"there are {self.num_envs} games, and {len(seeds)} seeds")
        unnamed = [*map(number_after, self._numbers)] or self.np_random.integers(GAME_NUMBERS, size=len(seeds)).tolist()
        dealt = [self._games.numbered(other if it is None else it) for it, other in zip(seeds, unnamed, strict=True)]
        self._numbers, self._episodes = [number for number, _ in dealt], [episode for _, episode in dealt]
        observations, *_, infos = self._step(self._episodes, [None] * self.num_envs)
        self._ended = []
        return observations, infos

    def step(self, actions: ArrayLike) -> Step:
        self._require_games()
        if (listed := np.asarray(actions)).shape != (self.num_envs,) or listed.dtype.kind not in "iu":
            wanted = f"whole numbers in the shape ({self.num_envs},)"
            raise InputError(f"the actions must be {wanted}, not {listed.dtype} in the shape {listed.shape}")
        taken, numbers, episodes = listed.tolist(), self._numbers, self._episodes
        if self._ended:
            numbers, episodes = numbers.copy(), episodes.copy()  # as an action may yet be refused
        for lane in self._ended:
            (numbers[lane], episodes[lane]), taken[lane] = self._games.numbered(number_after(numbers[lane])), None
        step = self._step(episodes, taken)
        self._numbers, self._episodes, self._ended = numbers, episodes, (step[2] | step[3]).nonzero()[0].tolist()
        return step

    def _step(self, episodes: list[Episode], actions: list[int | None]) -> Step:
        observations, masks, reports = step_all(episodes, actions, self._most_steps)
        fields, every = np.ndarray((self.num_envs, len(REPORT)), np.intc, reports).T, self._every.copy()
        flags, numbers = fields[:4].astype(bool, "C"), fields[4:].astype(np.int64, "C")
        infos: Info = {
            "action_mask": np.ndarray((self.num_envs, ACTION_COUNT), np.int8, masks),
            "won": flags[2],
            "illegal": flags[3],
            "score": numbers[1],
            "points": numbers[2],
        } | dict.fromkeys(_HAVING, every)
        seen: Any = np.ndarray((self.num_envs, OBSERVATION_SIZE), np.int8, observations)
        if self._dict_format:
            seen = self._dict_format.of(seen, infos["action_mask"])
        return seen, numbers[0].astype(np.float64), flags[0], flags[1], infos

    def _require_games(self) -> None:
        if not self._episodes:
            raise ResetNeeded("there are no games until `reset` is called")

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask of legal actions, with a row for each game, as sb3-contrib stacks those of single environments."""
        self._require_games()
        masks = step_all(self._episodes, [None] * self.num_envs, 0)[1]
        return np.ndarray((self.num_envs, ACTION_COUNT), np.bool_, masks)

    def get_wrapper_attr(self, name: str) -> Any:
        """How sb3-contrib finds `action_masks`. Gymnasium gives this method only to single environments."""
        return getattr(self, name)

    def render(self) -> Any:
        return tuple(rendered(episode, self.render_mode) for episode in self._episodes) if self.render_mode else None

    def transcript(self, game: SupportsIndex) -> Transcript:
        """The deal and the moves of one game, available until the step after its last."""
        return self._episodes[game].transcript()

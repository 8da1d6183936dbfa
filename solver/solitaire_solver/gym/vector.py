"""Many games, stepped by one call to compiled code."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ..api.deal import DEFAULT_RULES
from ..api.moves import Transcript
from ..core.errors import InputError, require_whole
from ..klondike.rules import Rules
from .compiled import Episode, step_all
from .encoding import ACTION_COUNT, OBSERVATION_SIZE, REPORT
from .games import GAME_NUMBERS, Bytes, Games, Info, number_after

MOST_GAMES = 1_000_000
_HAVING = "_action_mask", "_won", "_illegal", "_score", "_points"  # Gymnasium's masks of which games have each

Step = tuple[Bytes, NDArray[Any], NDArray[Any], NDArray[Any], Info]


class KlondikeVectorEnv(VectorEnv[Bytes, ArrayLike, NDArray[Any]]):
    """It plays the games that so many single environments would. One that has ended is dealt anew by the next step."""

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int,
        rules: Rules = DEFAULT_RULES,
        winnable_only: bool = False,
        reward: str | None = None,
        max_episode_steps: int | None = None,
    ) -> None:
        require_whole("num_envs", num_envs, 1, MOST_GAMES)
        self.num_envs, self._most_steps = num_envs, max_episode_steps or 0
        self._games = Games(rules, winnable_only, reward)
        self.single_observation_space, self.single_action_space = self._games.spaces()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._every = np.ones(num_envs, bool)
        self._numbers: list[int] = []
        self._episodes: list[Episode] = []
        self._ended: list[int] = []

    def reset(self, *, seed: int | Sequence[int] | None = None, options: Info | None = None) -> tuple[Bytes, Info]:
        """`seed` is the first of consecutive game numbers, or a number for each game."""
        if options:
            raise InputError('the vectorised form has no options; for those, give vectorization_mode="sync"')
        if seed is None:
            numbers = [*map(number_after, self._numbers)]
            numbers = numbers or self.np_random.integers(GAME_NUMBERS, size=self.num_envs).tolist()
        else:
            numbers = [*range(seed, seed + self.num_envs)] if isinstance(seed, int | np.integer) else [*map(int, seed)]
        if len(numbers) != self.num_envs:
            raise InputError(f"there are {self.num_envs} games, and {len(numbers)} seeds")
        self._episodes, self._numbers = [*map(self._games.numbered, numbers)], numbers
        super().reset(seed=None if seed is None else numbers[0])
        observations, *_, infos = self._step([None] * self.num_envs)
        self._ended = []
        return observations, infos

    def step(self, actions: ArrayLike) -> Step:
        if not self._episodes:
            raise ResetNeeded("there are no games until `reset` is called")
        if (listed := np.asarray(actions)).shape != (self.num_envs,):
            raise InputError(f"the actions must have the shape ({self.num_envs},), not {listed.shape}")
        taken = listed.tolist()
        while self._ended:
            lane = self._ended.pop()
            self._numbers[lane], taken[lane] = number_after(self._numbers[lane]), None
            self._episodes[lane] = self._games.numbered(self._numbers[lane])
        step = self._step(taken)
        self._ended = (step[2] | step[3]).nonzero()[0].tolist()
        return step

    def _step(self, actions: list[int | None]) -> Step:
        observations, masks, reports = step_all(self._episodes, actions, self._most_steps)
        fields, every = np.ndarray((self.num_envs, len(REPORT)), np.intc, reports).T, self._every.copy()
        flags, numbers = fields[:4].astype(bool, "C"), fields[4:].astype(np.int64, "C")
        infos: Info = {
            "action_mask": np.ndarray((self.num_envs, ACTION_COUNT), np.int8, masks),
            "won": flags[2],
            "illegal": flags[3],
            "score": numbers[1],
            "points": numbers[2],
        } | dict.fromkeys(_HAVING, every)
        seen: Bytes = np.ndarray((self.num_envs, OBSERVATION_SIZE), np.int8, observations)
        return seen, numbers[0].astype(np.float64), flags[0], flags[1], infos

    def transcript(self, index: int) -> Transcript:
        """Of one game, until the step after its last."""
        return self._episodes[index].transcript()

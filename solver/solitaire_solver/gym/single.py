"""The environment that plays one game at a time."""

from operator import index
from struct import Struct
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import Env
from gymnasium.error import ResetNeeded

from ..games.deal import DEFAULT_RULES, Deal, require_klondike, with_rules
from ..games.klondike.rules import Rules
from ..games.moves import Transcript
from ..games.shuffles.numberings import plain_seed
from ..support.errors import InputError
from .compiled import Episode, step_all
from .encoding import ACTION_COUNT, REPORT
from .games import GAME_NUMBERS, RENDERING, Games, Info, number_after, rendered, view_of
from .spaces import action_space, observation_space

_BYTE = np.dtype(np.int8)
_read_report = Struct(f"{len(REPORT)}i").unpack


class KlondikeEnv(Env[Any, SupportsIndex]):
    metadata = RENDERING

    def __init__(
        self,
        rules: Rules = DEFAULT_RULES,
        winnable_only: bool = False,
        reward: str | None = None,
        render_mode: str | None = None,
        dict_observation: str | None = None,
    ) -> None:
        self._games = Games(rules, winnable_only, reward, render_mode, dict_observation)
        self.render_mode, self._dict_format = render_mode, self._games.dict_format
        self.observation_space, self.action_space = observation_space(rules, self._dict_format), action_space()
        self._number: int | None = None
        self._playing: Episode | None = None

    def reset(self, *, seed: SupportsIndex | None = None, options: Info | None = None) -> tuple[Any, Info]:
        """Starts the game whose number is `seed`, or else the option `deal` under this environment's rules."""
        if unknown := (options or {}).keys() - {"deal"}:
            raise InputError(f"there is no option {min(unknown)!r}; the only one is deal")
        super().reset(seed=(seed := None if seed is None else plain_seed("pysolfc", seed)))
        if seed is None:
            seed = int(self.np_random.integers(GAME_NUMBERS)) if self._number is None else number_after(self._number)
        self._number, self._playing = (
            (seed, self._games.of(self._own(options["deal"]))) if options else self._games.numbered(seed)
        )
        observation, *_, info = self._step(None)
        return observation, info

    def _own(self, deal: object) -> Deal:
        if not isinstance(deal, Deal):
            raise InputError(f"the option deal is a Deal, not {deal!r}")
        deal.require_every_card()
        require_klondike(deal, "the environment")
        return with_rules(deal, self._games.rules)

    def step(self, action: SupportsIndex) -> tuple[Any, float, bool, bool, Info]:
        return self._step(index(action))

    def _step(self, action: int | None) -> tuple[Any, float, bool, bool, Info]:
        observation, mask, report = step_all([self._episode], [action], 0)
        is_over, _, won, is_illegal, reward, score, points = _read_report(report)
        info: Info = {
            "action_mask": np.frombuffer(mask, _BYTE),
            "won": won == 1,
            "score": score,
            "points": points,
            "illegal": is_illegal == 1,
        }
        seen: Any = np.frombuffer(observation, _BYTE)
        if self._dict_format:
            seen = self._dict_format.of(seen, info["action_mask"])
        return seen, float(reward), is_over == 1, False, info

    @property
    def _episode(self) -> Episode:
        if self._playing is None:
            raise ResetNeeded("there is no game until `reset` is called")
        return self._playing

    def action_masks(self) -> Any:
        """The mask of legal actions, under the name that sb3-contrib looks for."""
        return np.frombuffer(step_all([self._episode], [None], 0)[1], np.bool_)

    def moves(self) -> dict[int, str]:
        """The move that each legal action stands for."""
        return {action: move for action in range(ACTION_COUNT) if (move := self._episode.move_of(action))}

    @property
    def transcript(self) -> Transcript:
        """The deal with all its cards, and the moves so far: for a review, and not for an agent's eyes."""
        return self._episode.transcript()

    @property
    def view(self) -> Deal:
        return view_of(self._episode)

    def render(self) -> Any:
        return rendered(self._episode, self.render_mode) if self.render_mode else None

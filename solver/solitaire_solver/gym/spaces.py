"""The spaces of observations and actions, and the forms in which trainers want a mask."""

from functools import partial
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from gymnasium.spaces import Box, Dict, Discrete, MultiDiscrete, Space
from numpy.typing import ArrayLike, NDArray

from ..games.klondike.rules import Rules
from ..support.errors import InputError
from .encoding import ACTION_COUNT, highest_values

Bytes = NDArray[np.int8]


class DictFormat(NamedTuple):
    """The keys and types under which a trainer looks for an observation and its mask."""

    observation_key: str
    observation_type: type[Any]
    mask_key: str
    mask_type: type[Any]

    def of(self, observation: Bytes, mask: Bytes) -> dict[str, NDArray[Any]]:
        return {
            self.observation_key: observation.astype(self.observation_type, copy=False),
            self.mask_key: mask.astype(self.mask_type),
        }


DICT_FORMATS = {
    "rllib": DictFormat("observations", np.float32, "action_mask", np.float32),  # its networks convert nothing
    "tianshou": DictFormat("obs", np.int8, "mask", np.bool_),
}


def observation_space(rules: Rules, dict_format: DictFormat | None) -> Space[Any]:
    highest = np.array([*chain(*highest_values(rules).values())], np.int8)
    if dict_format is None:
        return _box_up_to(highest)
    parts = dict_format.of(highest, np.ones(ACTION_COUNT, np.int8))
    return Dict({key: _box_up_to(part) for key, part in parts.items()})


def _box_up_to(highest: NDArray[Any]) -> Box:
    return Box(np.zeros_like(highest), highest, dtype=highest.dtype.type)


def action_space(games: int | None = None) -> Space[Any]:
    """The actions of one game, or of so many. Its `sample` takes a mask of any type, with a row for each game."""
    space: Any = Discrete(ACTION_COUNT) if games is None else MultiDiscrete(np.full(games, ACTION_COUNT))
    space.sample = partial(_sample, space)  # RLlib's SAC looks a space up by its exact type, and refuses a subclass
    return space  # type: ignore[no-any-return]


def _sample(space: Any, mask: ArrayLike | None = None, probability: Any = None) -> Any:
    """Gymnasium takes only int8, and for many games only a tuple. Saved agents refer to this function by its name."""
    if mask is None:
        return type(space).sample(space, None, probability)
    given, shape = np.asarray(mask), (*space.shape, ACTION_COUNT)
    allowed = (given == 1).astype(np.int8)
    if given.shape != shape or (allowed != given).any():
        raise InputError(f"a mask must be zeros and ones in the shape {shape}")
    return type(space).sample(space, tuple(allowed) if space.shape else allowed, probability)

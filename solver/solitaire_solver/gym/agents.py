"""An agent of the environment as a player of `strategy`."""

from collections.abc import Callable
from functools import partial
from operator import index
from typing import SupportsIndex

import numpy as np

from ..games.deal import Deal, require_klondike
from ..games.klondike.hidden.view import View
from ..support.errors import InputError
from .compiled import Episode, step_all
from .spaces import Bytes

Policy = Callable[[Bytes, Bytes], SupportsIndex]


def as_player(policy: Policy) -> Callable[[Deal, list[str]], str | None]:
    """Makes a player of a function from an observation and a mask to an action. It gives up where an episode ends."""
    return partial(_choose, policy)


def _choose(policy: Policy, view: Deal, moves: list[str]) -> str | None:
    game = require_klondike(view, "the environment")
    episode = Episode(Deal(View(game.position, game.rules).filled(), view.rules))  # no stand-in is ever observed
    if episode.is_over:
        return None
    observation, mask, _ = step_all([episode], [None], 0)
    action = index(policy(np.frombuffer(observation, np.int8), np.frombuffer(mask, np.int8)))
    if not (move := episode.move_of(action)):
        raise InputError(f"the mask does not allow the action {action}")
    return move

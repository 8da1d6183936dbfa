"""Klondike as a Gymnasium environment. Importing this registers `Klondike-v0`."""

from gymnasium import register

from .agents import as_player
from .encoding import ACTIONS, OBSERVATION
from .single import KlondikeEnv
from .vector import KlondikeVectorEnv

MOST_STEPS = 1000  # for an agent that makes no progress where it could

register(
    "Klondike-v0",
    entry_point=f"{__name__}:KlondikeEnv",
    vector_entry_point=f"{__name__}:KlondikeVectorEnv",
    max_episode_steps=MOST_STEPS,
)

__all__ = ["ACTIONS", "OBSERVATION", "KlondikeEnv", "KlondikeVectorEnv", "as_player"]

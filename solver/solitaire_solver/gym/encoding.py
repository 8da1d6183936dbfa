"""Where each thing stands among the actions, in an observation, and in the report of a step."""

from itertools import accumulate

from ..games.cards import PACK, RANKS, SUITS
from ..games.klondike.position import COLUMNS, DEALT
from ..games.klondike.rules import Rules
from ..games.klondike.scoring import FREE_PASSES

TALON = len(PACK) - DEALT  # the stock and the waste together
LARGEST_BYTE = 127


def _end_to_end(sizes: dict[str, int]) -> dict[str, slice]:
    ends = accumulate(sizes.values())
    return {name: slice(end - size, end) for (name, size), end in zip(sizes.items(), ends, strict=True)}


ACTIONS = _end_to_end(
    {
        "turn": 1,
        "waste_up": 1,
        "waste_down": COLUMNS,
        "column_up": COLUMNS,
        "whole_run": COLUMNS * COLUMNS,
        "part_of_run": COLUMNS * COLUMNS,
        "worry_back": len(SUITS) * COLUMNS,
        "part_to_space": COLUMNS * (len(RANKS) - 1),
    }
)
ACTION_COUNT = ACTIONS["part_to_space"].stop


def last_pass_told(rules: Rules) -> int:
    """The highest pass that an observation shows. With no limit, it is the last that Standard scoring gives free."""
    return min(rules.passes or FREE_PASSES, LARGEST_BYTE)


def highest_values(rules: Rules) -> dict[str, list[int]]:
    """The highest value of each entry, for each part of an observation."""
    return {
        "columns": [1] * COLUMNS * len(PACK),
        "stock": [TALON] * len(PACK),
        "waste": [TALON] * len(PACK),
        "unseen": [1] * len(PACK),
        "face_down": [COLUMNS - 1] * COLUMNS,
        "face_up": [len(RANKS)] * COLUMNS,
        "foundations": [len(RANKS)] * len(SUITS),
        "sizes": [TALON] * 2,
        "pass": [last_pass_told(rules)],
    }


OBSERVATION = _end_to_end({name: len(values) for name, values in highest_values(Rules()).items()})
OBSERVATION_SIZE = OBSERVATION["pass"].stop

REWARDS = "cards", "points", "win"
REPORT = "terminated", "truncated", "won", "illegal", "reward", "score", "points"

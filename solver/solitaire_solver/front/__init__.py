"""The door for front ends: a module for each job, whose `run` takes plain values, and neither parses nor prints.

This file has what they share. A job's module is loaded only when it is asked for, so that each starts quickly.
"""

from ..api.solitaires import DEFAULT_GAME, GAMES, OWNERS, SETTINGS
from ..api.solve import BACKENDS, Goal
from ..core.limits import MOST_JOBS, ProcessLimits
from ..core.memory import NO_MEMORY, is_lack_of_memory
from ..core.settings import Setting
from ..core.sources import LONGEST_LINE
from ..shuffles.numberings import NUMBERINGS
from ..text.game_numbers import refuse_foreign_command
from ..version import VERSION
from .audience import Audience, Count
from .given import Given, Workers
from .other_draw import OtherDraw

__all__ = [
    "BACKENDS",
    "DEFAULT_GAME",
    "GAMES",
    "LONGEST_LINE",
    "MOST_JOBS",
    "NO_MEMORY",
    "NUMBERINGS",
    "OWNERS",
    "SETTINGS",
    "VERSION",
    "Audience",
    "Count",
    "Given",
    "Goal",
    "OtherDraw",
    "ProcessLimits",
    "Setting",
    "Workers",
    "is_lack_of_memory",
    "refuse_foreign_command",
]

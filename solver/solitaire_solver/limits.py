"""How much time and memory one search may take."""

import sys
from dataclasses import dataclass
from time import monotonic

from .errors import InputError

MEGABYTE = 1 << 20
# What the interpreter, the modules, the move buffers and the traps may need beside a search's tables.
OVERHEAD = 40 * MEGABYTE
OR_TOOLS_OVERHEAD = 200 * MEGABYTE  # once it has been used
LEAST_MEMORY = 48 * MEGABYTE
LEAST_TABLE = LEAST_MEMORY - OVERHEAD
NO_NODE_LIMIT = 1 << 62


@dataclass(frozen=True, slots=True)
class Limits:
    """Seconds for each deal, and bytes for each process."""

    seconds: float = 60.0
    memory: int = 1024 * MEGABYTE

    def __post_init__(self) -> None:
        if not self.seconds > 0:
            raise InputError(f"the time limit must be more than 0 seconds, not {self.seconds:g}")
        if self.memory < LEAST_MEMORY:
            raise InputError(f"the memory limit must be at least {LEAST_MEMORY // MEGABYTE}M")


class Budget:
    """Limits whose clock is running."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.started = monotonic()
        self.deadline = self.started + limits.seconds

    def table_bytes(self) -> int:
        overhead = OVERHEAD + OR_TOOLS_OVERHEAD * ("ortools" in sys.modules)
        return min(max(self.limits.memory - overhead, LEAST_TABLE), 1 << 40)

    def elapsed(self) -> float:
        return monotonic() - self.started

    def seconds_left(self) -> float:
        return self.deadline - monotonic()

    def exhausted(self) -> str:
        """Why a search that stopped short of its answer did so."""
        return self.out_of_time() if self.seconds_left() <= 0 else self.out_of_memory()

    def out_of_time(self) -> str:
        return f"the time limit of {self.limits.seconds:g} s was reached"

    def out_of_memory(self) -> str:
        return f"the memory limit of {self.limits.memory // MEGABYTE}M was reached"

"""How much time and memory one piece of work may take."""

import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter  # before Python 3.13, `monotonic` on Windows ticks once in 16 ms
from typing import TYPE_CHECKING, ClassVar, TypeAlias

from .errors import InputError
from .memory import MEGABYTE as MEGABYTE
from .memory import NO_MEMORY, system_has
from .values import whole_number

if TYPE_CHECKING:
    from threading import Event

# What the interpreter, the modules, the move buffers and the traps may need beside a search's tables.
OVERHEAD = 40 * MEGABYTE
OR_TOOLS_OVERHEAD = 200 * MEGABYTE  # taken once OR-Tools has been used
OR_TOOLS_AT_LEAST = 128 * MEGABYTE  # its libraries, as they are mapped, and a small model
# Pointers have 32 bits in a browser. A phone can spare this much, and it is too little for a hand-over to CP-SAT.
USUAL_MEMORY = (1024 if sys.maxsize > 1 << 32 else 192) * MEGABYTE
LEAST_MEMORY = 48 * MEGABYTE
LEAST_TABLE = LEAST_MEMORY - OVERHEAD
NO_NODE_LIMIT = 1 << 62
LONGEST_DEAL = 65_536  # characters
LARGEST_PICTURE = 50_000_000  # bytes
LONGEST_TRANSCRIPT = 1_000_000
MOST_JOBS = 1024
MOST_MOVES = 10_000  # in one game; a long game has a few hundred

# Long work calls this every few milliseconds to ask whether to end. Once true, it stays true.
Stop: TypeAlias = Callable[[], bool]


def require_few_moves(count: int) -> None:
    if count > MOST_MOVES:
        raise InputError(f"a game may have at most {MOST_MOVES:,} moves")


def require_size(size: int, most: int, what: str) -> None:
    if size > most:
        raise InputError(f"{what} may have at most {most:,} characters, and this has more")


def require_room_for_or_tools() -> None:
    """Raises MemoryError unless OR-Tools fits, since running out of memory as it loads may end the process."""
    if "ortools" not in sys.modules and not system_has(OR_TOOLS_AT_LEAST):
        raise MemoryError


def cores() -> int:
    """How many this process may use."""
    return min(len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1, MOST_JOBS)


def never() -> bool:
    return False


@dataclass(frozen=True, slots=True)
class Limits:
    """The limits of one call: its seconds, its bytes, an event that cancels it, and threads for a shortest win."""

    seconds: float = 60.0
    memory: int = USUAL_MEMORY
    cancel: "Event | None" = None
    jobs: int = 1

    _bounds_the_process: ClassVar[bool] = False

    def __post_init__(self) -> None:
        if not self.seconds > 0:
            raise InputError(f"the time limit must be more than 0 seconds, not {self.seconds:g}")
        if self.memory < LEAST_MEMORY:
            raise InputError(f"the memory limit must be at least {LEAST_MEMORY // MEGABYTE}M")
        if self.cancel is not None and not hasattr(self.cancel, "is_set"):
            raise InputError(f"cancel must be a threading.Event, not {self.cancel!r}")
        object.__setattr__(self, "jobs", whole_number("jobs", self.jobs, 1, MOST_JOBS))


class ProcessLimits(Limits):
    """The limits of the command line, whose `memory` counts everything that the process holds."""

    _bounds_the_process = True


def _resident_bytes() -> int:
    import psutil

    return psutil.Process().memory_info().rss


class Budget:
    """The limits of one piece of work, with their clock running."""

    def __init__(self, limits: Limits, started: float | None = None) -> None:
        self.limits = limits
        self.started = perf_counter() if started is None else started
        self.deadline = self.started + limits.seconds
        self.callers_bytes: int | None = None  # noted when CP-SAT is first used
        self.refusal: str | None = None  # set once the system has refused memory that the limit allows

    def is_cancelled(self) -> bool:
        return self.limits.cancel is not None and self.limits.cancel.is_set()

    def is_over(self) -> bool:
        return perf_counter() > self.deadline or (self.limits.cancel is not None and self.is_cancelled())

    def share(self, parts: int) -> Stop:
        """A `Stop` for the next of so many parts, which share the remaining time equally."""
        end = perf_counter() + (self.deadline - perf_counter()) / parts
        return lambda: perf_counter() > end or self.is_over()

    def table_bytes(self) -> int:
        has_or_tools = "ortools" in sys.modules if self.limits._bounds_the_process else self.callers_bytes is not None
        return min(
            max(self.limits.memory - OVERHEAD - (OR_TOOLS_OVERHEAD if has_or_tools else 0), LEAST_TABLE), 1 << 40
        )

    def begin_to_watch_memory(self, in_tables: int = 0) -> None:
        """Notes how much of the process's memory is the caller's, since CP-SAT's shows only in the total."""
        if self.callers_bytes is None:
            is_all_ours = self.limits._bounds_the_process
            self.callers_bytes = 0 if is_all_ours else max(0, _resident_bytes() - in_tables - OVERHEAD)

    def bytes_left(self) -> int:
        return self.limits.memory - _resident_bytes() + (self.callers_bytes or 0)

    def elapsed(self) -> float:
        return perf_counter() - self.started

    def exhausted(self) -> str:
        """The limit that stopped a search short of its answer, in words."""
        if self.is_over():
            return self.why_stopped()
        return self.refusal or f"the memory limit of {self.limits.memory // MEGABYTE}M was reached"

    def note_refusal(self) -> None:
        self.refusal = NO_MEMORY

    def why_stopped(self) -> str:
        if self.is_cancelled():
            return "the work was cancelled"
        return f"the time limit of {self.limits.seconds:g} s was reached"

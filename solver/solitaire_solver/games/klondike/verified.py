"""Solves and referees Klondike with cards and moves packed as bytes, which is faster than building objects."""

from collections.abc import Iterator, Sequence
from time import perf_counter

from ...support.errors import rejection
from ...support.limits import Budget, Limits
from ..outcomes import SEARCHED, SearchOutcome, Verdict
from ..shuffles.numberings import NUMBERINGS
from .backends import packed_win
from .engine.compiled import Problem, Schedule, win_if_easy
from .notation import packed_length
from .position import Position
from .referee import Referee
from .rules import Rules

EASY_NODES = 20_000  # too few to meet a limit, so none is watched
_ANY_DEAL = bytes(range(52))


def verified_win(
    position: Position, rules: Rules, backend: str, budget: Budget, tidied: bool, name: str
) -> tuple[SearchOutcome, bytes]:
    problem = Problem(position, rules)
    found, moves = packed_win(problem, None, backend, budget, tidied)
    if found.verdict is Verdict.WINNABLE and (fault := Referee(position, rules).fault_in_win(moves)):
        raise rejection(name, fault)
    return found, moves


def verified_seeds(
    shuffle: str, seeds: Sequence[int], rules: Rules, backend: str, limits: Limits, tidied: bool
) -> Iterator[tuple[SearchOutcome, int | None, float]]:
    """Solves and verifies many seeds. It reuses one search and one referee, as making them is as slow as a solve."""
    problem, referee = Problem(_ANY_DEAL, rules), Referee(_ANY_DEAL, rules)
    schedule = Schedule(problem)
    easy_nodes = EASY_NODES if backend in ("auto", "dfs") and limits.seconds >= 0.1 and not limits.cancel else 0
    for seed, cards in zip(seeds, NUMBERINGS[shuffle].row_orders(seeds), strict=True):
        started = perf_counter()
        try:
            ending, moves = win_if_easy(schedule, cards, easy_nodes, tidied)
        except MemoryError:
            ending, moves = "unfinished", b""
        if ending == "won":
            found = SearchOutcome(Verdict.WINNABLE, "dfs", schedule.nodes)
        elif ending == "lost":
            found = SearchOutcome(Verdict.UNWINNABLE, "dfs", schedule.nodes, reason=SEARCHED)
        else:
            found, moves = packed_win(problem, schedule, backend, Budget(limits, started), tidied)
        if found.verdict is Verdict.WINNABLE:
            referee.deal(cards)
            if fault := referee.fault_in_win(moves):
                raise rejection(f"{shuffle} {seed}", fault)
        yield found, packed_length(moves) if tidied and moves else None, perf_counter() - started

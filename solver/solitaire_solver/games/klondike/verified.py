"""Solves and referees Klondike with cards and moves packed as bytes, which is faster than building objects."""

from collections.abc import Callable, Iterable
from time import perf_counter
from typing import TypeAlias

from ...support.errors import rejection
from ...support.limits import Budget, Limits
from ..outcomes import SEARCHED, SearchOutcome, Verdict
from .backends import packed_win
from .engine.compiled import Problem, Schedule, packed_length, win_if_easy
from .position import Position
from .referee import Referee
from .rules import Rules

EASY_NODES = 20_000  # too few to meet a limit, so none is watched
_ANY_DEAL = bytes(range(52))
_EASY_OUTCOMES = {
    "won": SearchOutcome(Verdict.WINNABLE, "dfs", 0),
    "lost": SearchOutcome(Verdict.UNWINNABLE, "dfs", 0, reason=SEARCHED),
}

# An outcome, which deals may share; this deal's own length, nodes and seconds; and its packed cards and moves.
Solved: TypeAlias = tuple[SearchOutcome, int | None, int, float, bytes, bytes]


def verified_win(
    position: Position, rules: Rules, backend: str, budget: Budget, tidied: bool, name: str
) -> tuple[SearchOutcome, bytes]:
    problem = Problem(position, rules)
    found, moves = packed_win(problem, None, backend, budget, tidied)
    if found.verdict is Verdict.WINNABLE and (fault := Referee(position, rules).fault_in_win(moves)):
        raise rejection(name, fault)
    return found, moves


def verified_decks(
    decks: Iterable[bytes], rules: Rules, backend: str, limits: Limits, tidied: bool, name_of: Callable[[int], str]
) -> list[Solved]:
    """Solves and verifies fresh deals, packed in row order. `name_of` names one by its index.

    One search and one referee serve for all, as making them is as slow as a solve.
    """
    problem, referee, solved = Problem(_ANY_DEAL, rules), Referee(_ANY_DEAL, rules), list[Solved]()
    schedule = Schedule(problem)
    easy_nodes = EASY_NODES if backend in ("auto", "dfs") and limits.seconds >= 0.1 and not limits.cancel else 0
    for cards in decks:
        started = perf_counter()
        try:
            ending, moves = win_if_easy(schedule, cards, easy_nodes, tidied)
        except MemoryError:
            ending, moves = "unfinished", b""
        if found := _EASY_OUTCOMES.get(ending):
            nodes, is_won = schedule.nodes, ending == "won"
        else:
            found, moves = packed_win(problem, schedule, backend, Budget(limits, started), tidied)
            nodes, is_won = found.nodes, found.verdict is Verdict.WINNABLE
        if is_won:
            referee.deal(cards)
            if fault := referee.fault_in_win(moves):
                raise rejection(name_of(len(solved)), fault)
        length = packed_length(moves) if tidied and moves else None
        solved.append((found, length, nodes, perf_counter() - started, cards, moves if tidied else b""))
    return solved

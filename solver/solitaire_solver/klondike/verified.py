"""From a position or a packed row order to packed moves that the referee has seen, with no Python object for either."""

from collections.abc import Iterable, Iterator

from ..core.errors import IllegalMoveError, rejection
from ..core.limits import Budget, Limits
from ..core.outcomes import Outcome, Verdict
from ..shuffles.numberings import NUMBERINGS
from .backends import packed_win
from .engine.compiled import Problem, Schedule
from .notation import packed_length
from .position import Position
from .referee import Referee
from .rules import Rules

_ANY_DEAL = bytes(range(52))


def verified_win(
    position: Position, rules: Rules, backend: str, budget: Budget, tidied: bool, name: str
) -> tuple[Outcome, bytes]:
    problem = Problem(position, rules)
    found, moves = packed_win(problem, Schedule(problem), backend, budget, tidied)
    if found.verdict is Verdict.WINNABLE and (fault := Referee(position, rules).fault_in_win(moves)):
        raise rejection(name, fault)
    return found, moves


def verified_seeds(
    shuffle: str, seeds: Iterable[int], rules: Rules, backend: str, limits: Limits, tidied: bool
) -> Iterator[tuple[Outcome, int | None, float]]:
    """One search and one referee serve them all, as setting those up takes as long as an easy deal."""
    row_order, budget = NUMBERINGS[shuffle].row_order, Budget(limits)
    problem, referee = Problem(_ANY_DEAL, rules), Referee(_ANY_DEAL, rules)
    schedule = Schedule(problem)
    for seed in seeds:
        cards = row_order(seed)
        budget.begin_again()
        schedule.deal(cards)
        found, moves = packed_win(problem, schedule, backend, budget, tidied)
        if found.verdict is Verdict.WINNABLE:
            referee.deal(cards)
            if fault := referee.fault_in_win(moves):
                raise rejection(f"{shuffle} {seed}", fault)
        yield found, packed_length(moves) if tidied and moves else None, budget.elapsed()

"""Solves a deal: a search finds the answer, and the referee checks it."""

from typing import Literal, get_args

from ..support.errors import InputError
from ..support.limits import Budget, Limits
from .deal import Deal
from .outcomes import Verdict
from .registry import AnyRules, require_backend
from .result import Result, result_from
from .verification import verify_outcome

Backend = Literal["auto", "dfs", "cpsat", "both"]
Goal = Literal["win", "shortest", "max-score"]
BACKENDS, GOALS = get_args(Backend), get_args(Goal)
DEFAULT_LIMITS = Limits()


def check_options(rules: AnyRules, goal: str, backend: str) -> None:
    if goal not in GOALS:
        raise InputError(f"there is no goal {goal!r}; choose from {', '.join(GOALS)}")
    if backend not in BACKENDS:
        raise InputError(f"there is no backend {backend!r}; choose from {', '.join(BACKENDS)}")
    if backend in ("cpsat", "both"):
        require_backend(rules, "cpsat", "the CP-SAT backend")


def solve(deal: Deal, *, goal: Goal = "win", backend: Backend = "auto", limits: Limits = DEFAULT_LIMITS) -> Result:
    """Says whether a player who knows every card can win the deal, and how. In Vegas, a loss has its best line."""
    return verified_result(deal, goal, backend, limits)


def verified_result(deal: Deal, goal: Goal, backend: Backend, limits: Limits, verdict_only: bool = False) -> Result:
    """Solves a deal. With `verdict_only`, a win is refereed like any other, but is not tidied or kept."""
    check_options(deal.rules, goal, backend)
    deal.require_every_card()
    budget, start = Budget(limits), deal.solitaire
    pays = start.is_for_money and not verdict_only
    found = start.search("max-score" if pays and goal == "win" else goal, backend, budget, not verdict_only)
    if pays and found.verdict is Verdict.UNWINNABLE and found.moves is None:
        found = start.search("max-score", backend, budget)
    verify_outcome(start.referee(), found, deal.name)
    moves = None if found.moves is None or verdict_only else tuple(found.moves)
    return result_from(deal, goal, found, moves, budget.elapsed())


def verdict_of(deal: Deal, limits: Limits = DEFAULT_LIMITS) -> Verdict:
    """Whether the deal can be won. A win is refereed, but not tidied or kept."""
    return verified_result(deal, "win", "auto", limits, verdict_only=True).verdict

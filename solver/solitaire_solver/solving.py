"""The one way to a result: a search, and then the referee."""

from typing import Literal, get_args

from .deals.deal import Deal
from .errors import InputError, SolverError
from .klondike import solving as klondike
from .limits import Budget, Limits
from .moojub import solving as moojub
from .outcomes import Outcome, Verdict
from .replay import game_after, verify
from .results import Result

Backend = Literal["auto", "dfs", "cpsat", "both"]
Goal = Literal["win", "shortest", "max-score"]
BACKENDS, GOALS = get_args(Backend), get_args(Goal)
DEFAULT_LIMITS = Limits()


def check_options(game: str, goal: str, backend: str) -> None:
    if goal not in GOALS:
        raise InputError(f"there is no goal {goal!r}; choose from {', '.join(GOALS)}")
    if backend not in BACKENDS:
        raise InputError(f"there is no backend {backend!r}; choose from {', '.join(BACKENDS)}")
    if game == "moojub" and backend in ("cpsat", "both"):
        raise InputError("the CP-SAT backend is for Klondike only")


def solve(deal: Deal, *, goal: Goal = "win", backend: Backend = "auto", limits: Limits = DEFAULT_LIMITS) -> Result:
    """Say whether the deal can be won by a player who knows every card, and how."""
    return refereed_result(deal, goal, backend, limits)


def refereed_result(deal: Deal, goal: Goal, backend: Backend, limits: Limits, verdict_only: bool = False) -> Result:
    """With `verdict_only`, for the goal `win`, a win is refereed as any other, but is not tidied or kept."""
    check_options(deal.game, goal, backend)
    deal.require_every_card()
    budget = Budget(limits)
    if deal.game == "moojub":
        found = moojub.solve(*deal.moojub(), goal, budget)
    elif verdict_only:
        found = klondike.verdict_only(*deal.klondike(), backend, budget)
    else:
        found = klondike.solve(*deal.klondike(), goal, backend, budget)
    check_line(deal, found)
    moves = None if found.moves is None or verdict_only else tuple(found.moves)
    quality = goal, found.score, found.optimal, found.lower_bound
    work = found.backend, found.nodes, budget.elapsed()
    return Result(deal, found.verdict, moves, found.reason, *quality, *work, found.confirmed_by)


def check_line(deal: Deal, found: Outcome) -> None:
    """Raise unless the moves do just what the search says that they do."""
    if found.moves is None and not found.verdict.is_win:
        return
    replayed = verify(deal, found.moves or ())
    if replayed.illegal_move or replayed.won != found.verdict.is_win or found.score not in (None, replayed.score):
        raise SolverError(f"the referee rejects the line found for {deal.name}: {replayed.reason or 'it wins'}")
    if found.verdict is Verdict.LOST and game_after(deal, found.moves or ()).legal_moves():
        raise SolverError(f"the referee finds a move after the end of forced play in {deal.name}")

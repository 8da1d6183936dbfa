"""The one way to a result: a search, and then the referee."""

from typing import Literal, get_args

from .deals.deal import Deal
from .errors import IllegalMoveError, InputError, SolverError
from .klondike import solving as klondike
from .klondike.position import Position
from .klondike.referee import Game
from .klondike.rules import Rules
from .limits import Budget, Limits
from .moojub import solving as moojub
from .outcomes import Outcome, Verdict
from .replay import game_after, verify
from .results import Result, result_from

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
        check_line(deal, found := moojub.solve(*deal.moojub(), goal, budget))
    elif verdict_only:
        found, _ = refereed_packed(*deal.klondike(), backend, budget, False, deal.name)
    else:
        check_line(deal, found := klondike.solve(*deal.klondike(), goal, backend, budget))
    moves = None if found.moves is None or verdict_only else tuple(found.moves)
    return result_from(deal, goal, found, moves, budget.elapsed())


def refereed_packed(
    cards: Position | bytes, rules: Rules, backend: Backend, budget: Budget, tidied: bool, name: str
) -> tuple[Outcome, bytes]:
    """Klondike from a position or a packed row order to packed moves, with no Python object for a card or a move."""
    found, moves = klondike.packed_win(cards, rules, backend, budget, tidied)
    if found.verdict is Verdict.WINNABLE:
        game = Game(cards, rules)
        try:
            game.play_packed(moves)
        except IllegalMoveError as error:
            raise _rejection(name, str(error)) from None
        if not game.is_won():
            raise _rejection(name, f"it ends with {game.score()} cards up")
    return found, moves


def _rejection(name: str, reason: str) -> SolverError:
    return SolverError(f"the referee rejects the line found for {name}: {reason}")


def check_line(deal: Deal, found: Outcome) -> None:
    """Raise unless the moves do just what the search says that they do."""
    if found.moves is None and not found.verdict.is_win:
        return
    replayed = verify(deal, found.moves or ())
    if replayed.illegal_move or replayed.won != found.verdict.is_win or found.score not in (None, replayed.score):
        raise _rejection(deal.name, replayed.reason or "it wins")
    if found.verdict is Verdict.LOST and game_after(deal, found.moves or ()).legal_moves():
        raise SolverError(f"the referee finds a move after the end of forced play in {deal.name}")

"""The strongest player, and a quicker one. Each lists the plans that show a new card, and picks the best."""

from random import Random

from ....support.errors import LimitError
from ....support.limits import Budget, Limits, Stop, never
from ...cards import PACK
from ..backends import solve
from ..hidden.guaranteed_score import guaranteed_score
from ..hidden.showing import by_drawing, showing_line
from ..hidden.view import View
from .learned import NetworkJudge
from .network import network_for
from .plan_judge import PlanJudge, Thoroughness, free_stock_turn
from .sampling import SamplingJudge

LAST_RESORT_NODES = 20_000  # for a line that is too long to be found as a plan
LAST_GUARANTEE_NODES, SAMPLES = 2_000_000, 100


def judge_for(view: View, stop: Stop = never, thoroughness: Thoroughness = Thoroughness.USUAL) -> PlanJudge:
    network = network_for(view)
    return NetworkJudge(view, network, stop, thoroughness) if network else SamplingJudge(view, stop, thoroughness)


def best_player(
    view: View, random: Random, stop: Stop = never, thoroughness: Thoroughness = Thoroughness.USUAL
) -> list[str]:
    if view.unseen_count() < 2:  # a single unseen card is known
        goal = "max-score" if view.rules.is_for_money else "win"
        return solve(view.filled(), view.rules, goal, "auto", Budget(Limits())).moves or []
    if moves := free_stock_turn(view):
        return moves
    judge = judge_for(view, stop, thoroughness)
    plan = judge.best_plan(random)
    moves = judge.moves(plan) if plan else showing_line(view, Budget(Limits()), LAST_RESORT_NODES).moves or []
    if view.rules.is_for_money and not (moves and pays_to_go_on(judge, plan, moves)):
        return judge.sure.moves or guaranteed_score(view, Budget(Limits()), LAST_GUARANTEE_NODES).moves
    return moves


def pays_to_go_on(judge: PlanJudge, plan: bytes, moves: list[str]) -> bool:
    """In Vegas, whether moves that show a card are expected to pay more than the known cards are sure to."""
    view = judge.view
    if plan and view.rules.passes != view.position.current_pass and by_drawing(view):
        return True  # a card that is passed over comes round again
    if sum(view.later(moves).position.foundations) >= judge.sure.cards:
        return True
    try:
        return bool(plan) and len(PACK) * judge.evaluate(plan, SAMPLES, 0)[0] > judge.sure.cards
    except LimitError:
        return True  # to stop would be to say that no more can be had


def quick_player(view: View, random: Random) -> list[str]:
    return best_player(view, random, thoroughness=Thoroughness.QUICK)


def line_to_a_new_card(view: View, budget: Budget) -> list[str] | None:
    """The moves of `best` until it sees a card or wins. None if no line from here does either.

    For money, a line may also end with the last card that can be gained.
    """
    if view.unseen_count() < 2 and view.rules.is_for_money:
        return guaranteed_score(view, budget).moves
    if view.unseen_count() < 2:
        return solve(view.filled(), view.rules, "win", "auto", budget).decided_moves()
    line: list[str] = []
    after: View | None = view
    while after and (moves := best_player(after, Random(0), budget.is_over)):
        moves, after = after.up_to_a_new_card(moves)
        line += moves
    if after and view.rules.is_for_money:
        return line + guaranteed_score(after, budget).moves
    return showing_line(view, budget).decided_moves() if after else line

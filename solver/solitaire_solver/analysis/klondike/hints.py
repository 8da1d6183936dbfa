"""Advice on a game with unseen cards."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import NamedTuple

from ...games.deal import Deal, require_klondike
from ...games.klondike.hidden.prover import UnseenCardsProver
from ...games.klondike.hidden.view import View
from ...games.klondike.players.best import best_player
from ...games.klondike.players.evaluation import Evaluation, PositionEvaluator, solved
from ...games.klondike.players.plan_judge import Thoroughness
from ...games.klondike.position import Position
from ...games.moves import deal_after, referee_after, require_legal
from ...games.outcomes import Verdict
from ...games.solve import DEFAULT_LIMITS
from ...support.errors import LimitError
from ...support.limits import Budget, Limits, Stop
from ..position_solver import PositionSolver
from .evaluating import evaluate_move, evaluate_position
from .loop_free import loop_free_line
from .reasons import why_better

SAMPLES = 400
_CLEARLY = 0.01  # a runner-up that costs less is not said to be worse for a reason


@dataclass(frozen=True, slots=True)
class Hint:
    """Advice: `plan` is what to play up to the next new card, and `options` has each move's chance, best first.

    `reason` names the limit that cut the work short, if one did; a figure that it left unknown is None. In Vegas,
    `mean_points` has the dollars to be expected after each move, and they decide which is best.
    """

    plan: tuple[str, ...]
    options: dict[str, float | None]
    reason: str | None = None
    mean_points: dict[str, float | None] | None = None
    verdict: Verdict = Verdict.UNKNOWN  # that holds whatever the unseen cards are
    face_down_used: int = 0  # cards of the columns and the stock that the deal gives, though they have not shown
    why: str | None = None  # the reason for the plan, in a sentence
    tip: str | None = None  # and the name of the tip that it is a case of
    runner_up: str | None = None  # the best move that is no part of the plan

    def cost_of(self, move: str) -> float | None:
        """Against the plan: in win chance, or in Vegas in dollars."""
        figures = self.mean_points or self.options
        best, other = figures.get(next(iter(self.plan), "")), figures.get(move)
        return None if best is None or other is None else round(best - other, 3)


class _Findings(NamedTuple):
    plan: list[str]
    evaluations: dict[str, Evaluation | None]  # of each legal move; None where a limit left it open
    verdict: Verdict
    limit_met: str | None


def hint(deal: Deal, *, limits: Limits = DEFAULT_LIMITS) -> Hint:
    """The moves of the `best` player, who knows every card of the deal that is not `??`.

    Short of the limits, it is the same each time. With every card known, following the first move of each
    position's plan ends in the win, or in Vegas in the most cards.
    """
    view, budget = view_in(deal), Budget(limits)
    for_money = view.rules.is_for_money
    method = _by_estimating if view.unseen_count() > 1 or for_money else _by_solving
    plan, found, verdict, reason = method(view, budget)
    if verdict is Verdict.UNKNOWN and budget.is_over():
        reason = reason or budget.why_stopped()
    reason = reason or budget.refusal
    if verdict is Verdict.UNWINNABLE and for_money:
        found = {move: one and one._replace(separate_win_chance=0.0) for move, one in found.items()}
    elif verdict is Verdict.UNWINNABLE:
        plan, found = [], dict.fromkeys(found, Evaluation((), 0.0))
    found = dict(sorted(found.items(), key=lambda item: _rank(item[1]), reverse=True))
    if not plan and (reason or not for_money) and not is_won(deal):  # at a limit, or if only the waste is unseen
        plan = [move for move, one in found.items() if one and (one.win_chance or for_money)][:1]
    if plan:
        found = {move: _no_better_than(found[plan[0]], found[move]) for move in (plan[0], *found)}
    chances = {move: one and one.win_chance for move, one in found.items()}
    points = {move: one and one.mean_points for move, one in found.items()} if for_money else None
    verdict = Verdict.UNKNOWN if doubts_that_matter(deal) else verdict
    return explained(Hint(tuple(plan), chances, reason, points, verdict, _face_down_given(view.position)), view)


def is_won(deal: Deal) -> bool:
    return deal.solitaire.referee().is_won()


def view_in(seen: Deal) -> View:
    game = require_klondike(seen, "a hint")
    return View(game.position, game.rules)


def explained(advice: Hint, view: View) -> Hint:
    """A move that the plan makes later is only another order, and no rival; but a whole win may have every move."""
    if not advice.plan:
        return advice
    is_whole = view.unseen_count() < 2
    rivals = (move for move in advice.options if move not in advice.plan[: 1 if is_whole else None])
    runner_up = next((move for move in rivals if advice.cost_of(move) is not None), None)
    is_worse = runner_up and (advice.cost_of(runner_up) or 0) >= _CLEARLY
    reason = why_better(view, runner_up if is_worse and not is_whole else None, advice.plan)
    return replace(advice, why=reason.sentence, tip=reason.tip, runner_up=runner_up)


def doubts_that_matter(deal: Deal) -> tuple[str, ...]:
    """At draw 1 with no limit on passes, every card of the stock and the waste can be reached, wherever it lies."""
    rules = require_klondike(deal, "a hint").rules
    is_free = rules.draw == 1 and not rules.passes and "draw" not in deal.unsure
    return tuple(doubt for doubt in deal.unsure if not (is_free and doubt == "stock"))


def _rank(evaluation: Evaluation | None) -> tuple[float, bool]:
    """The sort key of a move. One that was not judged beats only those that are worth nothing."""
    return (evaluation.worth, False) if evaluation else (0, True)


def _no_better_than(advised: Evaluation | None, other: Evaluation | None) -> Evaluation | None:
    """Caps a move's worth at the plan's, which was chosen more thoroughly, so any gain over it is noise."""
    return other._replace(worth=min(advised.worth, other.worth)) if advised and other else other


def _face_down_given(position: Position) -> int:
    return len(set(position.cards()) - {*position.as_seen().cards(), position.deduced})


def _by_estimating(view: View, budget: Budget) -> _Findings:
    """Estimates a plan in half of the time, and each move's worth in what is left."""
    stop, found = budget.share(2), dict[str, Evaluation | None].fromkeys(view.legal_moves())
    plan, verdict, plan_limit = list[str](), None, None
    try:
        if view.unseen_count() > 1:
            plan = best_player(view, Random(0), stop)
        else:
            exact = solved(view, budget)
            verdict = Verdict.WINNABLE if exact.win_chance else Verdict.UNWINNABLE
            plan, plan_limit = _plan_from(exact.line, view, budget)
    except LimitError as error:
        plan_limit = str(error)
    was_cut = stop()
    for done, move in enumerate(found):
        stop = budget.share(len(found) - done)
        with suppress(LimitError):
            found[move] = None if budget.is_over() else _evaluation(view, move, budget, stop)
        was_cut = was_cut or stop()
    limit_met = budget.why_stopped() if was_cut else plan_limit if all(found.values()) else budget.exhausted()
    verdict = verdict or (Verdict.UNKNOWN if budget.is_over() else UnseenCardsProver(budget).outcome(view).verdict)
    return _Findings(plan, found, verdict, limit_met)


def _by_solving(view: View, budget: Budget) -> _Findings:
    solver = PositionSolver(Deal(view.filled(), view.rules), budget)
    outcome = solver.outcome([])
    plan, plan_limit = _plan_from(outcome.moves or (), view, budget)
    found = {
        move: None if verdict is Verdict.UNKNOWN else Evaluation((), float(verdict.is_win))
        for move, verdict in solver.options([]).items()
    }
    if outcome.verdict is Verdict.UNKNOWN:  # the verdicts of its moves may have decided it since
        outcome = solver.outcome([])
        plan, plan_limit = outcome.moves or [], budget.exhausted() if outcome.moves else None
    found |= dict.fromkeys(plan[:1], Evaluation((), 1.0))
    return _Findings(plan, found, outcome.verdict, plan_limit if all(found.values()) else budget.exhausted())


def _plan_from(best: Sequence[str], view: View, budget: Budget) -> tuple[list[str], str | None]:
    """The plan when every card is known; or the best line as it is, with the limit that left it so."""
    try:
        return loop_free_line(View(view.filled(), view.rules), best, budget), None
    except LimitError as error:
        return list(best), str(error)


def _evaluation(view: View, move: str, budget: Budget, stop: Stop) -> Evaluation:
    estimator = PositionEvaluator(stop, Thoroughness.USUAL, SAMPLES, 0)
    best_from = partial(evaluate_position, budget=budget, estimator=estimator, planning=Thoroughness.USUAL)
    return evaluate_move(view, move, budget, estimator, best_from)


def as_seen(deal: Deal, moves: Sequence[str]) -> Deal:
    """The position after the moves, with `??` for each card that their player has not seen.

    A deal with `??` gives just what was seen, which may be more than these moves show.
    """
    require_legal(deal, moves)
    return deal_after(deal, moves) if deal.has_unseen_cards() else seen_by_then(deal, moves)


def seen_by_then(deal: Deal, moves: Sequence[str]) -> Deal:
    """The position after these legal moves, with only the cards that they have shown."""
    return Deal(referee_after(deal, moves).position(), deal.rules).as_seen()

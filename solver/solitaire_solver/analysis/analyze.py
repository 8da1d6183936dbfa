"""Analyses a position or a played game."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace

from ..games.cards import UNKNOWN
from ..games.deal import Deal, doubts_in_words, require_klondike
from ..games.klondike.solitaire import Klondike
from ..games.moves import deal_after, game_states, listed_moves, referee_after, require_legal, require_tops
from ..games.outcomes import LossCause, Verdict
from ..games.solve import DEFAULT_LIMITS
from ..support.limits import Budget, Limits
from .klondike.accuracy import accuracy_of
from .klondike.outcome import GameOutcome, outcome_of_a_loss, outcome_of_a_loss_among, outcome_of_a_win, outcome_so_far
from .klondike.review import ReviewedMove, Reviewer
from .klondike.unseen_cards_solver import UnseenCardsSolver
from .position_solver import PositionSolver


@dataclass(frozen=True, slots=True)
class Analysis:
    """The analysis of a game.

    `verdict`, `options`, `reason` and `cause` describe the position after the moves; the rest describe the game.

    `instead` is a whole win from just before `losing_move`, and `better_moves` are all the moves that win there.
    `limit` names one that some search met, so that these, or the cause, may be incomplete.

    `deal_verdict` is that before the moves. `lost_among` takes the place of `losing_move`, if a recording did not show
    the order of the moves round that one.
    """

    deal: Deal
    verdict: Verdict
    options: Mapping[str, Verdict]
    reason: str | None
    losing_move: int | None
    better_moves: tuple[str, ...]
    instead: tuple[str, ...]
    was_lost_at_the_start: bool
    limit: str | None
    cause: LossCause | None = None
    difficulty: str | None = None
    rating: float | None = None
    review: tuple[ReviewedMove, ...] | None = None
    outcome: GameOutcome | None = None
    deal_verdict: Verdict = Verdict.UNKNOWN
    lost_among: tuple[int, int] | None = None
    accuracy: float | None = None


def analyze(
    deal: Deal, moves: Iterable[str] = (), *, review: bool = False, limits: Limits = DEFAULT_LIMITS
) -> Analysis:
    """Finds which moves still win after `moves`, and which of `moves` lost. Moojub is analysed under free play.

    A `review` judges each move by what its player had seen. A game with `??` always has one.
    """
    return analysis_of(deal, list(listed_moves(moves)), review, limits, lambda: None)


def analysis_of(
    deal: Deal, moves: list[str], review: bool, limits: Limits, count_one: Callable[[], object]
) -> Analysis:
    deal = replace(deal, rules=deal.solitaire.with_every_choice().rules)
    if not moves:
        deal.require_sure() if review else deal.require_every_card()
    reviewed = require_klondike(deal, "a review") if review or (moves and deal.has_unseen_cards()) else None
    require_legal(deal, moves)
    unordered = {number for first, last in deal.unordered for number in range(first, min(last, len(moves)) + 1)}
    for number, stage in enumerate(game_states(deal, moves) if reviewed else ()):
        if not {number, number + 1} <= unordered:
            require_tops(stage.position, f"move {number} cannot be reviewed")
    budget = Budget(limits)
    if reviewer := Reviewer(reviewed, moves, unordered, budget) if reviewed else None:
        reviewer.judge_roughly()
    is_blind = UNKNOWN in deal.solitaire.position.cards()
    solver = UnseenCardsSolver(deal, reviewed, budget) if reviewed and is_blind else PositionSolver(deal, budget)
    if deal.unsure:
        reason = f"nothing is proved, as {doubts_in_words(deal.unsure)}"
        found = Analysis(deal, Verdict.UNKNOWN, {}, reason, None, (), (), False, None)
    else:
        found = _verdicts(solver, moves)
        found = found if is_blind else _with_cause_and_rating(found, solver, moves)
    lost_at = (found.losing_move or solver.lost_at(moves)) if reviewer and found.verdict is Verdict.UNWINNABLE else None
    span = next((span for span in deal.unordered if span[0] <= (lost_at or found.losing_move or 0) <= span[1]), None)
    if span:  # in another order, another of those moves may have lost
        found = replace(found, losing_move=None, better_moves=(), instead=(), lost_among=span)
    if not reviewer:
        return found
    reviewer.refine(count_one)
    judged = tuple(one.in_hindsight(found.losing_move) for one in reviewer.reviewed())
    if referee_after(deal, moves).is_won():
        outcome = outcome_of_a_win(judged)
    elif span:
        outcome = outcome_of_a_loss_among(*span)
    elif found.verdict is Verdict.UNWINNABLE:
        outcome = outcome_of_a_loss(judged, lost_at, bool(found.losing_move))
    else:
        doubt = "some cards have not shown" if is_blind and not found.limit else "a limit was reached"
        outcome = outcome_so_far(found.verdict, "something is unsure" if deal.unsure else doubt)
    limit = found.limit or (budget.exhausted() if reviewer.is_rough else None)
    return replace(found, review=judged, outcome=outcome, limit=limit, accuracy=accuracy_of(judged))


def _verdicts(solver: PositionSolver, moves: list[str]) -> Analysis:
    options = solver.options(moves)  # first, as they may settle a position whose own search meets a limit
    here, losing_move = solver.outcome(moves), solver.losing_move(moves)
    better: list[str] = []
    instead: list[str] = []
    if losing_move:
        before = moves[: losing_move - 1]
        better = [move for move, verdict in solver.options(before).items() if verdict.is_win]
        instead = solver.outcome(before).moves or []
    at_first = solver.outcome([]).verdict
    of_the_game = losing_move, tuple(better), tuple(instead), at_first is Verdict.UNWINNABLE
    return Analysis(
        solver.deal, here.verdict, options, here.reason, *of_the_game, solver.limit_met(), deal_verdict=at_first
    )


def _with_cause_and_rating(found: Analysis, solver: PositionSolver, moves: list[str]) -> Analysis:
    deal, budget = solver.deal, solver.budget
    if found.verdict is Verdict.UNWINNABLE and (cause := deal_after(deal, moves).solitaire.cause_of_loss(budget, True)):
        limit = found.limit or (budget.exhausted() if cause.met_a_limit else None)
        found = replace(found, cause=cause, reason=cause.reason, limit=limit)
    if solver.outcome([]).verdict.is_win:
        found = replace(found, difficulty=deal.solitaire.grade(), rating=deal.solitaire.rating())
    return found


def rate(deal: Deal) -> float:
    """How hard the deal is for simulated players, from 0 to 100. The same deal always gets the same rating."""
    game = require_klondike(deal, "a rating")
    deal.require_every_card()
    return game.rating()


def can_be_reviewed(deal: Deal) -> bool:
    return isinstance(deal.solitaire, Klondike)

"""All that can be said about a position or a played game."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from ..deals.deal import Deal
from ..games import require_feature
from ..limits import Budget, Limits
from ..outcomes import Cause, Verdict
from ..replay import deal_after, require_legal
from ..solving import DEFAULT_LIMITS
from .moves import Examiner


@dataclass(frozen=True, slots=True)
class Analysis:
    """`verdict`, `options`, `reason` and `cause` are of the position after the moves; the rest is of the game.

    `instead` is a whole win from just before `losing_move`, and `better_moves` are all the moves that win there.
    `limit` names one that some search met, so that these, or the cause, may be incomplete.
    """

    deal: Deal
    verdict: Verdict
    options: Mapping[str, Verdict]
    reason: str | None
    cause: Cause | None
    losing_move: int | None
    better_moves: tuple[str, ...]
    instead: tuple[str, ...]
    difficulty: str | None
    rating: float | None
    limit: str | None


def analyze(deal: Deal, moves: Iterable[str] = (), *, limits: Limits = DEFAULT_LIMITS) -> Analysis:
    """Which moves still win after these, and which of these lost. Moojub is analysed under free play."""
    moves = list(moves)
    deal = replace(deal, rules=deal.solitaire.with_every_choice().rules)
    deal.require_every_card()
    require_legal(deal, moves)
    examiner = Examiner(deal, Budget(limits))
    options = examiner.options(moves)  # first, as they may settle a position whose own search meets a limit
    here, losing_move = examiner.outcome(moves), examiner.losing_move(moves)
    better: list[str] = []
    instead: list[str] = []
    if losing_move:
        before = moves[: losing_move - 1]
        better = [move for move, verdict in examiner.options(before).items() if verdict.is_win]
        instead = examiner.outcome(before).moves or []
    is_lost = here.verdict is Verdict.UNWINNABLE
    cause = deal_after(deal, moves).solitaire.cause_of_loss(examiner.budget) if is_lost else None
    start = deal.solitaire
    grade, rating = (start.grade(), start.rating()) if examiner.outcome([]).verdict.is_win else (None, None)
    limit = examiner.limit_met() or (examiner.budget.exhausted() if cause and cause.met_a_limit else None)
    of_the_position = here.verdict, options, cause.reason if cause else here.reason, cause
    return Analysis(deal, *of_the_position, losing_move, tuple(better), tuple(instead), grade, rating, limit)


def rate(deal: Deal) -> float:
    """How hard the deal is for simulated players, from 0 to 100. The same each time."""
    require_feature(deal.rules, "players", "a rating")
    deal.require_every_card()
    rating = deal.solitaire.rating()
    assert rating is not None
    return rating

"""The answer for one deal, and its JSON."""

from dataclasses import dataclass
from typing import Any

from ..version import VERSION
from .deal import Deal
from .moves import points_of
from .outcomes import SearchOutcome, Verdict, length_of
from .settings import written_settings

FORMAT = 1
RESULT_FIELDS = (
    *("format", "game", "shuffle", "seed", "rules", "goal", "verdict", "length", "score", "optimal", "lower_bound"),
    *("reason", "backend", "nodes", "seconds", "confirmed_by", "version", "points"),
)


@dataclass(frozen=True, slots=True)
class Result:
    """The answer for one deal. The referee has replayed `moves`, which is None if there is no line to show."""

    deal: Deal
    verdict: Verdict
    moves: tuple[str, ...] | None
    reason: str | None
    goal: str
    score: int | None
    optimal: bool | None
    lower_bound: int | None
    backend: str | None
    nodes: int
    seconds: float
    confirmed_by: str | None = None

    @property
    def length(self) -> int | None:
        """The number of moves, redeals aside."""
        return None if self.moves is None else length_of(self.moves)

    @property
    def points(self) -> int | None:
        """The points after the moves, or None with no scoring."""
        return None if self.moves is None else points_of(self.deal, self.moves)


def result_from(deal: Deal, goal: str, found: SearchOutcome, moves: tuple[str, ...] | None, seconds: float) -> Result:
    quality = goal, found.score, found.optimal, found.lower_bound
    work = found.backend, found.nodes, seconds
    return Result(deal, found.verdict, moves, found.reason, *quality, *work, found.confirmed_by)


def deal_fields(deal: Deal) -> dict[str, Any]:
    """The fields with which every JSON object about a deal begins."""
    seed = None if deal.seed is None else str(deal.seed)
    rules = written_settings(deal.rules)
    return {"format": FORMAT, "game": deal.game, "shuffle": deal.shuffle, "seed": seed, "rules": rules}


def result_fields(result: Result) -> dict[str, Any]:
    """A result's JSON fields, except for the cards and the moves."""
    return deal_fields(result.deal) | {
        "goal": result.goal,
        "verdict": result.verdict.value,
        "length": result.length,
        "score": result.score,
        "optimal": result.optimal,
        "lower_bound": result.lower_bound,
        "reason": result.reason,
        "backend": result.backend,
        "nodes": result.nodes,
        "seconds": round(result.seconds, 6),
        "confirmed_by": result.confirmed_by,
        "version": VERSION,
        "points": result.points,
    }

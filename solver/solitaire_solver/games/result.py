"""The answer for one deal, and its JSON and its row in a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..support.errors import counted
from ..version import VERSION
from .deal import Deal
from .moves import points_of
from .outcomes import SearchOutcome, Verdict, length_of
from .points import points_words
from .settings import declared_in, written_settings

FORMAT = 1
RESULT_FIELDS = (
    *("format", "game", "shuffle", "seed", "rules", "goal", "verdict", "length", "score", "optimal", "lower_bound"),
    *("reason", "backend", "nodes", "seconds", "confirmed_by", "version", "points"),
)
BETWEEN_LINES, BETWEEN_MOVES = " / ", "; "  # in one cell of a table
_MOVES_IN_A_LINE = 8


@dataclass(frozen=True, slots=True, repr=False)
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

    def as_row(self) -> dict[str, Any]:
        """A flat row for a data frame, with the names of the CSV columns."""
        return flat_row(self.deal, result_fields(self), self.moves)

    def _summary(self) -> str:
        length = f" in {counted(self.length or 0, 'move')}" if self.verdict.is_win and self.moves else ""
        facts = [
            f"{self.verdict}{length}",
            *([] if self.score is None else [f"{counted(self.score, 'card')} up"]),
            *([] if (points := self.points) is None else [points_words(self.deal, points)]),
        ]
        return ", ".join(facts) + (f" ({self.reason})" if self.reason else "")

    def __repr__(self) -> str:
        return f"<Result for {self.deal.name}: {self._summary()}>"

    def __str__(self) -> str:
        moves = self.moves or ()
        lines = [", ".join(moves[start : start + _MOVES_IN_A_LINE]) for start in range(0, len(moves), _MOVES_IN_A_LINE)]
        return "\n".join([str(self.deal), "", self._summary(), *lines])

    def _repr_svg_(self) -> str:
        from .svg import table_svg

        return table_svg(self.deal.solitaire.picture(), [self.deal.heading, self._summary()])


def result_from(
    deal: Deal, goal: str, found: SearchOutcome, moves: tuple[str, ...] | None, seconds: float, nodes: int = 0
) -> Result:
    """`nodes` are the deal's own, where many share the outcome."""
    quality = goal, found.score, found.optimal, found.lower_bound
    work = found.backend, nodes or found.nodes, seconds
    return Result(deal, found.verdict, moves, found.reason, *quality, *work, found.confirmed_by)


def deal_fields(deal: Deal) -> dict[str, Any]:
    """The fields with which every JSON object about a deal begins."""
    seed = None if deal.seed is None else str(deal.seed)
    rules = written_settings(deal.rules)
    return {"format": FORMAT, "game": deal.game, "shuffle": deal.shuffle, "seed": seed, "rules": rules}


def flat_row(deal: Deal, fields: dict[str, Any], moves: Sequence[str] | None) -> dict[str, Any]:
    """JSON's fields as the cells of a table: a seed is a number, and each setting has a column that is never empty."""
    settings = {one.name: one.in_a_table(getattr(deal.rules, one.name)) for one in declared_in(type(deal.rules))}
    row = {"seed": None, "game": None, "shuffle": None} | settings | fields | {"seed": deal.seed}
    del row["rules"]
    if deal.seed is None:
        row |= {"title": deal.title, "deal": deal.solitaire.deal_text().replace("\n", BETWEEN_LINES)}
    return row | {"moves": None if moves is None else BETWEEN_MOVES.join(moves)}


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

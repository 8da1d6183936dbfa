"""An analysis as a row of JSON, as a headline, and as a page."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from ..formats.pages.page import Page
from ..formats.transcripts.writing import played_fields
from ..games.moves import points_of, referee_after
from ..games.result import deal_fields
from .analyze import Analysis
from .klondike.other_draw import OtherDraw
from .remarks import account, chances_along, most_costly, remarks_on, summary, totals


@dataclass(frozen=True)
class AnalysisReport:
    """An analysis, with the words for it."""

    analysis: Analysis
    moves: tuple[str, ...]
    other_draw: OtherDraw | None = None

    def fields(self) -> dict[str, Any]:
        analysis, cause = self.analysis, self.analysis.cause
        cost, luck = (None, None) if analysis.review is None else totals(analysis.review)
        return deal_fields(analysis.deal) | {
            "verdict": analysis.verdict,
            "reason": analysis.reason,
            "options": [{"move": move, "verdict": verdict} for move, verdict in analysis.options.items()],
            "losing_move": analysis.losing_move,
            "lost_among": analysis.lost_among,
            "deal_verdict": analysis.deal_verdict,
            "better_moves": analysis.better_moves,
            "instead": analysis.instead,
            "cause": cause and {"kind": cause.kind, "blockers": cause.blockers, "remedies": cause.remedies},
            "difficulty": analysis.difficulty,
            "rating": analysis.rating,
            "limit": analysis.limit,
            "points": points_of(analysis.deal, self.moves),
            "outcome": analysis.outcome and asdict(analysis.outcome),
            "accuracy": analysis.accuracy,
            "total_cost": cost,
            "total_luck": luck,
            "review": None if analysis.review is None else list(map(asdict, analysis.review)),
            **(self.other_draw.fields() if self.other_draw else {}),
        }

    def is_won(self) -> bool:
        return referee_after(self.analysis.deal, self.moves).is_won()

    def headline(self) -> str:
        if self.analysis.review is not None and not self.other_draw:
            return summary(self.analysis, self.moves)
        verdict = "Won" if self.is_won() else self.analysis.verdict.capitalize()
        verdict = self.other_draw.words() if self.other_draw else verdict
        return f"{verdict}: {self.analysis.reason}." if self.analysis.reason else f"{verdict}."

    def account(self) -> str:
        return account(self.analysis, self.moves)

    def page(self) -> Page:
        analysis, moves = self.analysis, self.moves
        marks = remarks_on(analysis, moves), chances_along(analysis.review or ())
        verdict = summary(analysis, moves, as_numbered=True)
        page = Page(analysis.deal, moves, verdict, played_fields(analysis.deal, moves), False, *marks)
        if not analysis.outcome:
            return replace(page, opens_at=analysis.losing_move or len(moves))
        opens_at = analysis.outcome.move or next(iter(most_costly(analysis.review or ())), len(moves))
        return replace(page, account=account(analysis, moves, as_numbered=True), opens_at=opens_at)

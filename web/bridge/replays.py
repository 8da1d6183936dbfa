"""A solution or a review, to step through."""

import json
from functools import partial

from solitaire_solver.analysis.analysis_report import AnalysisReport
from solitaire_solver.analysis.analyze import analysis_of, can_be_reviewed
from solitaire_solver.analysis.solve_report import solve_report
from solitaire_solver.formats.pages.page import Page
from solitaire_solver.formats.source import DealSource
from solitaire_solver.formats.transcripts.writing import format_transcript
from solitaire_solver.games.deal import Deal
from solitaire_solver.games.outcomes import Verdict
from solitaire_solver.guide.storing import transcript_in

from .saved import Fields
from .stopping import limits
from .words import plain

SECONDS_TO_EXPLAIN = 3.0
_OF_THE_DEAL: dict[Verdict | None, str] = {
    Verdict.WINNABLE: "The deal could have been won: Review finds the move that lost it.",
    Verdict.UNWINNABLE: "The deal could not have been won either.",
}


def solution(saved: Fields, seconds: float) -> Fields:
    """The verdict on the game as it stands, and any win."""
    start, position = DealSource(json.dumps(saved["transcript"])).position()
    other = partial(_at_the_other_draw, saved)
    found = solve_report(start, position, other, "win", "auto", limits(seconds), SECONDS_TO_EXPLAIN)
    result = found.result
    account = _OF_THE_DEAL.get(found.start_verdict, "This is the game after its moves." if found.had_moves else "")
    verdict = "This game is won." if result.verdict.is_win and not result.moves else found.headline(as_numbered=True)
    page = Page(result.deal, result.moves or (), verdict, {}, is_solution=True, account=account)
    return _shown(page) | {"verdict": result.verdict, "file": format_transcript(result)}


def _at_the_other_draw(saved: Fields) -> Deal | None:
    """The position at the other usual draw, if nobody has chosen one. An edited file may already have that draw."""
    transcript, rules = saved["transcript"], saved.get("otherRules")
    if not rules or rules.get("draw") == transcript["rules"].get("draw"):
        return None
    return DealSource(json.dumps(transcript | {"rules": rules})).position()[1]


def review(saved: Fields, seconds: float) -> Fields:
    deal, moves = transcript_in(saved)
    has_players = can_be_reviewed(deal)
    analysis = analysis_of(deal, list(moves), has_players, limits(seconds), lambda: None)
    return _shown(AnalysisReport(analysis, moves).page()) | {"isFresh": deal.piles.is_fresh()}


def _shown(page: Page) -> Fields:
    return {"heading": {"verdict": plain(page.verdict), "account": page.account}, "replay": page.replay()}

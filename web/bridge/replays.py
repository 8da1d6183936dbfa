"""A solution or a review, to step through."""

import json
from dataclasses import replace

from solitaire_solver.analysis import solve_report as solve
from solitaire_solver.analysis.findings import Findings
from solitaire_solver.analysis.other_draw import other_draw
from solitaire_solver.analysis.report import analysis_of
from solitaire_solver.formats.pages.page import Page
from solitaire_solver.formats.source import DealSource
from solitaire_solver.formats.transcripts.writing import format_transcript
from solitaire_solver.games.deal import Deal
from solitaire_solver.games.outcomes import Verdict
from solitaire_solver.games.registry import game_of
from solitaire_solver.support.limits import Limits
from solitaire_solver.support.reporter import Reporter

from .saved import Fields, game_in

SECONDS_TO_EXPLAIN = 3.0
_OF_THE_DEAL: dict[Verdict | None, str] = {
    Verdict.WINNABLE: "The deal could have been won: Review finds the move that lost it.",
    Verdict.UNWINNABLE: "The deal could not have been won either.",
}


def solution(saved: Fields, seconds: float) -> Fields:
    """Of the game as it stands."""
    asked = DealSource(text=json.dumps(saved["transcript"]))
    with solve.run(asked, "win", "auto", Limits(seconds), None, False, Reporter(), SECONDS_TO_EXPLAIN) as found:
        result = found.result
        if result.verdict is Verdict.UNWINNABLE:
            other = other_draw(result.deal, _at_the_other_draw(saved), Limits(seconds), result.seconds)
            found = replace(found, other_draw=other)
        account = _OF_THE_DEAL.get(found.start_verdict, "This is the game after its moves." if found.had_moves else "")
        verdict = "This game is won." if result.verdict.is_win and not result.moves else found.headline()
        page = Page(result.deal, result.moves or (), verdict, {}, is_solution=True, account=account)
        return _shown(page) | {"verdict": result.verdict, "file": format_transcript(result)}


def _at_the_other_draw(saved: Fields) -> Deal | None:
    """If nobody has chosen the draw. A saved file may since have been edited to have that very one."""
    transcript, rules = saved["transcript"], saved.get("otherRules")
    if not rules or rules.get("draw") == transcript["rules"].get("draw"):
        return None
    return DealSource(text=json.dumps(transcript | {"rules": rules})).position()[1]


def review(saved: Fields, seconds: float) -> Fields:
    deal, moves = game_in(saved)
    has_players = "players" in game_of(deal.rules).features
    return _shown(Findings(analysis_of(deal, list(moves), has_players, Limits(seconds), lambda: None), moves).page())


def _shown(page: Page) -> Fields:
    return {"heading": page.heading(), "replay": page.replay()}

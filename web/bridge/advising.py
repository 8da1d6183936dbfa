"""What the solver says of a game that is played elsewhere: the next steps, or the chance of each move."""

from solitaire_solver.analysis.klondike.hints import hint
from solitaire_solver.formats.text.narration import action_words
from solitaire_solver.games.deal import doubts_in_words
from solitaire_solver.games.outcomes import Verdict
from solitaire_solver.games.points import dollars
from solitaire_solver.guide.advice import Adviser
from solitaire_solver.guide.led import LedGame
from solitaire_solver.guide.storing import led_game_from, transcript_in
from solitaire_solver.support.errors import InputError
from solitaire_solver.support.limits import Budget

from .migration import upgraded
from .saved import Fields
from .stopping import limits

_AFTER_A_LOSS: dict[Verdict | None, str] = {
    Verdict.UNWINNABLE: "This deal is lost: no restart can win it.",
    Verdict.UNKNOWN: "This position is lost, but the deal may not be.",
    Verdict.WINNABLE: "This position is lost, but the deal can be won.",
}


def think(saved: Fields, seconds: float) -> Fields:
    """The `plan` for a game; or if there is none, its `ending`."""
    if not (game := (state := led_game_from(upgraded(saved))).led):
        raise InputError("the table must be given first")
    return advice_on(game, state.may_undo, seconds)


def advice_on(game: LedGame, may_undo: bool, seconds: float) -> Fields:
    advice = Adviser(game, may_undo, Budget(limits(seconds))).advice()
    if advice.do:
        return {"plan": advice.do, "ending": None}
    if advice.status == "unknown" and advice.deal_verdict:
        reason = f"{doubts_in_words(game.notes.unsure)}. To see a covered card in your app, drag the one on it aside"
        ending = {"verdict": "unsure", "words": "It is lost, if these cards are right.", "reason": reason}
        return {"plan": [], "ending": ending}
    if advice.status != "lost":
        return {"plan": [], "ending": {"verdict": "unknown", "words": "No step was found.", "reason": advice.reason}}
    if game.deal.solitaire.is_for_money:
        words, reason = "No more can be won here.", "No way to play puts another card up."
    else:
        words, reason = _AFTER_A_LOSS[advice.deal_verdict], "No way to play wins, whatever the face-down cards are."
    may_restart = advice.deal_verdict is not Verdict.UNWINNABLE
    return {
        "plan": [],
        "ending": {"verdict": "unwinnable", "words": words, "reason": reason, "mayRestart": may_restart},
    }


def chances(saved: Fields, seconds: float) -> Fields:
    """The chance of each move, without undo."""
    found = hint(table := LedGame.of(*transcript_in(saved)).position, limits=limits(seconds))
    means = found.mean_points or {}
    rows = [
        {"words": action_words(move), "worth": "?" if it is None else dollars(it) if means else f"{it:.0%}"}
        for move, it in (means or found.options).items()
    ]
    return {"rows": rows, "limit": found.reason or (doubts_in_words(table.unsure) if table.unsure else None)}

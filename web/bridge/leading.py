"""The app's view of a game that is played elsewhere: its first table while that is entered, and then its steps."""

from collections.abc import Sequence

from solitaire_solver.analysis.klondike.hints import hint
from solitaire_solver.formats.text.narration import action_words, dollars, points_words
from solitaire_solver.games.cards import PACK, UNKNOWN, Card
from solitaire_solver.games.moves import points_of
from solitaire_solver.games.outcomes import Verdict
from solitaire_solver.guide import events
from solitaire_solver.guide.advice import Adviser
from solitaire_solver.guide.led import LedGame
from solitaire_solver.guide.state import GuidedGame
from solitaire_solver.guide.storing import fields_of, led_game_from, transcript_in
from solitaire_solver.support.errors import InputError, counted
from solitaire_solver.support.limits import Budget, Limits

from . import entering
from .migration import emptied, upgraded
from .saved import Fields, refusal_of, stored
from .scenes import path_of, scene

TAPS_KEPT = 8  # for Back
_CHANGED = "The steps are new. If you had made the last one that was shown, make that move on the table here."
_AFTER_A_LOSS: dict[Verdict | None, str] = {
    Verdict.UNWINNABLE: "This deal is lost: no restart can win it.",
    Verdict.UNKNOWN: "This position is lost, but the deal may not be.",
    Verdict.WINNABLE: "This position is lost, but the deal can be won.",
}


def look(saved: Fields) -> Fields:
    """Take a game's new taps, and give what to store and to show. Back returns to one of the `earlier` states."""
    state, note, earlier = _state_in(saved), saved.get("note", ""), list(saved.get("earlier", ()))

    def take(event: events.Event) -> None:
        nonlocal state, note
        if isinstance(event, events.Back) and earlier:
            note, state = earlier[-1].get("note", ""), _state_in(earlier.pop() | {"undo": state.may_undo})
            return
        before, state = state, state.apply(event)
        if isinstance(event, events.Back | events.Rethink | events.DealAgain):  # older plans are not to come back
            earlier.clear()
        else:
            earlier.append(fields_of(before) | {"note": note})
        note = _note_after(event, before, state)

    refusal = refusal_of(saved["inputs"], take)
    question = state.entry and state.entry.question()
    if state.entry and question:
        view = entering.view_of(state, question, state.entry.is_fresh)
    else:
        view = _view_of(_game_in(state), note)
    changes = stored(state) | {"note": note, "earlier": earlier[-TAPS_KEPT:]} | emptied(saved)
    return view | {"refusal": refusal, "changes": changes, "piles": entering.piles_entered(state.entry)}


def _state_in(saved: Fields) -> GuidedGame:
    return led_game_from(upgraded(saved))


def _game_in(state: GuidedGame) -> LedGame:
    if not state.led:
        raise InputError("the table must be given first")
    return state.led


def _note_after(event: events.Event, before: GuidedGame, after: GuidedGame) -> str:
    if after.dropped:
        return f"Your last {counted(after.dropped, 'move')} did not fit the corrected table. It now stands as here."
    is_slip = isinstance(event, events.CorrectCard) and not event.has_turned_up
    return _CHANGED if (is_slip or isinstance(event, events.Rethink)) and before.led and before.led.plan else ""


def _view_of(latest: LedGame, note: str) -> Fields:
    """A step stays on the screen until all the cards that it turns up have been given."""
    game = latest.before_the_waiting_step()
    steps, stepped = game.steps(), game.after_steps(1).notes
    now, unseen, points = game.position, stepped.start.unseen(), points_of(*game.transcript)
    table, first, awaited = now.solitaire, steps[0][0][0] if steps else "undo", stepped.awaited()
    drawn = len(stepped.positions[-1].waste) - len(stepped.positions[-2:][0].waste)
    turned = () if not awaited else stepped.now.position.waste[-drawn:] if drawn > 0 else (UNKNOWN,)
    return {
        "scene": scene(table, game.notes.now.legal_moves()),
        "seen": [card for card in PACK if card not in unseen],
        "ask": entering.ask(_question(turned, awaited[0]), unseen) if awaited else None,
        "turned": turned,
        "talon": now.waste + now.stock,
        "steps": [words.removesuffix(", turning up a new card") for _, words in steps],
        "path": None if first in ("undo", "restart") else path_of(first, table, table.picture()),
        "note": note or _promise(game),
        "score": None if points is None else points_words(now, points),
        "won": game.notes.is_won(),
    }


def _question(turned: Sequence[Card], pile: str) -> str:
    if not turned[1:]:
        return f"Which card turns up in {pile}?"
    return "Which cards? Top one last." if turned[-1] == UNKNOWN else "Which are under the top one?"


def _promise(game: LedGame) -> str:
    """What the plan comes to, if it turns up no more cards."""
    end = game.after_steps()
    if not game.plan or end.notes.awaited():
        return ""
    if end.notes.is_won():
        return "These steps win."
    pays = dollars(points_of(*end.transcript) or 0)
    return f"This nets {pays}, and no more can be had." if end.notes.start.rules.is_for_money else ""


def think(saved: Fields, seconds: float) -> Fields:
    """The `plan` for a game; or if there is none, its `ending`."""
    game = _game_in(state := _state_in(saved))
    advice = Adviser(game, state.may_undo, Budget(Limits(seconds))).advice()
    if advice.do:
        return {"plan": advice.do, "ending": None}
    if advice.status != "lost":
        return {"plan": [], "ending": {"verdict": "unknown", "words": "No step was found.", "reason": advice.reason}}
    words = "No more can be won here." if game.deal.solitaire.is_for_money else _AFTER_A_LOSS[advice.deal_verdict]
    may_restart = advice.deal_verdict is not Verdict.UNWINNABLE
    ending = {"verdict": "unwinnable", "words": words, "reason": advice.reason, "mayRestart": may_restart}
    return {"plan": [], "ending": ending}


def chances(saved: Fields, seconds: float) -> Fields:
    """The chance of each move, without undo."""
    found = hint(LedGame.of(*transcript_in(saved)).position, limits=Limits(seconds))
    means = found.mean_points or {}
    rows = [
        {"words": action_words(move), "worth": "?" if it is None else dollars(it) if means else f"{it:.0%}"}
        for move, it in (means or found.options).items()
    ]
    return {"rows": rows, "limit": found.reason}

"""Help with a game: taps for its table until that is whole, and then for its steps."""

from collections.abc import Sequence

from solitaire_solver.analysis.klondike.hints import hint
from solitaire_solver.formats.text.narration import action_words, dollars, points_words
from solitaire_solver.games.cards import PACK, UNKNOWN, Card
from solitaire_solver.games.deal import Deal, numbered_deal
from solitaire_solver.games.moves import Transcript, points_of
from solitaire_solver.games.outcomes import Verdict
from solitaire_solver.games.rules import rules_from
from solitaire_solver.guide.guide import Guide
from solitaire_solver.guide.notes import swapped
from solitaire_solver.guide.steps import steps_for
from solitaire_solver.support.errors import InputError
from solitaire_solver.support.limits import Limits

from .entering import Ask, Tapping
from .led import Led
from .rows import given
from .saved import Fields, game_in, refusal_of, stored
from .scenes import path_of, scene

TAPS_KEPT = 8  # for Back
_BLANK: Fields = {"transcript": None, "entry": None, "plan": [], "cards": [], "isMade": False, "note": ""}
_CHANGED = "The steps are new. If you had made the last one that was shown, make that move on the table here."
_AFTER_A_LOSS: dict[Verdict | None, str] = {
    Verdict.UNWINNABLE: "This deal is lost: no restart can win it.",
    Verdict.UNKNOWN: "This position is lost, but the deal may not be.",
    Verdict.WINNABLE: "This position is lost, but the deal can be won.",
}


def look(saved: Fields) -> Fields:
    """A state is the fields of `_BLANK`. Those before the last taps are stored too, so Back works after a reload."""
    states: list[Fields] = [*saved.get("earlier", ()), {name: saved.get(name, blank) for name, blank in _BLANK.items()}]

    def take(tap: str) -> None:
        if tap == "back" and states[1:]:
            states.pop()
        elif tap in ("back", "rethink"):  # plans that were made before that are not to come back
            states[:] = [_after(states[-1], tap)]
        else:
            states.append(_after(states[-1], tap))

    refusal, state = refusal_of(saved["inputs"], take), states.pop()
    view = _of_a_game(_led(state), state["note"]) if state["transcript"] else _of_an_entry(_tapping(state["entry"]))
    return view | {"refusal": refusal, "changes": state | view["changes"] | {"earlier": states[-TAPS_KEPT:]}}


def _led(state: Fields) -> Led:
    return Led.of(game_in(state), state["plan"], state["cards"], state["isMade"])


def _fields(led: Led) -> Fields:
    return stored(led.game) | {"plan": led.plan, "cards": led.cards, "isMade": led.is_made}


def _tapping(entry: Fields) -> Tapping:
    rules = numbered_deal(1, rules=rules_from(given("", entry["rules"]).settings)).solitaire.rules
    return Tapping(rules, entry["isFresh"], entry["taps"])


def _after(state: Fields, tap: str) -> Fields:
    entry, (word, *cards) = state["entry"], tap.split()
    if entry and word == "fix":
        entry = entry | {"taps": swapped(entry["taps"], *cards[:2])}
    if state["transcript"]:
        if word == "back":
            raise InputError("Back goes no further. If you have taken a move back, say so in the menu")
        before = _led(state)
        led = before.after(tap)
        is_in_doubt = word in ("fix", "rethink") and before.plan and not before.is_made and not cards[2:]
        return _fields(led) | {"entry": entry, "note": _CHANGED if is_in_doubt else ""}
    if word == "fix" and cards[0] not in state["entry"]["taps"]:
        raise InputError("that card lies under the top of its foundation; correct the top card")
    more = (cards[:1] if cards[2:] else []) if word in ("fix", "rethink") else [tap]
    entry = entry | {"taps": entry["taps"][:-1] if word == "back" else [*entry["taps"], *more]}
    deal = _tapping(entry).deal
    return _BLANK | {"entry": entry} | (stored(Transcript(deal, ())) if deal else {})


def _of_an_entry(tapping: Tapping) -> Fields:
    table = Deal(tapping.position(), tapping.rules).solitaire
    return {
        "changes": {"summary": f"Being given · {tapping.rules}"},
        "scene": scene(table),
        "seen": [card for card in table.position.cards() if card != UNKNOWN],
        "ask": tapping.ask and tapping.ask._asdict(),
        "steps": [],
    }


def _of_a_game(led: Led, note: str) -> Fields:
    now, steps, told = Deal(led.notes.now.position, led.deal.rules), list(steps_for(led.game, led.plan)), led.told()
    table, turned, unseen, points = now.solitaire, led.turned(), told.start.unseen(), points_of(*led.game)
    first = steps[0][0][0] if steps else "undo"
    return {
        "changes": _fields(led),
        "scene": scene(table, led.notes.now.legal_moves()),
        "seen": [card for card in PACK if card not in unseen],
        "ask": Ask(_question(turned, told.awaited()[0]), unseen)._asdict() if turned else None,
        "turned": turned,
        "talon": now.waste + now.stock,
        "steps": [words.removesuffix(", turning up a new card") for _, words in steps],
        "path": None if first in ("undo", "restart") else path_of(first, table, table.picture()),
        "note": note or led.promise(),
        "score": None if points is None else points_words(now, points),
        "won": table.referee().is_won(),
    }


def _question(turned: Sequence[Card], pile: str) -> str:
    if not turned[1:]:
        return f"Which card turns up in {pile}?"
    return "Which cards? Top one last." if turned[-1] == UNKNOWN else "Which are under the top one?"


def think(saved: Fields, seconds: float) -> Fields:
    """A `plan`; or if there is none, an `ending`. After a loss, `again` has the start of another try."""
    game = game_in(saved)
    advice = Guide(*game, undo=saved["undo"], limits=Limits(seconds)).advise()
    if advice.do:
        return {"plan": advice.do, "ending": None}
    if advice.status != "lost":
        return {"plan": [], "ending": {"verdict": "unknown", "words": "No step was found.", "reason": advice.reason}}
    words = "No more can be won here." if game.deal.solitaire.is_for_money else _AFTER_A_LOSS[advice.deal_verdict]
    ending: Fields = {"verdict": "unwinnable", "words": words, "reason": advice.reason}
    if advice.deal_verdict is not Verdict.UNWINNABLE:
        start = stored(Transcript(game.deal, ()))
        entry = {"isFresh": True, "rules": start["transcript"]["rules"], "taps": []}
        ending["again"] = start if game.deal.piles.is_fresh() else {"transcript": None, "entry": entry}
    return {"plan": [], "ending": ending}


def chances(saved: Fields, seconds: float) -> Fields:
    """Of each move, without undo."""
    found = hint(Guide(*game_in(saved)).position, limits=Limits(seconds))
    means = found.mean_points or {}
    rows = [
        {"words": action_words(move), "worth": "?" if it is None else dollars(it) if means else f"{it:.0%}"}
        for move, it in (means or found.options).items()
    ]
    return {"rows": rows, "limit": found.reason}

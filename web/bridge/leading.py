"""The app's view of a game that is played elsewhere: its first table while that is entered, and then its steps."""

from collections.abc import Sequence

from solitaire_solver.formats.text.narration import action_words
from solitaire_solver.games.cards import UNKNOWN, Card, pretty, twin_of
from solitaire_solver.games.moves import points_of
from solitaire_solver.games.points import dollars, points_words
from solitaire_solver.guide import events
from solitaire_solver.guide.led import LedGame
from solitaire_solver.guide.notes import Notes, pile_of
from solitaire_solver.guide.state import GuidedGame
from solitaire_solver.guide.storing import fields_of, led_game_from
from solitaire_solver.support.errors import counted

from . import entering
from .migration import emptied, upgraded
from .saved import Fields, refusal_of, stored
from .scenes import passes_left, path_of, scene

TAPS_KEPT = 8  # for Back
_CORRECTIONS = events.CorrectCard | events.CorrectCount | events.ChangeRules | events.ReenterPile | events.Rethink
_OF_AN_EARLIER_MOVE = "This is a move that you made earlier. Give its card, and your later moves follow."


def look(saved: Fields) -> Fields:
    """Take a game's new taps, and give what to store and to show. Back returns to one of the `earlier` states."""
    state, told, earlier = state_in(saved), told_in(saved), list(saved.get("earlier", ()))

    def take(event: events.Event) -> None:
        nonlocal state, told
        if isinstance(event, events.Back) and earlier:
            told, state = told_in(earlier[-1]), state_in(earlier.pop() | {"undo": state.may_undo})
            return
        before, state = state, state.apply(event)
        if isinstance(event, events.Back | events.Rethink | events.DealAgain):  # older plans are not to come back
            earlier.clear()
        else:
            earlier.append(fields_of(before) | told)
        unconfirmed = told["goBack"] if isinstance(event, _CORRECTIONS) else []
        told = {"note": _note_after(event, before), "goBack": [*state.dropped, *unconfirmed]}

    refusal = refusal_of(saved["inputs"], take)
    note = _OF_AN_EARLIER_MOVE if state.led and state.to_replay else told["note"]
    view = view_of(state.led, note) if state.led else entering.view_of(state, note)
    view |= {"seen": _seen(state), "outOfSight": _forgettable(state), "goBack": _how_far_back(told["goBack"])}
    view |= {"unsure": state.led.notes.unsure if state.led else entering.entry_of(state).unsure}
    changes = stored(state) | told | {"earlier": earlier[-TAPS_KEPT:]} | emptied(saved)
    return view | {"refusal": refusal, "changes": changes} | entering.correctable(state.entry)


def state_in(saved: Fields) -> GuidedGame:
    return led_game_from(upgraded(saved))


def told_in(saved: Fields) -> Fields:
    """What the player is told of the last tap, and the moves that they have yet to take back."""
    return {"note": saved.get("note", ""), "goBack": list(saved.get("goBack", ()))}


def _forgettable(state: GuidedGame) -> list[Card]:
    """The cards that will be out of sight once the step is made, and were not on the first table."""
    entered = state.entry.position().cards() if state.entry else ()
    return [card for card in state.led.after_steps().notes.out_of_sight() if card not in entered] if state.led else []


def _seen(state: GuidedGame) -> dict[Card, str]:
    """The pile of each known card, on the table that shows."""
    table = state.led.before_the_waiting_step().notes.now.position if state.led else entering.entry_of(state).position()
    drawn = dict.fromkeys(set(state.position.waste) & set(table.stock), "the waste")  # by a step that waits
    return {card: drawn.get(card) or pile_of(card, table) for card in table.cards() if card != UNKNOWN}


def _note_after(event: events.Event, before: GuidedGame) -> str:
    match event:
        case events.CorrectCard(wrong, right):
            seen = _seen(before)
            changes = [(wrong, right), (right, wrong)] if right in seen else [(wrong, right)]
            return " ".join(f"The {pretty(was)} in {seen[was]} is now the {pretty(now)}." for was, now in changes)
        case events.ForgetCard(card):
            return f"The card that was given as the {pretty(card)} will be asked for again."
        case events.CorrectCount():
            return "The count is corrected."
        case events.ChangeRules():
            return "The rules are changed."
    return ""


def _how_far_back(dropped: Sequence[str]) -> str:
    if not dropped:
        return ""
    moves = counted(len(dropped), "move")
    return f"Undo {moves} in your game, to just before “{action_words(dropped[0])}”."


def view_of(latest: LedGame, note: str) -> Fields:
    """A step stays on the screen until all the cards that it turns up have been given."""
    game = latest.before_the_waiting_step()
    steps, stepped = game.steps(), game.after_steps(1).notes
    now, points = game.position, points_of(*game.transcript)
    table, first, awaited = now.solitaire, steps[0][0][0] if steps else "undo", stepped.awaited()
    drawn = len(stepped.positions[-1].waste) - len(stepped.positions[-2:][0].waste)
    turned = () if not awaited else stepped.now.position.waste[-drawn:] if drawn > 0 else (UNKNOWN,)
    end = game.after_steps()
    listed = steps if awaited or not end.notes.awaited() else steps[:-1]
    return {
        "scene": scene(table, [] if game.notes.awaited() else game.notes.now.legal_moves()),
        "ask": _ask_for(turned, stepped) if awaited else None,
        "turned": turned,
        "talon": {"waste": now.waste, "stock": now.stock},
        "steps": [words.removesuffix(", turning up a new card") for _, words in listed],
        "isMade": game is not latest,
        "path": None if first in ("undo", "restart") else path_of(first, table, table.picture()),
        "note": note or (_promise(end) if steps else ""),
        "score": None if points is None else points_words(now, points),
        "passes": passes_left(table),
        "won": game.notes.is_won(),
    }


def _ask_for(turned: Sequence[Card], notes: Notes) -> Fields:
    pile = notes.awaited()[0]
    if (card := notes.stand_ins_in_sight()[0]) not in notes.unsure:
        return entering.ask(_question(turned, pile), notes.may_show())
    if any(card in column[:-1] for column in notes.start.position.columns):  # then only its suit is in doubt
        twins = [({"type": "GiveCard", "card": it}, pretty(it)) for it in sorted([card, twin_of(card)])]
        return entering.ask(f"Which card is now on top of {pile}?", (), twins)
    return entering.ask(f"Which card is on top of {pile}?", notes.may_show())


def _question(turned: Sequence[Card], pile: str) -> str:
    if not turned[1:]:
        return f"Which card turns up in {pile}?"
    return "Which cards? Top one last." if turned[-1] == UNKNOWN else "Which are under the top one?"


def _promise(end: LedGame) -> str:
    """What a plan comes to that ends in this game, if it turns up no more cards."""
    if end.notes.awaited() or end.notes.unsure:
        return ""
    if end.notes.is_won():
        return "These steps win."
    pays = dollars(points_of(*end.transcript) or 0)
    return (
        f"This nets {pays}, and no more can be had."
        if end.notes.start.rules.is_for_money and not end.notes.unsure
        else ""
    )

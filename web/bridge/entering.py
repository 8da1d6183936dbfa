"""The app's questions about a table that is being entered."""

from collections.abc import Iterable

from solitaire_solver.games.cards import Card, pretty
from solitaire_solver.guide.entry import COLUMN_NAMES, PILES, Question, TableEntry
from solitaire_solver.guide.state import GuidedGame
from solitaire_solver.support.errors import InputError

from .saved import Fields
from .scenes import scene

MOST_BUTTONS = 100
_PILE_NAMES = {pile: f"Column {pile[1]}" for pile in COLUMN_NAMES} | {
    "f": "The foundations",
    "pass": "The time through the stock",
    "w": "The waste",
    "stock": "The cards left to draw",
}
_QUESTIONS = {
    "f": "Give the top card of each foundation.",
    "pass": "Which time through the stock is this?",
    "w": "Which card is on top of the waste?",
    "stock": "How many cards are left to draw?",
}


def ask(words: str, cards: Iterable[Card], choices: Iterable[tuple[Fields, str]] = (), pile: str = "") -> Fields:
    """A question about a `pile`. It takes one of the `cards` from the picker, or the event of a labelled choice."""
    return {"words": words, "cards": list(cards), "choices": list(choices), "pile": pile}


def correctable(entry: TableEntry | None) -> Fields:
    """The `piles` of the first table that can be entered again, with their names, and whether it has counts."""
    piles = [(pile, _PILE_NAMES[pile]) for pile in PILES if entry and entry.answers.get(pile)]
    return {"piles": piles, "hasCounts": bool(entry and not entry.is_fresh)}


def entry_of(state: GuidedGame) -> TableEntry:
    if not state.entry:
        raise InputError("this game has no table")
    return state.entry


def view_of(state: GuidedGame, note: str) -> Fields:
    entry = entry_of(state)
    question = entry.question()
    return {
        "scene": scene(state.position.solitaire),
        "ask": question and _ask_for(question, entry.is_fresh),
        "steps": [],
        "note": "Give it as it lay at the start. Your moves since then are replayed." if state.to_replay else note,
    }


def _ask_for(question: Question, is_fresh: bool) -> Fields:
    pile, given, cards, numbers, may_end = question
    choices = [({"type": "GiveNumber", "number": number}, str(number)) for number in numbers[:MOST_BUTTONS]]
    if pile in _QUESTIONS:
        words = _QUESTIONS[pile]
    elif given:
        words = f"{_PILE_NAMES[pile]}: which card lies on the {pretty(given[-1])}?"
        choices, cards = [({"type": "GiveCard", "card": card}, pretty(card)) for card in cards], ()
    elif numbers:
        words = f"{_PILE_NAMES[pile]}: how many cards are face down?"
    else:
        words = f"{_PILE_NAMES[pile]}: {'which card?' if is_fresh else 'which is its highest face-up card?'}"
    if may_end:
        choices.append(
            ({"type": "EndPile"}, "No more" if given else "They are empty" if pile == "f" else "It is empty")
        )
    return ask(words, cards, choices, "stock" if pile == "pass" else pile)

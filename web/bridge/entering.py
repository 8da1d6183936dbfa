"""The app's questions about a table that is being entered."""

from collections.abc import Iterable

from solitaire_solver.formats.text.narration import pile_words
from solitaire_solver.games.cards import UNKNOWN, Card, listed, pretty
from solitaire_solver.games.deal import Deal
from solitaire_solver.guide.entry import COLUMN_NAMES, PILES, TABLE, Question, TableEntry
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
_ENDS = {"f": "They are empty", "stock": "Not shown: I have drawn all and turned the waste over"}
_DRAWS = {1: "and it draws one", 3: "and it draws three"}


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
    table = entry.position()
    if table.waste and entry.answers.get("stock") == (0,):  # a picture has shown that it is empty
        table = table.with_left_to_draw(0)
    return {
        "scene": scene(Deal(table, entry.rules).solitaire),
        "ask": question and _ask_for(question, entry),
        "isScanned": not entry.is_confirmed,
        "steps": [],
        "note": "Give it as it lay at the start. Your moves since then are replayed." if state.to_replay else note,
    }


def _in_short(pile: tuple[Card, ...]) -> str:
    """The middle of a long run follows from its ends."""
    middle = [card for card in pile if card != UNKNOWN][1:-2]
    return pile_words(pile).replace(listed(middle), "…") if len(middle) > 1 else pile_words(pile)


def _ask_about_the_picture(question: Question) -> Fields:
    if question.pile == TABLE:
        draws = [({"type": "GiveNumber", "number": it}, f"Yes, {_DRAWS[it]}") for it in question.numbers]
        return ask("Is this your table? If not, tap what is wrong.", (), draws or [({"type": "EndPile"}, "Yes")], TABLE)
    likely = [({"type": "GiveNumber", "number": n}, _in_short(pile)) for n, pile in enumerate(question.likely, 1)]
    other = {"type": "ReenterPile", "pile": question.pile}, "Something else"
    return ask(f"{_PILE_NAMES[question.pile]}: which is it?", (), [*likely, other], question.pile)


def _ask_for(question: Question, entry: TableEntry) -> Fields:
    pile, given, cards, numbers, may_end, likely = question
    if likely or pile == TABLE:
        return _ask_about_the_picture(question)
    choices = [({"type": "GiveNumber", "number": number}, str(number)) for number in numbers[:MOST_BUTTONS]]
    if pile in _QUESTIONS:
        words = _QUESTIONS[pile]
    elif given:
        words = f"{_PILE_NAMES[pile]}: which card lies on the {pretty(given[-1])}?"
        choices, cards = [({"type": "GiveCard", "card": card}, pretty(card)) for card in cards], ()
    elif numbers:
        words = f"{_PILE_NAMES[pile]}: how many cards are face down?"
    else:
        words = f"{_PILE_NAMES[pile]}: {'which card?' if entry.is_fresh else 'which is its highest face-up card?'}"
    if may_end:
        choices.append(({"type": "EndPile"}, "No more" if given else _ENDS.get(pile, "It is empty")))
    return ask(words, cards, choices, "stock" if pile == "pass" else pile)

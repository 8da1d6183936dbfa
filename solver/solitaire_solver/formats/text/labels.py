"""What the label of a line says of the cards after it."""

import re
from collections.abc import Iterable
from functools import lru_cache

_PILES = {"stock": "stock", "talon": "stock", "deck": "stock", "pack": "stock", "draw pile": "stock"}
_PILES |= {"waste": "waste", "discard": "waste", "foundations": "foundations", "foundation": "foundations"}
_COLUMN = re.compile(r"(?:t|c|col|column|pile|tableau)? ?([0-9]{1,2})")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh")
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven")
_PLACE = {
    word: str(place)
    for words in (_ORDINALS, _NUMBERS, "1234567", ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th"))
    for place, word in enumerate(words, 1)
}
_HEADING = (
    r"((here|this|is|are|on|in|my|the|all|seven|7|52|initial|starting) )*"
    r"(cards( on the table)?|table|tableau[sx]?|layout|board|columns|piles|(deal|game|rows?)( ?[0-9]+)?)"
    r"( (is|are|cards|piles|as dealt))?"
)

_AS_READ = {
    "stock": r"(top|next|first)( card)?( drawn)? first|top (to bottom|down)|first to last|from the top",
    "waste": r"bottom( card)? (first|to top|up)|top( card)? last|oldest first",
    "column": r"bottom( card)? (first|to top|up)|(top|face up)( card)? last|top to bottom|first (col|pile|stack)",
}
STOCK_ORDERS = "in the order drawn, or else under the label `stock from its end:`"
_FROM_ITS_END = (
    r"(drawn |dealt |written )?from (its|the) (end|right|back)|(top|next)( card)? last|last card( is)?( drawn)? first"
)
_OF_ORDER = r"\b(top|bottom|first|last|right\w*|end|rev|revers\w*|the back|backward\w*|upside)\b"


def bare(label: str) -> str:
    """The label without any remarks in brackets."""
    return " ".join(re.sub(r"\([^()]*\)", " ", label).split())


def _is_of_drawn_cards(label: str) -> bool:
    """Whether a label is like `deck (already drawn)`, which may mean the waste or the whole stock."""
    return bool(re.search(r"(stock|deck|talon|pack).*\b(waste|discard|already)", label))


@lru_cache(256)
def pile_named(label: str) -> str | None:
    """The pile that a standard label names: `stock`, `waste`, `foundations`, a column's number, or None."""
    if _is_of_drawn_cards(label):
        return None
    column = _COLUMN.fullmatch(label := bare(label))
    return str(int(column[1])) if column else _PILES.get(label)


def pile_described(label: str) -> str | None:
    """The pile that a label in the writer's own words describes, if there is just one."""
    words = [] if _is_of_drawn_cards(label) else re.findall(r"\w+", bare(label))
    piles = {_PILES[name] for word in words if (name := re.sub("pile$|(?<=d)s$", "", word)) in _PILES}
    if {"col", "column", "pile", "stack", "tableau"} & set(words) and "row" not in words and not piles:
        piles = {_PLACE[word] for word in words if word in _PLACE}
    if not piles and re.fullmatch(r"draw|hand|(\w+ )?draw (pile|stack|cards)", " ".join(words)):
        return "stock"
    return piles.pop() if len(piles) == 1 else None


def is_heading(label: str | None) -> bool:
    """Whether a label says only that cards follow."""
    return not (words := bare(label or "")) or bool(re.fullmatch(_HEADING, words))


def nearest(word: str, choices: Iterable[str]) -> list[str]:
    from difflib import get_close_matches

    return get_close_matches(word[:20], list(choices), cutoff=0.75)


def without_from_its_end(label: str) -> str:
    """A stock's label without any words that plainly say that its last card is drawn first."""
    is_denied = re.search(r"\b(not|never|or|maybe)\b|n t\b|\?", label)
    return label if is_denied else re.sub(rf"\b({_FROM_ITS_END})\b", "", label)


def may_reverse(label: str, pile: str | None) -> bool:
    """Whether a label mentions an order of the cards that may differ from the one in which we read them."""
    words = " ".join(re.findall(r"\w+", label.replace("->", " to ")))
    rest = re.sub("left to right|" + _AS_READ.get(pile or "", _AS_READ["column"]), "", words)
    return pile != "foundations" and bool(re.search(_OF_ORDER, rest))

"""What the label of a line means: a pile, a rule, or nothing to the game."""

import re
from collections.abc import Iterable
from functools import lru_cache

from .settings import SETTING_LABELS, setting_named, takes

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
_HEADING = r"|cards|deal|table|tableau|columns|rows?( ?[0-9])?"

_RULE_WORD = (
    r"(?:draw|redeal|turn|flip|deck|space|suit|rule|variant|joker|(?:free)?cell|(?:re)?cycle|king|group|sequence)s?"
    r"|pass(?:es)?|worry(?:back)?|build(?:s|ing)?|colou?rs?|empty|fill|wild|reserve|wrap|vegas|thoughtful|partial"
    r"|removable|foundations?"
)
_RULE_WITHOUT_COLON = r"(?:build|spaces|redeals|jokers|cells|empty (?:col|pile|space)\w*)(?: \S+){1,4}"
_RULE_IN_PROSE = (
    r"(?:draw|turn|flip)\w*\W{0,3}(?:\d|one|two|three|four|five|single)|\b(?:\d|one|two|three|single)\W(?:card|deck)"
    r"|\bpass(?:es)?\b|redeal|worry|vegas|moojub|any (?:card|suit)|(?:same|by) suit|empty (?:col|pile|space)"
)
_REVERSED = r"revers|backward"
_REVERSED_STOCK = rf"{_REVERSED}|bottom (card )?(first|to|up)|top (card )?last|from the (end|bottom)"
_REVERSED_PILE = rf"{_REVERSED}|top (card )?first|bottom (card )?last"


def bare(label: str) -> str:
    """Without its remarks in brackets."""
    return " ".join(re.sub(r"\([^()]*\)", " ", label).split())


@lru_cache(256)
def pile_named(label: str) -> str | None:
    """`stock`, `waste`, `foundations`, or a column's number."""
    column = _COLUMN.fullmatch(label := bare(label))
    return str(int(column[1])) if column else _PILES.get(label)


def pile_described(label: str) -> str | None:
    """The one pile that a label in the writer's own words speaks of."""
    words = re.findall(r"\w+", bare(label))
    piles = {_PILES[word] for word in words if word in _PILES} | {"waste" for word in words if word == "discards"}
    if {"col", "column", "pile", "stack", "tableau"} & set(words) and "row" not in words and not piles:
        piles = {_PLACE[word] for word in words if word in _PLACE}
    if not piles and words in (["draw"], ["hand"], ["draw", "cards"]):
        return "stock"
    return piles.pop() if len(piles) == 1 else None


def is_heading(label: str | None) -> bool:
    """Whether it says no more than that cards follow."""
    return bool(re.fullmatch(_HEADING, bare(label or "")))


def _nearest(word: str, choices: Iterable[str]) -> list[str]:
    from difflib import get_close_matches

    return get_close_matches(word[:20], list(choices), cutoff=0.75)


def is_misspelt_pile(label: str) -> bool:
    return bool(_nearest(bare(label), _PILES))


def reverses(label: str, pile: str | None) -> bool:
    """Whether it says that the cards are in the opposite order to that in which they are read."""
    return pile != "foundations" and bool(re.search(_REVERSED_STOCK if pile == "stock" else _REVERSED_PILE, label))


def names_a_rule(label: str | None, words: list[str]) -> bool:
    """Whether a line that is none of our settings is meant as one."""
    if label is None:
        return bool(re.fullmatch(_RULE_WITHOUT_COLON, " ".join(words).lower()))
    parts = re.findall(r"\w+", bare(label))
    if not words or not 0 < len(parts) <= 4:
        return False
    if len(words) > 1:
        return bool(re.fullmatch(_RULE_WORD, parts[0]))
    counts_piles = words[0].isdigit() and {"columns", "piles"} & set(parts)
    is_misspelt = any(takes(setting_named(near) or "", words[0]) for near in _nearest(label, SETTING_LABELS))
    return bool(counts_piles or is_misspelt or any(re.fullmatch(_RULE_WORD, part) for part in parts))


def speaks_of_rules(text: str) -> bool:
    return bool(re.search(_RULE_IN_PROSE, text.lower()))


@lru_cache(256)
def is_like_a_setting(word: str) -> bool:
    return bool(_nearest(word.lower(), SETTING_LABELS)) or word.lower().startswith(SETTING_LABELS)

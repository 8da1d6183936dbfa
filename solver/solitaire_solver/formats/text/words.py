"""Splits a typed line into a label and words, and turns words into cards."""

import re
import unicodedata

from ...games.cards import PACK, SYMBOL, UNKNOWN, Card

CARD_BACK = "\U0001f0a0"
BRACKETS = frozenset("[]<>()")
STOCK_BEGINS, STOCK_ENDS = "⟹", "⟸"  # in place of `==>` and `<==`, so that neither is a label's end or a bracket
FACE_DOWN, FACE_UP = "-", "+"  # before a card, in other solvers' printouts

_SUIT_LETTERS = {symbol: suit for suit, symbol in SYMBOL.items()} | dict(zip("♧♢♡♤", "CDHS", strict=True))
_INVISIBLE = dict.fromkeys("\ufe0e\ufe0f\ufeff\u200b\u200e\u200f\u2060\x1a")
_SEPARATORS = dict.fromkeys(",;|\"'`“”‘’\ufffd", " ")  # noqa: RUF001
_PLAIN = str.maketrans(_SUIT_LETTERS | _INVISIBLE | _SEPARATORS | dict.fromkeys("–—−", "-"))  # noqa: RUF001
# Here and in the modules nearby, patterns that a clean file never needs are compiled on first use, to start sooner.
_SPACED_SUIT = f"(?<=[0-9AJQKTajqkt]) (?=[{''.join(_SUIT_LETTERS)}])"
_NUMBER_SIGN = r"(?<=[A-Za-z]) ?#(?=[0-9]{1,2} ?:)"  # as in `pile #1:`, which is no comment
_LABEL = re.compile(r"([^:=]*)[:=]|(\d)[.)]\s")
_WORD = re.compile(r"[][<>()]|[^][<>()\s]+")

_OTHER_RANKS = {"A": "1", "T": "10"}
_CARD_OF = {rank + card[1]: card for card in PACK for rank in (card[0], _OTHER_RANKS.get(card[0], card[0]))}
_CARD_OF |= dict.fromkeys([UNKNOWN, "?", "X", "XX"], UNKNOWN)
_STANDARD = _CARD_OF | {word.lower(): card for word, card in _CARD_OF.items()} | {mark: mark for mark in BRACKETS}
_ONE_CARD = r"(?:10|[1-9AJQKT])[CDHS]|\?\?"
_RUN_TOGETHER = rf"(?ai:(?:[-+/.]?(?:{_ONE_CARD}))+)"
_PART = rf"(?ai)[-+]|{_ONE_CARD}"
_LIKE_A_CARD = rf"(?ai){_RUN_TOGETHER}|[0-9AJQKT]{{1,2}}[A-Z]|.[CDHS]|[][<>()?]|XX?"
CARDS = frozenset(_CARD_OF.values())


def label_and_words(text: str) -> tuple[str | None, list[str]]:
    if not text.isascii():
        text = re.sub(_SPACED_SUIT, "", unicodedata.normalize("NFKC", text))
    if "#" in text:
        text = re.sub(_NUMBER_SIGN, " ", text).partition("#")[0]
    text = text.translate(_PLAIN).partition("//")[0].replace("...", " ")
    text = text.replace("==>", f" {STOCK_BEGINS} ").replace("<==", f" {STOCK_ENDS} ").strip()
    if text[:1] in "*•>-":
        text = re.sub(r"^(?:[*•>-] +)+", "", text)  # a bullet, or a quotation
    label = None
    if labelled := _LABEL.match(text):
        label = " ".join((labelled[1] or labelled[2] or "").replace("_", " ").lower().split())
        text = text[labelled.end() :]
    return label, [word for word in _WORD.findall(text.rstrip(".")) if word.strip("-")]


def card_from(word: str) -> Card | None:
    return _CARD_OF.get(word.upper()) if word.isascii() else None


def only_cards(words: list[str]) -> list[str] | None:
    """The words in standard form, if each is plainly a card or a bracket, as in most lines."""
    try:
        return [_STANDARD[word] for word in words]
    except KeyError:
        return None


def with_standard_cards(words: list[str]) -> list[str]:
    """The words with cards in standard form, and those that were run together taken apart."""
    parts = (
        part for word in words for part in (re.findall(_PART, word) if re.fullmatch(_RUN_TOGETHER, word) else [word])
    )
    return [card_from(part) or part for part in parts]


def is_like_a_card(word: str) -> bool:
    return bool(re.fullmatch(_LIKE_A_CARD, word))


def is_mostly_cards(words: list[str]) -> bool:
    return 2 * sum(map(is_like_a_card, words)) > len(words)


def cards_in(text: str) -> list[str]:
    """The words after any label, with each card in standard form."""
    return with_standard_cards(label_and_words(text)[1])


def is_empty(text: str) -> bool:
    """Whether the line is blank or a comment."""
    return label_and_words(text) == (None, [])

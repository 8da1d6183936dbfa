"""Reads what a player types at the prompt: cards, moves, numbers, and the piles of a table."""

import os
import re
from collections.abc import Sequence

from solitaire_solver.formats.text.moves import standard_words, typed_moves_on
from solitaire_solver.formats.text.partial_moves import partial_move_from
from solitaire_solver.formats.text.words import BRACKETS, CARDS, card_from, label_and_words, with_standard_cards
from solitaire_solver.games.cards import RANK, SUIT, UNKNOWN, Card, card_of
from solitaire_solver.guide.entry import COLUMN_NAMES, TABLE, Question
from solitaire_solver.guide.events import EndPile, Event, GiveCard, GiveNumber, ReenterPile
from solitaire_solver.support.errors import InputError, quoted

_RANK, _SUIT = "(?:10|[1-9AJQKT])", "[CDHS]"
_NOTHING = "", "0", "EMPTY", "NONE"


def moves_typed(line: str) -> list[str]:
    text = standard_words(line)
    return [text] if partial_move_from(text, at_a_prompt=True) else typed_moves_on(line)


def cards_typed(line: str) -> list[str]:
    """The words of the line, with each card in standard form."""
    words = label_and_words(line.replace(":", " ").replace("=", " "))[1]
    return with_standard_cards([word for word in words if word not in BRACKETS])


def number_typed(word: str, numbers: Sequence[int]) -> int:
    if word not in map(str, numbers):
        raise InputError(f"give a number from {numbers[0]} to {numbers[-1]}, not {quoted(word)}")
    return int(word)


def pile_typed(line: str, question: Question) -> list[Event]:
    """The events that answer a question about a game under way with one whole pile."""
    if question.likely:
        number = number_typed(line.strip() or "1", range(len(question.likely) + 1))
        return [GiveNumber(number) if number else ReenterPile(question.pile)]
    if question.pile == TABLE and line.strip() not in map(str, question.numbers):
        raise InputError(f"give {' or '.join(map(str, question.numbers))}")
    if question.pile in COLUMN_NAMES:
        return _column_typed(line, asks_for_a_count=bool(question.numbers))
    if question.numbers:
        return [GiveNumber(number_typed(line.strip() or "0", question.numbers))]
    cards = [] if line.strip().upper() in _NOTHING else cards_typed(line)
    if not CARDS.issuperset(cards) or UNKNOWN in cards:
        raise InputError("type cards, such as `ac 3d`, or Enter alone for none")
    return [*map(GiveCard, cards), *([] if cards and question.pile == "w" else [EndPile()])]


def _column_typed(line: str, asks_for_a_count: bool) -> list[Event]:
    text = "".join(word for word in label_and_words(line)[1] if word not in BRACKETS).upper()
    if text in _NOTHING:
        return [EndPile()]
    if not (parts := re.fullmatch(f"([0-9]??)({_RANK}{_SUIT}(?:{_RANK}?{_SUIT})*)", text)):
        raise InputError("type how many cards lie face down and then the rest, such as `3 9h 8s` or `3 9hs`")
    face_down, cards = int(parts[1] or 0), list[Card]()
    for rank, suit in re.findall(f"({_RANK}?)({_SUIT})", parts[2]):
        if not rank and RANK[cards[-1]] == 1:
            raise InputError("no card lies on an ace")
        cards.append(card_from(rank + suit) or card_of(RANK[cards[-1]] - 1, SUIT[f"A{suit}"]))
    return [*([GiveNumber(face_down)] if face_down or asks_for_a_count else []), *map(GiveCard, cards), EndPile()]


def screenshot_typed(line: str) -> str | None:
    """The path after `scan`, or a picture's alone. A terminal quotes or escapes a file that is dropped on it."""
    found = re.fullmatch(r"(?i)\s*(?:scan\s+(\S.*?)|(.+\.(?:png|jpe?g|webp)['\"]?))\s*", line)
    if not found or "\0" in line:
        return None
    path = (found[1] or found[2]).strip("'\"")
    return os.path.expanduser(path if os.sep == "\\" else re.sub(r"\\(.)", r"\1", path))  # noqa: PTH111

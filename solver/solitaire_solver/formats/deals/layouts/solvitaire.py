"""Solvitaire's JSON, as lonelybot also prints it. A lower-case suit is face down; the stock is drawn from its end."""

import json
import re
from functools import partial
from typing import Any

from ....games.cards import UNKNOWN, Card
from ....games.klondike.position import Position
from ....support.errors import InputError
from ...text.words import card_from
from .draft import Draft, Pile, is_run, listed_pile

FIELDS = ("tableau piles", "stock", "waste", "foundations", "foundation")
OTHER_GAMES_PILES = ("cells", "hole", "reserve", "sequences", "accordion")


def _card(word: str) -> Card | None:
    return card_from(word) or card_from(re.sub("^1([123])", lambda rank: "JQK"[int(rank[1]) - 1], word.strip()))


_pile = partial(listed_pile, card_of_word=_card)


def _column(words: Any, number: int, line: int) -> Pile:
    pile = _pile(words, f"column {number}", line)
    hidden = [word.strip()[-1].islower() or _card(word) == UNKNOWN for word in words]
    if hidden != sorted(hidden, reverse=True):
        raise pile.error(f"column {number} has a face-down card (a lower-case suit) on a face-up one")
    pile.face_down = sum(hidden)
    return pile


def read(document: dict[str, Any], line: int) -> Draft:
    piles = document["tableau piles"]
    if not isinstance(piles, list):
        raise InputError(f'line {line}: "tableau piles" must be a list of seven lists')
    if other := next((name for name in OTHER_GAMES_PILES if document.get(name)), None):
        raise InputError(f'line {line}: Klondike has no "{other}"')
    if document.get("foundations") and document.get("foundation"):
        raise InputError(f'line {line}: give "foundations" or "foundation", not both')
    up = document.get("foundations") or document.get("foundation") or []
    if isinstance(up, list) and all(isinstance(suit, list) for suit in up):
        up = [card for suit in up for card in suit]
    stock = _pile(document.get("stock", []), "the stock", line)
    stock.cards.reverse()
    columns = [_column(words, number, line) for number, words in enumerate(piles, 1)]
    if not any(column.face_down for column in columns) and not all(is_run(column.cards) for column in columns):
        for column in columns:  # with all in capitals, the cards are face down as dealt
            column.face_down = None
    return Draft(
        columns, stock, _pile(document.get("waste", []), "the waste", line), _pile(up, "the foundations", line)
    )


def _words(cards: tuple[Card, ...] | list[Card], face_down: int = 0) -> list[str]:
    return [
        card[0].replace("T", "10") + (card[1].lower() if n < face_down else card[1]) for n, card in enumerate(cards)
    ]


def write(position: Position) -> str:
    if position.current_pass > 1:
        raise InputError("the solvitaire format cannot say which pass it is; use the text format")
    document = {
        "tableau piles": list(map(_words, position.columns, position.face_down)),
        "stock": _words(position.stock[::-1]),
        "waste": _words(position.waste),
        "foundations": _words(position.foundation_cards()),
    }
    return json.dumps({name: cards for name, cards in document.items() if cards or name == "stock"})

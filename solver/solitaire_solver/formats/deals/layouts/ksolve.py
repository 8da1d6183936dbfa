"""KSolve's reversed layout: `naloT:` and the stock in the order drawn, then seven columns, each top card first."""

import re
from collections.abc import Iterator

from ....games.cards import PACK
from ....games.klondike.position import COLUMNS
from ....support.errors import quoted
from ...text.lines import Line
from ...text.words import card_from, label_and_words
from .draft import Draft, ParsedLayout, Pile, pile_on

BEGINS = r"""["']?(?i:nalot|nolat)\b"""


def _words_in(text: str) -> list[str]:
    return label_and_words(re.sub(rf"^[\s\ufeff]*{BEGINS}\s*:?|[-<>]", " ", text))[1]


def extent(texts: Iterator[str]) -> int:
    count = cards = 0
    for text in texts:
        words, is_labelled = _words_in(text), re.search(f"{BEGINS}|[:=]", text.partition("#")[0])
        if count and (is_labelled or any(len(word) > 3 for word in words)):
            break
        count, cards = count + 1, cards + len(words)
        if cards >= len(PACK):
            break
    return count


def _pile(line: Line) -> Pile:
    """Reads a line of cards, each of which may have its rank or its suit first."""
    cards = []
    for word in _words_in(line.text):
        if not (card := card_from(word) or card_from(word[1:] + word[0])):
            raise line.error(f"{quoted(word)} is not a card; KSolve writes the ten of spades as ts or st")
        cards.append(card)
    return pile_on(line.number, cards)


def read(deal: Line) -> ParsedLayout:
    piles = [pile for pile in map(_pile, deal.parts()) if pile.cards]
    stock, columns = sum(piles[:-COLUMNS], Pile()), piles[-COLUMNS:]
    if (sizes := [len(column.cards) for column in columns]) != list(range(1, COLUMNS + 1)):
        found = f"this ends in lines of {', '.join(map(str, sizes)) or 'no'} cards"
        raise deal.error(f"KSolve's layout is the stock, and then a line for each column of 1 to 7 cards; {found}")
    return ParsedLayout(Draft([pile_on(column.line, column.cards[::-1]) for column in columns], stock))

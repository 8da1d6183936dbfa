"""Refuses cards that are spelled out, as in `five of clubs`, since no known layout writes them so."""

import re
from collections.abc import Iterable

from ....games.cards import RANKS
from ....support.errors import quoted
from ...text.lines import Line

FEWEST_CARDS = 7  # a deal shows at least this many cards, while a sentence may name a few
_RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king".split()  # noqa: SIM905
_RANK, _SUIT = rf"({'|'.join(_RANK_NAMES)}|10|[2-9ajqk])", "(club|diamond|heart|spade)s?"
_CARD = rf"(?i)(?<![a-z0-9])(?:{_RANK}[\W_]{{0,3}}(?:of[\W_]?)?{_SUIT}|{_SUIT}[\W_]{{0,3}}{_RANK})(?![a-z0-9])"


def refuse_cards_in_words(lines: Iterable[Line]) -> None:
    found = [(line, card) for line in lines for card in re.finditer(_CARD, line.text.partition("#")[0])]
    if len(found) >= FEWEST_CARDS:
        line, card = found[0]
        rank, suit = (card[1] or card[4]).lower(), card[2] or card[3]
        short = (RANKS[_RANK_NAMES.index(rank)] if rank in _RANK_NAMES else rank) + suit[0]
        advice = f"write each as its rank and its suit's letter, so that {quoted(card[0])} is {short.upper()}"
        raise line.error(f"these cards are in words, which are not read; {advice}") from None

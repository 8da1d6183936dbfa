"""What is unsure in the likeliest table: where the next likeliest differ, or the rules overruled the reader."""

from collections import Counter, defaultdict
from typing import NamedTuple

from ..games.cards import UNKNOWN, Card, twin_of
from .tables import Table

SURE = 0.97
OVERRULED = 0.02  # a card that the reader found less likely than this is there only because the rules need it
_MOST_CHOICES = 4

Pile = tuple[Card, ...]


class Doubts(NamedTuple):
    cards: dict[str, list[Card]]  # by pile
    counts: list[str]  # the piles whose number of cards is in doubt
    likely: dict[str, tuple[Pile, ...]]  # what a pile may be, likeliest first, unless only covered suits are in doubt


def doubts_in(tables: list[Table], suspects: set[str]) -> Doubts:
    """The number of cards in the `suspects` is in doubt whatever the tables say."""
    best = dict(tables[0].piles())
    there: dict[str, Counter[Card]] = defaultdict(Counter)
    sizes: dict[str, Counter[tuple[int, int]]] = defaultdict(Counter)
    versions: dict[str, Counter[Pile]] = defaultdict(Counter)
    for table in tables:
        for name, cards in table.piles():
            for card, share in cards:
                there[name].update({card: table.weight * share, twin_of(card): table.weight * (1 - share)})
            sizes[name].update({_size(cards): table.weight})
            as_read = {card for card, _ in best[name]}
            covered = tuple(
                twin_of(card) if twin_of(card) in as_read and name[0] == "t" else card for card, _ in cards[:-1]
            )
            for top, share in cards[-1:]:
                versions[name].update({(*covered, top): table.weight * share})
                versions[name].update({(*covered, twin_of(top)): table.weight * (1 - share)})
            versions[name].update({(): table.weight * (not cards)})

    chosen = tables[0].cards
    overruled = {
        chosen.suited(slot)[0] for reading in chosen.readings for slot in reading.slots if slot.seen < OVERRULED
    }
    doubts = Doubts({}, [], {})
    for name, cards in best.items():
        pile = tuple(card for card, _ in cards)
        face_up = [card for card in pile if card != UNKNOWN]
        doubts.cards[name] = [card for card in face_up if there[name][card] < SURE or card in overruled]
        if is_miscounted := sizes[name][_size(cards)] < SURE or name in suspects:
            doubts.counts.append(name)
        if (
            is_miscounted
            or versions[name][pile] < SURE
            or overruled & set(pile)
            or set(pile[-1:]) & set(doubts.cards[name])
        ):
            others = [other for other, weight in versions[name].most_common() if other != pile and weight > 0.002]
            doubts.likely[name] = pile, *others[: _MOST_CHOICES - 1]
    return doubts


def _size(cards: list[tuple[Card, float]]) -> tuple[int, int]:
    return len(cards), sum(card == UNKNOWN for card, _ in cards)

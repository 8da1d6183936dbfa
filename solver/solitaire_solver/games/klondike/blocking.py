"""Finds cards that block one another, and so lose the deal.

A dealt card leaves its place by going up, which needs every lower card of its suit, or by moving onto a host, or, for
a king, into an empty column. If each card of a set has a lower card of its suit and both its hosts buried under cards
of the set (for a king: if every column holds one of them), none can be the first to leave. Where any card may fill an
empty column, every column must hold one of them too.
"""

from itertools import combinations

from ..cards import IS_RED, RANK, SUIT, Card, hosts_of, pretty
from .position import Position

LARGEST = 7  # a minimal set has no use for two cards of one column
_PLURALS = "twos threes fours fives sixes sevens eights nines tens jacks queens kings".split()  # noqa: SIM905


def _buried(position: Position) -> dict[Card, tuple[Card, ...]]:
    """Maps each card in its dealt place to the cards under it."""
    columns = zip(position.columns, position.face_down, strict=True)
    return {card: column[:row] for column, hidden in columns for row, card in enumerate(column[: hidden + 1])}


def _stuck(cards: set[Card], position: Position, any_space: bool) -> set[Card]:
    """The largest subset of these cards in which none can move first."""
    under = _buried(position)
    while True:
        buried = {lower for card in cards for lower in under[card]}
        no_space = all(cards.intersection(column) for column in position.columns)
        stuck = {
            card
            for card in cards
            if any(SUIT[other] == SUIT[card] and RANK[other] < RANK[card] for other in buried)
            and buried.issuperset(hosts_of(card))
            and (no_space or (RANK[card] < 13 and not any_space))
        }
        if stuck == cards:
            return stuck
        cards = stuck


def blocking_set(position: Position, any_space: bool) -> list[Card]:
    """A smallest set of cards that block one another, or an empty list."""
    suspects = sorted(_stuck(set(_buried(position)), position, any_space))
    if any_space and suspects:  # it takes one in each column, and the highest buries most
        return [next(card for card in reversed(column) if card in suspects) for column in position.columns]
    sets = (cards for size in range(1, LARGEST + 1) for cards in combinations(suspects, size))
    return next((list(cards) for cards in sets if _stuck(set(cards), position, False) == set(cards)), [])


def explain(position: Position, blockers: list[Card], any_space: bool = False) -> tuple[str, list[Card]]:
    """A sentence that says why the cards are blocked, and all the cards that it names."""
    lid = {lower: card for card in blockers for lower in _buried(position)[card]}
    clauses, named = [], list(blockers)
    for card in blockers:
        needed = min((other for other in lid if SUIT[other] == SUIT[card]), key=RANK.__getitem__)
        hosts = hosts_of(card)
        waits = f"covers the {pretty(needed)}, which must go up before it"
        if lid[needed] != card:
            waits = f"must wait for the {pretty(needed)}, which is under the {pretty(lid[needed])}"
        across = "no column can be emptied for it"
        if hosts:
            lids = " and the ".join(dict.fromkeys(pretty(lid[host]) for host in hosts))
            across = f"both {'black' if IS_RED[card] else 'red'} {_PLURALS[RANK[card] - 1]} are under the {lids}"
        clauses.append(f"the {pretty(card)} {waits}, and {across}")
        named += [needed, *hosts]
    ending = "it can never move" if len(blockers) == 1 else "none of them can move first"
    clauses += ["every column holds one of these, so none can be emptied"] if any_space else []
    return f"{'; '.join(clauses)}; so {ending}", list(dict.fromkeys(named))

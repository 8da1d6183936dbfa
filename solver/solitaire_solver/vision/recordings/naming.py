"""Gives each card of a guess its name: the likeliest that keeps the rules of every move, with no card twice."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, product
from typing import NamedTuple

from ...games.cards import RANKS, Card, card_of, twin_of
from ...games.klondike.position import COLUMNS
from ..runs import Reading, slot_of
from ..tables import likely_cards
from .beliefs import ANY, KING, Belief, Odds, odds_of
from .board import FOUNDATIONS, History

_FAINTEST = 1e-7  # of the weight of a group's likeliest reading
_MOST = 8


class Name(NamedTuple):
    card: Card
    certainty: float


def names_for(line: Sequence[History], beliefs: Sequence[Belief], any_space: bool) -> dict[int, Name] | None:
    """Of the cards that have been seen or moved. None if no names keep the rules."""
    pinned, links = _demands_of(line, any_space)
    if None in pinned.values():
        return None
    groups, placed = [], set[int]()
    for card, belief in enumerate(beliefs):
        if card not in placed and (belief.is_seen or card in pinned or any(card in link for link in links)):
            if not (heights := _group_of(card, links)):
                return None
            placed |= heights.keys()
            groups.append((list(heights), _readings(heights, beliefs, pinned)))
    # The clearest come first, so that few tables are open at a time.
    groups.sort(key=lambda group: sum(reading.weight for reading in group[1][1:]))
    if not (tables := likely_cards([readings for _, readings in groups])):
        return None
    total, shares = sum(table.weight for table in tables), {card: Counter[Card]() for card in placed}
    best: dict[int, Card] = {}
    for table in (table for table in tables if table.weight > 1e-3 * total):
        for (cards, _), reading in zip(groups, table.readings, strict=True):
            for card, slot in zip(cards, reading.slots, strict=True):
                name, share = table.suited(slot)
                best.setdefault(card, name)
                shares[card].update({name: table.weight * share, twin_of(name): table.weight * (1 - share)})
    return {card: Name(name, shares[card][name] / shares[card].total()) for card, name in best.items()}


def _demands_of(line: Sequence[History], any_space: bool) -> tuple[dict[int, Odds | None], set[tuple[int, int]]]:
    """What some cards must be, or None if they would have to be two things; and each card and host that have met."""
    links, demands = set[tuple[int, int]](), list[tuple[int, Odds]]()
    first = line[0].board
    for column in range(COLUMNS):
        links |= set(pairwise(first.face_up(column)[::-1]))
    for suit, pile in enumerate(first.piles[FOUNDATIONS.start :]):
        demands += ((card, odds_of(card_of(rank, suit))) for rank, card in enumerate(pile, 1))
    for before, after in pairwise(line):
        (source, target, cards), piles = after.step, before.board.piles
        if target in FOUNDATIONS:
            demands.append((piles[source][-1], odds_of(card_of(len(piles[target]) + 1, target - FOUNDATIONS.start))))
        elif target < COLUMNS and piles[target]:
            links.add((piles[source][-cards], piles[target][-1]))
        elif target < COLUMNS and not any_space:
            demands.append((piles[source][-cards], KING))
    pinned: dict[int, Odds | None] = {}
    for card, odds in demands:
        so_far = pinned.get(card, ANY)
        pinned[card] = so_far.times(odds) if so_far and so_far.meets(odds) else None
    return pinned, links


def _group_of(first: int, links: set[tuple[int, int]]) -> dict[int, int] | None:
    """The cards whose ranks hang on this one's, each with how much higher it is. None if that has two answers."""
    heights, waiting = {first: 0}, [first]
    for card in waiting:
        for link in (link for link in links if card in link):
            other, by = (link[1], 1) if link[0] == card else (link[0], -1)
            if other not in heights:
                waiting.append(other)
            if heights.setdefault(other, heights[card] + by) != heights[card] + by:
                return None
    return heights


def _readings(heights: dict[int, int], beliefs: Sequence[Belief], pinned: dict[int, Odds | None]) -> list[Reading]:
    odds = [beliefs[card].as_given().times(pinned.get(card) or ANY) for card in heights]
    readings = []
    for rank, is_red in product(range(1 - min(heights.values()), 1 + len(RANKS) - max(heights.values())), (0, 1)):
        slots = tuple(
            [slot_of(it, rank + by, bool((is_red + by) % 2)) for it, by in zip(odds, heights.values(), strict=True)]
        )
        readings.append(Reading(math.prod(slot.seen for slot in slots), "column", slots))
    readings.sort(reverse=True)
    return [
        one._replace(weight=one.weight / readings[0].weight)
        for one in readings[:_MOST]
        if one.weight > _FAINTEST * readings[0].weight
    ]

"""The first guesses: every game that may have the table of a sighting."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice
from operator import add, sub
from typing import NamedTuple

from ...games.cards import PACK, RANK, SUIT, card_of
from ...games.klondike.position import COLUMNS, FRESH, STOCK_SIZE
from ...games.klondike.rules import Rules
from ..deciding import tables_for
from ..tables import Table
from .beliefs import UNSEEN, given_that, odds_of
from .board import FOUNDATIONS, Board, History
from .guesses import Guess
from .sightings import Sighting

_MOST_TABLES = 3
_FAINTEST_TABLE = 0.005
_FRESH = 4.0  # by which a fresh deal is likelier than another table that has one card up in each column
_MOST_ODD = 3  # columns that do not show one card, in a table that may be fresh
_GHOSTS = 4.0  # the cost of aces on the foundations that only mark their places
_FULLER_WASTE = 0.001  # for each card, so that of equal guesses, that which has most left to draw comes first


def guesses_at(sighting: Sighting, rule_sets: Sequence[Rules]) -> list[Guess]:
    """One for each likely table, each draw, and each number of cards left to draw. Raises InputError if no table is."""
    layouts: dict[_Counts, float] = {}
    for table in tables_for(sighting.seen(), is_of_a_recording=True):
        if table.weight > _FAINTEST_TABLE or not layouts:
            layouts.setdefault(_counts_of(table), -math.log(table.weight))
    layouts = dict(islice(layouts.items(), _MOST_TABLES))
    for counts, cost in list(layouts.items())[:1]:
        odd = sum(up != 1 for up in counts.face_up)
        if odd <= _MOST_ODD and not counts.has_waste and not any(height > 1 for height in counts.heights):
            # With ghosts for aces, the columns must have been read as too short. An ace may also be on its way up.
            hidden = FRESH[:: -1 if counts.is_mirrored else 1]
            layouts[_Counts(hidden, (1,) * COLUMNS, (0,) * 4, False, counts.is_mirrored)] = cost - _FRESH
        layouts.setdefault(counts._replace(heights=tuple(it * (it > 1) for it in counts.heights)), cost + _GHOSTS)
    return [guess for counts, cost in layouts.items() for guess in _guesses_of(counts, cost, rule_sets)]


class _Counts(NamedTuple):
    hidden: tuple[int, ...]
    face_up: tuple[int, ...]
    heights: tuple[int, ...]  # of the foundations, by suit
    has_waste: bool
    is_mirrored: bool


def _counts_of(table: Table) -> _Counts:
    read = dict(table.piles())
    sizes = [len(read[f"t{number + 1}"]) for number in range(COLUMNS)]
    # A last card that is not turned up yet counts as face up, and is learned when it shows.
    hidden = tuple(min(down, max(0, size - 1)) for down, size in zip(table.counts.hidden, sizes, strict=True))
    ranks = {SUIT[top]: RANK[top] for top, _ in read["f"]}
    heights = tuple(ranks.get(suit, 0) for suit in range(len(FOUNDATIONS)))
    return _Counts(hidden, tuple(map(sub, sizes, hidden)), heights, table.has_waste(), table.counts.is_mirrored)


def _guesses_of(counts: _Counts, cost: float, rule_sets: Sequence[Rules]) -> Iterator[Guess]:
    numbers, beliefs = iter(range(len(PACK))), [UNSEEN] * len(PACK)
    columns = [tuple(islice(numbers, size)) for size in map(add, counts.hidden, counts.face_up)]
    foundations = [tuple(islice(numbers, height)) for height in counts.heights]
    for suit, pile in enumerate(foundations):
        for rank, card in enumerate(pile, 1):
            beliefs[card] = given_that(UNSEEN, odds_of(card_of(rank, suit)))
    talon = tuple(numbers)
    for rules in rule_sets if len(talon) <= STOCK_SIZE else ():
        for drawn in range(1, len(talon) + 1) if counts.has_waste else [0]:
            piles = (*columns, talon[:drawn], talon[drawn:][::-1], *foundations)
            board = Board(piles, counts.hidden, rules.draw, rules.passes and rules.passes - 1)
            yield Guess(cost + _FULLER_WASTE * drawn, History(board), tuple(beliefs), rules, counts.is_mirrored)

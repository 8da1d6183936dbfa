"""What is believed of one card.

A card is followed by how it looks, and is named only at the end. So one that the reader always gets wrong still matches
itself from frame to frame, and the moves that are made with it can put it right.
"""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from operator import mul
from typing import NamedTuple

from ...games.cards import RANK, RANKS, SUIT, SUITS, Card, card_of
from ..strips import Face, RankAndSuit

_SPARE = 0.004  # of a look's probability, as many readings of one card share its errors
_ENOUGH = 1.0  # the weight of readings at which they count in full
_WHOLE_IS_BETTER = 2
_CLEAR = 0.8
_OF_THE_OTHER_COLOUR = (0, 1, 1, 0), (1, 0, 0, 1), (1, 0, 0, 1), (0, 1, 1, 0)
_REMEMBERED = 4096

Shares = tuple[float, ...]


class Odds(NamedTuple):
    ranks: Shares
    suits: Shares

    def times(self, other: "Odds") -> "Odds":
        return Odds(_scaled(*map(mul, self.ranks, other.ranks)), _scaled(*map(mul, self.suits, other.suits)))

    def meets(self, other: RankAndSuit) -> float:
        """The probability that both are the same card."""
        return sum(map(mul, self.ranks, other.ranks)) * sum(map(mul, self.suits, other.suits))

    def of_a_neighbour(self, by: int) -> "Odds":
        """Not scaled: of a card of the other colour, whose rank is one higher or lower."""
        ranks = (0, *self.ranks[:-1]) if by > 0 else (*self.ranks[1:], 0)
        return Odds(ranks, tuple(sum(map(mul, self.suits, others)) for others in _OF_THE_OTHER_COLOUR))


def _scaled(*weights: float, spare: float = 0) -> Shares:
    scale, rest = (1 - spare) / sum(weights), spare / len(weights)
    return tuple([weight * scale + rest for weight in weights])


def odds_of(*cards: Card) -> Odds:
    """Cards of one rank."""
    ranks = tuple(float(rank + 1 == RANK[cards[0]]) for rank in range(len(RANKS)))
    return Odds(ranks, _scaled(*(suit in map(SUIT.get, cards) for suit in range(len(SUITS)))))


ANY = Odds(_scaled(*[1] * len(RANKS)), _scaled(*[1] * len(SUITS)))
KING = odds_of(*(f"K{suit}" for suit in SUITS))


class Readings(NamedTuple):
    """The sum of their logarithms, ranks first. They are averaged, since they are no independent witnesses."""

    weight: float = 0
    sums: Shares = (0,) * (len(RANKS) + len(SUITS))

    def adding(self, face: Face, weight: float) -> "Readings":
        pairs = zip(self.sums, (*face.ranks, *face.suits), strict=True)
        return Readings(self.weight + weight, tuple([old + weight * math.log(share) for old, share in pairs]))


@dataclass(frozen=True, eq=False)
class Belief:
    """Equal beliefs are mostly the same object, so that many guesses share all work on them."""

    whole: Readings = Readings()  # noqa: RUF009
    covered: Readings = Readings()  # noqa: RUF009
    implied: Odds = ANY  # by the moves, or by what the player has told
    is_told: bool = False

    @cached_property
    def is_seen(self) -> bool:
        return bool(self.whole.weight or self.covered.weight)

    @cached_property
    def looks(self) -> Odds:
        whole, covered = (max(_ENOUGH, readings.weight) for readings in (self.whole, self.covered))
        covered *= 1 + _WHOLE_IS_BETTER * min(1, self.whole.weight / _ENOUGH)
        weights = [math.exp(a / whole + b / covered) for a, b in zip(self.whole.sums, self.covered.sums, strict=True)]
        return Odds(_scaled(*weights[: len(RANKS)], spare=_SPARE), _scaled(*weights[len(RANKS) :], spare=_SPARE))

    @cached_property
    def odds(self) -> Odds:
        return self.looks.times(self.implied)

    def as_given(self) -> Odds:
        """Without what moves imply, which naming works out afresh."""
        return self.odds if self.is_told else self.looks

    @cached_property
    def card(self) -> Card | None:
        """If it is clear enough to be counted as out of the pack."""
        ranks, suits = self.odds
        rank, suit = max(ranks), max(suits)
        return card_of(ranks.index(rank) + 1, suits.index(suit)) if rank * suit > _CLEAR else None


UNSEEN = Belief()


def told_of(*cards: Card) -> Belief:
    """A card that the player has named: as one, or as either of two."""
    odds = odds_of(*cards)
    face = Face(0, 1, _scaled(*odds.ranks, spare=_SPARE), _scaled(*odds.suits, spare=_SPARE))
    return Belief(Readings().adding(face, _ENOUGH), implied=odds, is_told=True)


@lru_cache(_REMEMBERED)
def after_seeing(belief: Belief, face: Face, is_whole: bool, weight: float) -> Belief:
    if is_whole:
        return Belief(belief.whole.adding(face, weight), belief.covered, belief.implied, belief.is_told)
    return Belief(belief.whole, belief.covered.adding(face, weight), belief.implied, belief.is_told)


@lru_cache(_REMEMBERED)
def given_that(belief: Belief, odds: Odds) -> Belief:
    return Belief(belief.whole, belief.covered, belief.implied.times(odds), belief.is_told)


@lru_cache(_REMEMBERED)
def chance_to_lie_on(card: Belief, host: Belief | None) -> float:
    return card.odds.meets(host.odds.of_a_neighbour(-1)) if host else card.odds.ranks[-1]


@lru_cache(_REMEMBERED)
def laid_on(card: Belief, host: Belief) -> tuple[Belief, Belief]:
    return given_that(card, host.odds.of_a_neighbour(-1)), given_that(host, card.odds.of_a_neighbour(1))

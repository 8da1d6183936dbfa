"""Sets of cards as bits. The two cards of one rank and colour are twins, and form a type."""

import cython

from solitaire_solver.games.cards import PACK, RANK

if not cython.compiled:
    from ..native import *

BIT_OF: dict[str, int] = {card: 16 * "CHSD".index(card[1]) + RANK[card] - 1 for card in PACK}
_bit_of = cython.declare(dict, BIT_OF)  # the same, with no look-up of the name


@cython.cfunc
@cython.exceptval(-1)
def bit_of(card: str) -> cython.int:
    return _bit_of[card]


@cython.cfunc
@cython.exceptval(check=False)
def bit_of_packed(card: cython.int) -> cython.int:
    return 16 * (0x2130 >> 4 * (card // 13) & 3) + card % 13


@cython.cfunc
@cython.exceptval(check=False)
def packed_of_bit(card: cython.int) -> cython.int:
    return 13 * (0x1320 >> 4 * (card >> 4) & 3) + (card & 15)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def twins(cards: Cards) -> Cards:
    return cards << 32 | cards >> 32


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def recoloured(cards: Cards) -> Cards:
    """The cards of the same ranks in the other colour."""
    return cards << 16 | cards >> 48


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def whole_types(cards: Cards) -> Cards:
    return cards | twins(cards)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def fitting_on(hosts: Cards) -> Cards:
    return recoloured(whole_types(hosts)) >> 1 & DECK


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def first_host(card: cython.int) -> cython.int:
    """One of the two cards that this one fits on; the other is its twin, `^ 32`."""
    return (card + 17) & 63


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def open_types(face_up: Cards, loose: Cards) -> Cards:
    """Both cards of each type that has more cards face up than loose children to carry."""
    carried: Cards = recoloured(loose & ~KINGS) << 1
    one_free: Cards = whole_types(face_up) & ~whole_types(carried)
    return one_free | (face_up & twins(face_up) & ~(carried & twins(carried)))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def without_hosts(face_up: Cards, loose: Cards) -> Cards:
    """For each type, as many cards as it has loose beyond its hosts: none, the low twin, or both."""
    hosts: Cards = recoloured(face_up) >> 1 & DECK
    one: Cards = whole_types(loose) & ~whole_types(hosts)
    two: Cards = loose & twins(loose) & ~(hosts & twins(hosts))
    return (one | two) >> 32 | (one & two) << 32


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def runs_from_ace(cards: Cards) -> Cards:
    """The cards that follow their ace without a gap."""
    return cards & ~(cards + ACES)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def next_after(found: Cards) -> Cards:
    """The next card for each foundation, given the cards that are on them."""
    return (found + ACES) & DECK


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def tops_of(found: Cards) -> Cards:
    return found & ~(found >> 1)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def lower_in_suit(card: cython.int) -> Cards:
    return bit(card) - bit(card & 48)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def below(index: cython.int) -> Places:
    places: Places = bit(index) - 1
    return places


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def last_of(places: Places) -> Places:
    return places & bit(highest(places | 1))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def next_random(seed: Word) -> Word:
    """One step of a linear congruential generator, whose high bits are the random ones."""
    multiplier: Word = 6364136223846793005
    return seed * multiplier + 1

"""The state of a game, counted rather than arranged.

A face-up card still in its dealt place is anchored. Any other, and a king at the bottom of a column, is loose.
A sequence can always hop from a card to that card's uncovered twin, and back, so which twin it rests on changes
no verdict and is left out. What remains is how many cards of each type are face up, and how many children they carry.
"""

import cython

if not cython.compiled:
    from ..native import *
    from .bits import fitting_on, open_types


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def uncoverable(state: StatePtr) -> Cards:
    """The types with a free slot. A face-up card of such a type is uncovered, or one hop from it."""
    return open_types(state.anchored | state.loose, state.loose)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def placeable(state: StatePtr) -> Cards:
    return fitting_on(uncoverable(state)) | (KINGS if state.spaces else 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def next_up(state: StatePtr) -> Cards:
    return (state.found + ACES) & DECK


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def still_dealt(state: StatePtr) -> Cards:
    """The anchored and the face-down cards."""
    return DECK & ~(state.found | state.loose | state.stock)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def take(layout: LayoutPtr, state: StatePtr, card: cython.int) -> cython.void:
    """Remove a card from wherever it is."""
    it: Cards = bit(card)
    if it & state.loose:
        state.loose ^= it
        state.spaces += (it & KINGS) != 0
    elif it & state.found:
        state.found ^= it
        state.key -= bit(FOUNDATION_SHIFT + (card >> 4) * 4)
    elif it & state.stock:
        state.stock ^= it
        state.key ^= bit(layout.home[card])
        if not it & layout.hand:
            state.cursor = layout.home[card]
    else:
        one_card: Word = bit(HEIGHT_SHIFT + 3 * layout.home[card])
        turned: Cards = layout.under[card]
        state.anchored ^= it
        state.key -= one_card
        if not turned:
            state.spaces += 1
        elif turned & KINGS and state.key & 7 * one_card == one_card:
            state.loose |= turned
            state.key -= one_card
        else:
            state.anchored |= turned


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def to_foundation(layout: LayoutPtr, state: StatePtr, card: cython.int) -> cython.void:
    take(layout, state, card)
    state.found |= bit(card)
    state.key += bit(FOUNDATION_SHIFT + (card >> 4) * 4)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def to_column(layout: LayoutPtr, state: StatePtr, card: cython.int) -> cython.void:
    take(layout, state, card)
    state.loose |= bit(card)
    state.spaces -= (bit(card) & KINGS) != 0

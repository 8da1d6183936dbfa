"""HOSTS: some cards must come down to a column, from the stock or the foundations, to carry others.

A dealt card that lies over a lower one of its suit cannot go straight up, so unless it is a king it goes to a host. If
neither host is in a column, or only beneath it, then one must come down first. That one needs a host in turn. So for
each such type a card comes down, and if neither is in the stock it must also go up once more. No move is for two types.
The argument is for kings only. It is a part of the thorough bound, and so is used only with PASSES.
"""

import cython

if not cython.compiled:
    from ..native import *
    from ..search.bits import first_host, fitting_on, lower_in_suit, recoloured, twins, whole_types
    from ..search.pruning import HOSTS
    from ..search.state import still_dealt


@cython.cfunc
@cython.exceptval(check=False)
def movers_in(layout: LayoutPtr) -> Movers:
    movers: Movers = Movers(0, 0)
    if layout.any_space or not layout.pruning & HOSTS:
        return movers
    for column in range(7):
        for height in range(1, 7):
            beneath: Cards = layout.dealt[column][height]
            it: Cards = layout.dealt[column][height + 1] & ~beneath & ~KINGS
            if it and beneath & lower_in_suit(lowest(it)):
                movers.to_first |= 0 if beneath & bit(first_host(lowest(it))) else it
                movers.to_second |= 0 if beneath & bit(first_host(lowest(it)) ^ 32) else it
    return movers


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def coming_down(movers: Movers, state: StatePtr) -> Cards:
    """Both cards of each type of which one card must come down."""
    in_columns: Cards = DECK & ~(state.stock | state.found)
    under_first: Cards = (in_columns >> 16 | in_columns << 48) >> 1  # the cards whose first host is in a column
    carried: Cards = (movers.to_first & under_first) | (movers.to_second & twins(under_first))
    needy: Cards = still_dealt(state) & (movers.to_first | movers.to_second) & ~carried
    coming: Cards = 0
    while needy:
        hosts: Cards = recoloured(whole_types(needy)) << 1 & ~coming
        coming |= hosts
        needy = hosts & ~KINGS & ~fitting_on(in_columns)
    return coming


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def moves_down(coming: Cards, state: StatePtr) -> cython.int:
    return (count(coming) + count(coming & ~whole_types(state.stock))) // 2

"""The steps worth trying when every move counts.

Of the search's rules, LOOSE_UP and UP_FIRST fall, since coming back down costs two moves, and so do LAZY_DOWN, since a
card brought down early can save a hop, and HAND and TRIED_STOCK, since draws cost, and SLEEP and MIRROR, which lean on
losses. DEAD_END holds for any win. SAFE_UP holds too: the card must go up once anyway, and each child that it would
have carried goes up a move sooner.
Hops are made only to let a card go up; an earlier hop can wait until then, with the twins' children exchanged.
Where any card may fill a space, every move to one or from one is tried.
"""

import cython

if not cython.compiled:
    from ..native import *
    from ..search.bits import recoloured, whole_types
    from ..search.moves import safe_cards
    from ..search.state import next_up
    from ..search.stock import cards_at
    from ..solution.length import able_to_step, advance


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def safe_step(layout: LayoutPtr, state: StatePtr) -> cython.int:
    """A safe card that goes up from a column without a hop, or -1."""
    carrying: Cards = recoloured(whole_types(state.loose)) << 1
    safe: Cards = safe_cards(layout, state) & next_up(state) & (state.anchored | state.loose) & ~carrying
    return lowest(safe) | UP if safe else -1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def advance_safely(layout: LayoutPtr, progress: ProgressPtr) -> cython.void:
    step: cython.int = safe_step(layout, cython.address(progress.state))
    while step >= 0:
        advance(layout, progress, step)
        step = safe_step(layout, cython.address(progress.state))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def movable(layout: LayoutPtr, progress: ProgressPtr, kind: cython.int) -> Cards:
    """The cards that can take a step of this kind."""
    state: StatePtr = cython.address(progress.state)
    cards: Cards = able_to_step(layout, progress, kind)
    return cards & (cards_at(layout, state.reach | state.later) | ~state.stock) if cards else 0

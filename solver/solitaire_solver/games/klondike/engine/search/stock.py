"""The stock without draw moves: a move takes any card that drawing can bring to the top of the waste."""

import cython

if not cython.compiled:
    from ..native import *
    from .bits import below, last_of

_draws_tabulated: set[int] = set()


@cython.cfunc
def tabulate_draws(draw: cython.int) -> cython.void:
    if draw in _draws_tabulated:
        return
    for counted in range(17):
        for places in range(256):
            ends: cython.int = 0
            for place in range(8):
                if places & bit(place) and (counted + count(places & below(place + 1))) % draw == 0:
                    ends |= bit(place)
            DRAW_ENDS[draw][counted][places] = ends
    _draws_tabulated.add(draw)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def turned_up(layout: LayoutPtr, places: Places) -> Places:
    """The places whose cards show as the given places are drawn through."""
    low: Places = DRAW_ENDS[layout.draw][0][places & 255]
    middle: Places = DRAW_ENDS[layout.draw][count(places & 255)][places >> 8 & 255]
    high: Places = DRAW_ENDS[layout.draw][count(places & 0xFFFF)][places >> 16]
    return low | middle << 8 | high << 16 | last_of(places)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def filled_places(layout: LayoutPtr, state: StatePtr) -> Places:
    return state.key & layout.ordered


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def is_last_pass(layout: LayoutPtr, state: StatePtr) -> cython.bint:
    return layout.limited and not state.redeals


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def find_reach(layout: LayoutPtr, state: StatePtr) -> cython.void:
    """Work out which cards can be taken next. A second redeal would show the same cards as the first."""
    filled: Places = filled_places(layout, state)
    waste: Places = filled & below(state.cursor)
    state.reach = last_of(waste) | turned_up(layout, filled ^ waste)
    state.later = 0
    if not layout.limited:
        state.reach |= turned_up(layout, filled)
    elif state.redeals:
        state.later = turned_up(layout, filled) & ~state.reach


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def cards_at(layout: LayoutPtr, places: Places) -> Cards:
    cards: Cards = 0
    while places:
        cards |= bit(layout.stock_card[lowest(places)])
        places &= places - 1
    return cards


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def draws_to(layout: LayoutPtr, size: cython.int, drawn: cython.int, depth: cython.int) -> cython.int:
    """The draws of one pass that take the waste from so many cards to so many, or -1 if none do."""
    if depth >= drawn and (depth == size or (layout.every_draw << 1 | 1) & bit(depth - drawn)):
        return cython.cast(cython.int, layout.draws_for[depth - drawn])
    return -1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def turn_to(layout: LayoutPtr, state: StatePtr, card: cython.int) -> cython.int:
    """Turns the stock until a card tops the waste, with a redeal if need be. Gives the draws, or -1 if none do."""
    filled: Places = filled_places(layout, state)
    size: cython.int = count(filled)
    drawn: cython.int = count(filled & below(state.cursor))
    depth: cython.int = count(filled & below(layout.home[card] + 1))
    draws: cython.int = draws_to(layout, size, drawn, depth)
    if draws >= 0:
        return draws
    draws = draws_to(layout, size, 0, depth)
    if draws < 0 or is_last_pass(layout, state):
        return -1
    state.redeals -= layout.limited
    return cython.cast(cython.int, layout.draws_for[size - drawn]) + draws

"""Steps played with their true cost in moves: the draws before a stock card, and the hop that uncovers a card.

Hops depend on which twin a child rests on. `seats` has two bits for each type of child: the low one if its cards rest
on their first hosts, the high one if on their second. Neither is set while it is still free to say.

Where any card may fill a space, `bottoms` are the loose cards that lie in one. Every move of a card to a space, and
from one to a host, is then a step of its own.
"""

import cython

if not cython.compiled:
    from ..native import *
    from ..search.bits import first_host, fitting_on, open_types, whole_types
    from ..search.layout import Problem
    from ..search.state import foundation_tops, next_up, to_column, to_foundation
    from ..search.stock import turn_to


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def seat(child: cython.int, host: cython.int) -> Cards:
    return bit(child & 31 if host == first_host(child) else child | 32)


@cython.cfunc
def starting_progress(problem: Problem) -> Progress:
    progress: Progress = Progress(problem.start, 0, 0, 0)
    loose: Cards = problem.start.loose
    while loose:
        if problem.tableau.parent[lowest(loose)] >= 0:
            progress.seats |= seat(lowest(loose), problem.tableau.parent[lowest(loose)])
        elif problem.layout.any_space:
            progress.bottoms |= bit(lowest(loose))
        loose &= loose - 1
    return progress


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def able_to_step(layout: LayoutPtr, progress: ProgressPtr, kind: cython.int) -> Cards:
    """The cards that can take a step of this kind (UP, TO_SPACE or 0), if the whole stock were in reach."""
    state: StatePtr = cython.address(progress.state)
    face_up: Cards = state.anchored | state.loose
    slots: Cards = open_types(face_up, state.loose & ~progress.bottoms)
    if kind == UP:
        return next_up(state) & (state.stock | (face_up & slots))
    free: Cards = state.stock | state.anchored | (foundation_tops(state) & layout.returnable)
    if not unlikely(layout.any_space):
        return 0 if kind else (fitting_on(slots) | (KINGS if state.spaces else 0)) & free
    if not kind:
        return fitting_on(slots) & (free | progress.bottoms)
    return (free | state.loose) & ~progress.bottoms if count(state.anchored | progress.bottoms) < layout.columns else 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def advance(layout: LayoutPtr, progress: ProgressPtr, step: cython.int) -> cython.bint:
    """Play one step. False, with `progress` spoilt, if it is not legal."""
    state: StatePtr = cython.address(progress.state)
    card: cython.int = step & 63
    it: Cards = bit(card)
    face_up: Cards = state.anchored | state.loose
    was_loose: Cards = state.loose
    if not it & able_to_step(layout, progress, step & ~63):
        return False
    if it & state.stock:
        draws: cython.int = turn_to(layout, state, card)
        if draws < 0:
            return False
        progress.length += draws
    progress.length += 1

    if step & UP:
        children: Cards = fitting_on(it & face_up) & state.loose & ~progress.bottoms
        if children:
            child: cython.int = lowest(children)
            progress.length += (progress.seats & seat(child, card)) != 0
            progress.seats = progress.seats & ~whole_types(children) | seat(child, card ^ 32)
        to_foundation(layout, state, card)
    else:
        hosts: Cards = 0 if step & TO_SPACE else face_up & whole_types(bit(first_host(card)))
        if hosts and not hosts & (hosts - 1):
            progress.seats |= seat(card, lowest(hosts))
        to_column(layout, state, card)
    if unlikely(layout.any_space):  # a bottom card that has just turned up is one too
        progress.bottoms = (progress.bottoms | (state.loose & ~was_loose)) & ~it | (it if step & TO_SPACE else 0)
    if step & (UP | TO_SPACE):
        progress.seats &= whole_types(state.loose & ~progress.bottoms)
    return True


@cython.cfunc
@cython.exceptval(check=False)
def ending(layout: LayoutPtr, start: ProgressPtr, line: StepsPtr, index: cython.int) -> Progress:
    """The game after the rest of the line from this index. Its length is -1 if a step is not legal."""
    progress: Progress = start[0]
    for later in range(index, line.size):
        if not advance(layout, cython.address(progress), line.steps[later]):
            progress.length = -1
            break
    return progress

"""Steps played with their true cost in moves: the draws before a stock card, and the hop that uncovers a card.

Hops depend on which twin a child rests on. `seats` has two bits for each type of child: the low one if its cards rest
on their first hosts, the high one if on their second. Neither is set while it is still free to say.
"""

import cython

if not cython.compiled:
    from ..native import *
    from ..search.bits import first_host, fitting_on, whole_types
    from ..search.layout import Problem
    from ..search.state import next_up, placeable, to_column, to_foundation, uncoverable
    from ..search.stock import turn_to


@cython.cfunc
@cython.exceptval(check=False)
def seat(child: cython.int, host: cython.int) -> Cards:
    return bit(child & 31 if host == first_host(child) else child | 32)


@cython.cfunc
def starting_progress(problem: Problem) -> Progress:
    progress: Progress = Progress(problem.start, 0, 0)
    loose: Cards = problem.start.loose
    while loose:
        if problem.tableau.parent[lowest(loose)] >= 0:
            progress.seats |= seat(lowest(loose), problem.tableau.parent[lowest(loose)])
        loose &= loose - 1
    return progress


@cython.cfunc
@cython.exceptval(check=False)
def advance(layout: LayoutPtr, progress: ProgressPtr, step: cython.int) -> cython.bint:
    """Play one step. False, with `progress` spoilt, if it is not legal."""
    state: StatePtr = cython.address(progress.state)
    card: cython.int = step & 63
    it: Cards = bit(card)
    face_up: Cards = state.anchored | state.loose
    if step & UP:
        if not it & next_up(state) & (state.stock | (face_up & uncoverable(state))):
            return False
    elif not it & placeable(state) & (state.stock | state.anchored | (foundation_tops(state) & layout.returnable)):
        return False
    if it & state.stock:
        draws: cython.int = turn_to(layout, state, card)
        if draws < 0:
            return False
        progress.length += draws
    progress.length += 1

    if step & UP:
        children: Cards = fitting_on(it & face_up) & state.loose
        if children:
            child: cython.int = lowest(children)
            progress.length += (progress.seats & seat(child, card)) != 0
            progress.seats = progress.seats & ~whole_types(children) | seat(child, card ^ 32)
        to_foundation(layout, state, card)
        progress.seats &= whole_types(state.loose)
    else:
        hosts: Cards = face_up & whole_types(bit(first_host(card)))
        if hosts and not hosts & (hosts - 1):
            progress.seats |= seat(card, lowest(hosts))
        to_column(layout, state, card)
    return True


@cython.cfunc
@cython.exceptval(check=False)
def foundation_tops(state: StatePtr) -> Cards:
    return state.found & ~(state.found >> 1)


@cython.cfunc
@cython.exceptval(check=False)
def final_length(layout: LayoutPtr, start: ProgressPtr, line: StepsPtr, index: cython.int) -> cython.int:
    """The length of the whole game if it goes on with the line from this index, or -1 if that is not legal."""
    progress: Progress = start[0]
    for later in range(index, line.size):
        if not advance(layout, cython.address(progress), line.steps[later]):
            return -1
    return progress.length

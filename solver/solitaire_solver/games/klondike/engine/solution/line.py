"""A line is a list of steps: which card goes up or to a column. Draws, hops and the choice of column are implied."""

import cython

if not cython.compiled:
    from ..native import *
    from ..search.bits import BIT_OF, lower_in_suit
    from ..search.moves import forced_card
    from ..search.state import to_column, to_foundation


@cython.cfunc
@cython.exceptval(check=False)
def insert_step(line: StepsPtr, index: cython.int, step: cython.int) -> cython.void:
    """Inserts a step. A line that outgrows its buffer is cut short, and the referee then rejects it."""
    if line.size < LONGEST_LINE:
        if index < line.size:
            memmove(line.steps + index + 1, line.steps + index, line.size - index)
        line.steps[index] = step
        line.size += 1


@cython.cfunc
@cython.exceptval(check=False)
def remove_step(line: StepsPtr, index: cython.int) -> cython.void:
    line.size -= 1
    memmove(line.steps + index, line.steps + index + 1, line.size - index)


@cython.cfunc
@cython.exceptval(check=False)
def next_step_of(line: StepsPtr, card: cython.int, index: cython.int) -> cython.int:
    """The card's first step from this index on, or the line's size."""
    while index < line.size and line.steps[index] & 63 != card:
        index += 1
    return index


@cython.cfunc
@cython.exceptval(check=False)
def record(layout: LayoutPtr, state: StatePtr, line: StepsPtr, step: cython.int) -> cython.void:
    insert_step(line, line.size, step)
    if step & UP:
        to_foundation(layout, state, step & 63)
    else:
        to_column(layout, state, step)


@cython.cfunc
@cython.exceptval(check=False)
def record_all(layout: LayoutPtr, state: StatePtr, line: StepsPtr, cards: Cards, up: cython.int) -> cython.void:
    """Records a step for each card: up from the lowest rank, or down from the highest."""
    ranks: Cards = (cards | cards >> 16 | cards >> 32 | cards >> 48) & 0xFFFF
    while ranks:
        rank: cython.int = lowest(ranks) if up else highest(ranks)
        ranks ^= bit(rank)
        of_rank: Cards = cards & ACES << rank
        while of_rank:
            record(layout, state, line, lowest(of_rank) | up)
            of_rank &= of_rank - 1


@cython.cfunc
@cython.exceptval(check=False)
def record_forced(layout: LayoutPtr, state: StatePtr, line: StepsPtr) -> cython.void:
    while forced_card(layout, state) >= 0:
        record(layout, state, line, forced_card(layout, state) | UP)


@cython.cfunc
@cython.exceptval(check=False)
def record_move(layout: LayoutPtr, state: StatePtr, line: StepsPtr, successor: StatePtr) -> cython.void:
    """Records every step of one of the search's moves."""
    record_all(layout, state, line, successor.lowered, 0)
    if successor.step & UP:
        record_all(layout, state, line, lower_in_suit(successor.step & 63) & ~state.found, UP)
    record(layout, state, line, successor.step)
    record_forced(layout, state, line)


@cython.cfunc
def takes_back(start: StatePtr, steps: bytes) -> cython.bint:
    up: Cards = start.found
    step: cython.int
    for step in steps:
        if bit(step & 63) & up:
            return True
        up |= bit(step & 63) if step & UP else 0
    return False


@cython.cfunc
def steps_of(line: StepsPtr) -> bytes:
    return cython.cast(cython.p_char, line.steps)[: line.size]


def step_of(card: str, up: bool) -> int:
    return BIT_OF[card] + UP * up

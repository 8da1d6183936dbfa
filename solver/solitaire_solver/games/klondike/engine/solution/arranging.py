"""Adds the moves that make the spaces which the search only counts, where any card may fill one."""

import cython

if not cython.compiled:
    from ..native import *
    from ..search.bits import fitting_on
    from ..search.layout import Problem
    from .length import able_to_step, advance, seat, starting_progress
    from .line import insert_step, steps_of


@cython.cfunc
def arranged(problem: Problem, steps: bytes) -> bytes:
    """The line with those moves added. A legal step is kept as it is, so arranging twice changes nothing."""
    if not problem.layout.any_space:
        return steps
    layout: LayoutPtr = cython.address(problem.layout)
    progress: Progress = starting_progress(problem)
    line = cython.declare(Steps)
    line.size = 0
    here, written = cython.address(progress), cython.address(line)
    step: cython.int
    for step in steps:
        card: cython.int = step & 63
        if not bit(card) & able_to_step(layout, here, step & ~63):
            hopping: Cards = progress.bottoms & able_to_step(layout, here, 0)
            if hopping and not able_to_step(layout, here, TO_SPACE):
                take_step(layout, here, written, lowest(hopping))
            if step & UP:
                take_step(layout, here, written, child_on(here, card) | TO_SPACE)
            else:
                step |= TO_SPACE
        take_step(layout, here, written, step)
    return steps_of(written)


@cython.cfunc
@cython.exceptval(check=False)
def take_step(layout: LayoutPtr, progress: ProgressPtr, line: StepsPtr, step: cython.int) -> cython.void:
    advance(layout, progress, step)
    insert_step(line, line.size, step)


@cython.cfunc
@cython.exceptval(check=False)
def child_on(progress: ProgressPtr, host: cython.int) -> cython.int:
    """The child that lies on a covered host. If that is still free to say, either twin will do."""
    child: cython.int = lowest(fitting_on(bit(host)) & progress.state.loose & ~progress.bottoms | bit(63))
    return child ^ 32 if progress.seats & seat(child, host ^ 32) else child

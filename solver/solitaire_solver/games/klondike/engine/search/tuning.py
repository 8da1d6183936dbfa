"""The numbers that decide how fast a verdict comes, and never which. Tests draw them at random."""

import cython

if not cython.compiled:
    from ..native import *
    from .stock import is_last_pass


@cython.cfunc
@cython.exceptval(check=False)
def usual_tuning(layout: LayoutPtr, start: StatePtr) -> Tuning:
    tuning = cython.declare(Tuning)
    # Dives are short enough to try many openings and to notice a stop; long enough that starting again costs little.
    tuning.first_dive, tuning.dive_share, tuning.longest_dive = 100, 64, 30_000
    tuning.noise, tuning.seed, tuning.trust = 190, 0, 7
    tuning.buffer, tuning.table_growth = 1 << 15, 4
    tuning.head_start, tuning.ladder_share, tuning.first_rung = 300, 5, 0
    # Whole draws, and enough of them that few rungs are climbed.
    tuning.rung_step = (6 + layout.draw - 1) // layout.draw * layout.draw
    tuning.first_trap, tuning.trap_interval, tuning.traps = 500, 380, MOST_TRAPS
    tuning.dealt, tuning.height, tuning.freeing, tuning.in_stock, tuning.up = 12, 10, 30, 20, 15
    tuning.dealt_rival, tuning.stock_rival, tuning.lowering, tuning.passed, tuning.late = 32, 20, 8, 1, 4
    if layout.limited:  # traps count no redeals, and nor do the cards in hand, so both pay less
        tuning.first_dive, tuning.noise, tuning.trust = 220, 160, 3
        tuning.head_start, tuning.ladder_share, tuning.trap_interval = 1200, 1, 1100
        tuning.rung_step, tuning.late = 12 if layout.draw == 1 else 24, 4 if layout.draw == 1 and start.redeals else 0
        tuning.dealt, tuning.freeing, tuning.in_stock, tuning.passed = 4, 0, 10, 17
        tuning.dealt_rival, tuning.stock_rival = 20, 13
    if is_last_pass(layout, start):
        tuning.noise, tuning.first_trap, tuning.dealt, tuning.up, tuning.passed = 65, bit(62), 16, 20, 37
        tuning.lowering = 60
    if layout.draw == 1 and not layout.limited:  # the stock is no hindrance, so trouble shows sooner
        tuning.first_dive, tuning.noise, tuning.dealt_rival, tuning.stock_rival, tuning.lowering = 50, 200, 22, 13, 25
        tuning.first_trap, tuning.trap_interval = 100, 250
    return tuning


@cython.cfunc
@cython.exceptval(check=False)
def thrifty_tuning(tuning: Tuning) -> Tuning:
    """The tuning changed to seek a short win at draw 1, rather than a quick verdict."""
    tuning.dealt, tuning.height, tuning.freeing, tuning.in_stock, tuning.up = 1, 4, 20, 10, 27
    tuning.dealt_rival, tuning.stock_rival, tuning.lowering, tuning.passed = 0, -8, 0, 13
    tuning.first_dive, tuning.noise, tuning.first_trap = 80, 80, bit(62)
    return tuning


@cython.cfunc
@cython.exceptval(check=False)
def dive_length(layout: LayoutPtr, nodes_so_far: Word) -> Word:
    return min(layout.tuning.first_dive + nodes_so_far // layout.tuning.dive_share, layout.tuning.longest_dive)

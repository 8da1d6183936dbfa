"""A casual player, whose wins grade a deal: it makes the obvious move, more or less, and now and then overlooks one."""

import cython

if not cython.compiled:
    from ..native import *
    from ..search.bits import below
    from ..search.layout import Problem
    from ..search.state import liftable, next_up, placeable, to_column, to_foundation
    from ..search.stock import filled_places, turned_up
    from .sampling import random_below

PATIENCE = cython.declare(cython.int, 3)  # passes with no card moved, after which it gives up


@cython.cfunc
@cython.exceptval(check=False)
def casual_step(glance: Glance, seed: WordPtr) -> cython.int:
    """The casual player's next step, or -1 to draw. It knows only the glance."""
    best: cython.int = -1
    top_priority: cython.int = random_below(seed, 24)  # the priority of drawing
    cards: Cards = glance.rising | glance.fitting
    while cards:
        card: cython.int = lowest(cards)
        cards &= cards - 1
        priority: cython.int = 16 + 4 * glance.hidden_under[card] + random_below(seed, 16)
        rises: cython.bint = bit(card) & glance.rising != 0
        if rises:
            priority += 12 - (card & 15)  # low cards go up eagerly
        if rises and bit(card) & glance.fitting:
            rises = random_below(seed, 16) >= card & 15
        if priority > top_priority:
            best, top_priority = card | UP * rises, priority
    return best


@cython.cfunc
@cython.exceptval(check=False)
def glance_at(layout: LayoutPtr, state: StatePtr) -> Glance:
    """What shows on the table: the cards that can move, and how many lie face down under each."""
    glance = cython.declare(Glance)
    waste: Places = filled_places(layout, state) & below(state.cursor)
    on_waste: Cards = bit(layout.stock_card[highest(waste)]) if waste else 0
    glance.rising = next_up(state) & (on_waste | liftable(layout, state))
    glance.fitting = placeable(layout, state) & (on_waste | state.anchored)
    cards: Cards = glance.rising | glance.fitting
    while cards:
        card: cython.int = lowest(cards)
        cards &= cards - 1
        is_anchored: cython.bint = bit(card) & state.anchored != 0
        glance.hidden_under[card] = (state.key >> HEIGHT_SHIFT + 3 * layout.home[card] & 7) - 1 if is_anchored else 0
    return glance


@cython.cfunc
@cython.exceptval(check=False)
def play_casually(layout: LayoutPtr, attempt: AttemptPtr, seed: WordPtr) -> cython.bint:
    """Go on from the last state of the attempt, and tell whether it is won."""
    now: State = attempt.states[attempt.size - 1]
    state: StatePtr = cython.address(now)
    idle: cython.int = 0
    while state.anchored | state.stock and idle < PATIENCE:
        step: cython.int = casual_step(glance_at(layout, state), seed)
        ahead: Places = filled_places(layout, state) & ~below(state.cursor)
        if step >= 0:
            idle = 0
            is_progress: cython.bint = bit(step & 63) & (state.anchored | state.stock) != 0
            if step & UP:
                to_foundation(layout, state, step & 63)
            else:
                to_column(layout, state, step)
            if is_progress:
                attempt.states[attempt.size] = now
                attempt.size += 1
        elif ahead:
            state.cursor = lowest(turned_up(layout, ahead)) + 1
        else:
            idle += 1
            if not layout.limited or state.redeals:
                state.cursor = 0
                state.redeals -= layout.limited
    return not state.anchored | state.stock


def casual_wins(problem: Problem, games: cython.int) -> int:
    """How many of so many games the casual player wins. The same deal always gives the same number."""
    seed: Word = 1
    wins: cython.int = 0
    attempt = cython.declare(Attempt)
    for _ in range(games):
        attempt.size, attempt.states[0] = 1, problem.start
        wins += play_casually(cython.address(problem.layout), cython.address(attempt), cython.address(seed))
    return wins

"""The order in which a state's moves are tried. It is a rough guess, made before any is played, and cuts none."""

import cython

if not cython.compiled:
    from ..native import *
    from .bits import below, fitting_on, next_random, twins
    from .state import next_up, placeable, still_dealt
    from .stock import filled_places


@cython.cfunc
def follow(layout: LayoutPtr, line: bytes) -> cython.void:
    """Prefer the order of a win in an easier game, which has settled much the same quarrels over slots."""
    for index in range(len(line) - 1, -1, -1):
        step: cython.int = line[index]
        layout.lateness[step] = layout.lateness[step & 63] = layout.tuning.late * index


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def line_up(layout: LayoutPtr, state: StatePtr, moves: Moves, queue: LineUpPtr) -> cython.void:
    weight: TuningPtr = cython.address(layout.tuning)
    face_up: Cards = state.anchored | state.loose
    lone: Cards = ~(KINGS | fitting_on(face_up & twins(face_up)))  # it takes the only slot
    dealt_rivals, stock_rivals = lone & twins(still_dealt(state)), lone & twins(state.stock)
    needy: Cards = ~placeable(layout, state)
    queue.size = 0
    while moves.up:
        card: cython.int = lowest(moves.up)
        moves.up &= moves.up - 1
        enter(layout, queue, card | UP, drawback_of_taking(layout, state, card) - weight.up)
    while moves.across:
        card = lowest(moves.across)
        moves.across &= moves.across - 1
        drawback: cython.int = drawback_of_taking(layout, state, card) - (card & 15)
        drawback += weight.dealt_rival * (dealt_rivals >> card & 1) + weight.stock_rival * (stock_rivals >> card & 1)
        enter(layout, queue, card, drawback + weight.lowering * (needy >> card & 1))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def drawback_of_taking(layout: LayoutPtr, state: StatePtr, card: cython.int) -> cython.int:
    """Both kinds are worked out, as a branch between them would cost more."""
    weight: TuningPtr = cython.address(layout.tuning)
    home: cython.int = layout.home[card]
    height: cython.int = state.key >> HEIGHT_SHIFT + 3 * (home & 7) & 7
    frees: cython.int = layout.under[card] & next_up(state) != 0
    in_column: cython.int = -weight.dealt - weight.height * height - weight.freeing * frees
    filled: Places = filled_places(layout, state)
    passed: cython.int = count(filled & below(home)) - count(filled & below(state.cursor))
    passed += count(filled) * ((passed < -1) | (state.later >> home & 1))
    in_stock: cython.int = weight.passed * passed - weight.in_stock
    return in_column * (state.anchored >> card & 1) + in_stock * (state.stock >> card & 1)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def enter(layout: LayoutPtr, queue: LineUpPtr, step: cython.int, drawback: cython.int) -> cython.void:
    queue.moves[queue.size] = (drawback + layout.lateness[step]) * 128 + step
    queue.size += 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def shake(queue: LineUpPtr, noise: Word, seed: Word) -> Word:
    """Adds up to so much to each drawback. Gives the next seed."""
    for index in range(queue.size):
        seed = next_random(seed)
        queue.moves[index] += cython.cast(cython.int, (seed >> 32) * noise >> 32) * 128
    return seed


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def next_step(queue: LineUpPtr) -> cython.int:
    queue.size -= 1
    best: cython.int = queue.moves[queue.size]
    for index in range(queue.size):
        best, queue.moves[index] = min(best, queue.moves[index]), max(best, queue.moves[index])
    return best & 127

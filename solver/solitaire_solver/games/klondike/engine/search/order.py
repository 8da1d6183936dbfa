"""The order in which a state's moves are tried. It is a rough guess, made before any is played, and cuts none."""

import cython

if not cython.compiled:
    from ..native import *
    from .bits import below, fitting_on, next_random, twins
    from .state import next_up, placeable, still_dealt
    from .stock import filled_places


@cython.cfunc
def prefer_order_of(layout: LayoutPtr, line: bytes) -> cython.void:
    """Orders the moves like the win of an easier game, in which much the same cards competed for slots."""
    for index in range(len(line) - 1, -1, -1):
        step: cython.int = line[index]
        layout.lateness[step] = layout.lateness[step & 63] = layout.tuning.late * index


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def queue_moves(layout: LayoutPtr, state: StatePtr, moves: Moves, queue: MoveQueuePtr) -> cython.void:
    weight: TuningPtr = cython.address(layout.tuning)
    face_up: Cards = state.anchored | state.loose
    lone: Cards = ~(KINGS | fitting_on(face_up & twins(face_up)))  # it takes the only slot
    dealt_rivals, stock_rivals = lone & twins(still_dealt(state)), lone & twins(state.stock)
    needy: Cards = ~placeable(layout, state)
    queue.size = 0
    while moves.up:
        card: cython.int = lowest(moves.up)
        moves.up &= moves.up - 1
        queue_step(layout, queue, card | UP, drawback_of_taking(layout, state, card) - weight.up)
    while moves.across:
        card = lowest(moves.across)
        moves.across &= moves.across - 1
        drawback: cython.int = drawback_of_taking(layout, state, card) - (card & 15)
        drawback += weight.dealt_rival * (dealt_rivals >> card & 1) + weight.stock_rival * (stock_rivals >> card & 1)
        queue_step(layout, queue, card, drawback + weight.lowering * (needy >> card & 1))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def drawback_of_taking(layout: LayoutPtr, state: StatePtr, card: cython.int) -> cython.int:
    """How poor it looks to move this card. Both of its cases are computed, as a branch would cost more."""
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
def queue_step(layout: LayoutPtr, queue: MoveQueuePtr, step: cython.int, drawback: cython.int) -> cython.void:
    queue.moves[queue.size] = (drawback + layout.lateness[step]) * 128 + step
    queue.size += 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def add_noise(queue: MoveQueuePtr, noise: Word, seed: Word) -> Word:
    """Adds a random amount up to `noise` to each move's drawback, and gives the next seed."""
    for index in range(queue.size):
        seed = next_random(seed)
        queue.moves[index] += cython.cast(cython.int, (seed >> 32) * noise >> 32) * 128
    return seed


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def next_step(queue: MoveQueuePtr) -> cython.int:
    """Removes the step with the least drawback from the queue, and gives it."""
    queue.size -= 1
    best: cython.int = queue.moves[queue.size]
    for index in range(queue.size):
        best, queue.moves[index] = min(best, queue.moves[index]), max(best, queue.moves[index])
    return best & 127

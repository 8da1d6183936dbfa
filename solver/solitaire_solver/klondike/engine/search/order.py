"""The order in which a state's moves are tried. It is a rough guess, made before any is played, and cuts none."""

import cython

if not cython.compiled:
    from ..native import *
    from .bits import below, fitting_on, next_random, twins
    from .state import next_up, placeable, still_dealt
    from .stock import filled_places


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def line_up(
    layout: LayoutPtr, state: StatePtr, moves: Moves, noise: Word, seed: WordPtr, queue: LineUpPtr
) -> cython.void:
    weight: TuningPtr = cython.address(layout.tuning)
    face_up: Cards = state.anchored | state.loose
    lone: Cards = moves.across & ~(KINGS | fitting_on(face_up & twins(face_up)))  # it takes the only slot
    dealt_rivals: Cards = lone & twins(still_dealt(state))
    stock_rivals: Cards = lone & twins(state.stock)
    needy: Cards = moves.across & ~placeable(layout, state)
    rising: Cards = next_up(state)
    filled: Places = filled_places(layout, state)
    waste: cython.int = count(filled & below(state.cursor))
    chance: Word = seed[0]
    size: cython.int = 0
    cards: Cards = moves.up | moves.across
    while cards:
        card: cython.int = lowest(cards)
        home: cython.int = layout.home[card]
        cards &= cards - 1
        height: cython.int = state.key >> HEIGHT_SHIFT + 3 * (home & 7) & 7
        passed: cython.int = count(filled & below(home)) - waste
        passed += count(filled) if passed < -1 or state.later >> home & 1 else 0
        in_column: cython.int = (
            -weight.dealt - weight.height * height - weight.freeing * (layout.under[card] & rising != 0)
        )
        in_stock: cython.int = weight.passed * passed - weight.in_stock
        drawback: cython.int = in_column if state.anchored >> card & 1 else in_stock if state.stock >> card & 1 else 0
        if moves.up >> card & 1:
            chance = next_random(chance)
            queue.moves[size] = (drawback - weight.up + cython.cast(cython.int, (chance >> 32) * noise >> 32)) * 128 + (
                card | UP
            )
            size += 1
        drawback += weight.dealt_rival * (dealt_rivals >> card & 1) + weight.stock_rival * (stock_rivals >> card & 1)
        drawback += weight.lowering * (needy >> card & 1) - (card & 15)
        chance = next_random(chance)
        queue.moves[size] = (drawback + cython.cast(cython.int, (chance >> 32) * noise >> 32)) * 128 + card
        size += moves.across >> card & 1
    queue.size, seed[0] = size, chance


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

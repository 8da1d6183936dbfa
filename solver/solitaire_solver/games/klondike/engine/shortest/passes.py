"""PASSES: a lower bound on the draws that remain, and on the moves of stock cards to a column, taken together.

The generous game, going through the stock in order, has at each pause all that any line can have by then. So a card
that it has not taken by the end of a pass is drawn in the next by every line. Of the cards that it does take in a pass,
some cannot go straight up in it. Each of those goes to a column or is drawn again, which is at least its share of a
draw, and a whole move if there is no next pass.
"""

import cython

if not cython.compiled:
    from ..native import *
    from ..search.bits import below, lower_in_suit, whole_types
    from ..search.dead_ends import play_generously
    from ..search.outlook import begin_outlook, pause


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def stock_moves(layout: LayoutPtr, state: StatePtr, coming: Cards) -> cython.int:
    """The bound of PASSES. At a dead end it is more moves than any game has."""
    outlook = cython.declare(Outlook)
    stock: OutlookPtr = cython.address(outlook)
    begin_outlook(layout, state, stock, True)
    size, drawn = count(stock.filled), stock.cursor
    stock.redeals = state.redeals if layout.limited else size
    if play_generously(layout, state, Sleepers(0, 0), stock) != DECK:
        return LONGEST_GAME
    pause(stock, DECK, 0)  # every card has been taken
    moves: cython.int = layout.draws_for[size - drawn]
    left: Places = below(size)
    first: PausePtr = stock.pauses
    for redeals in range(size + 1):
        last: PausePtr = first
        while last.cursor:
            last += 1
        hindered: cython.int = count_hindered(stock, left, drawn, first, last, coming)
        left, drawn, first = left & ~last.gone, 0, last + 1
        if layout.limited and redeals == state.redeals:
            return moves + hindered
        moves += layout.draws_for[count(left) + hindered]
        if not left:
            break
    return moves


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def count_hindered(
    stock: OutlookPtr, left: Places, drawn: cython.int, at: PausePtr, last: PausePtr, coming: Cards
) -> cython.int:
    """A lower bound on the cards that are taken in this pass and do not go straight up in it.

    One does not if it cannot be up by the end, or is drawn onto a lower card of its suit. If that lower card may have
    left the waste but cannot be up yet, then one of the two does not; a card counts in one such pair only.
    HOSTS has counted a move of one card of each type that is `coming` down, which may be any one of these.
    That is allowed for in every pass, which can only lower the bound.
    """
    hindered: cython.int = 0
    counted: Cards = 0
    in_waste: Cards = 0
    unpaired: Cards = 0
    up: Cards = 0
    waste: Places = 0
    while left:
        depth: cython.int = lowest(left)
        left &= left - 1
        while depth >= drawn:
            taken: Places = waste & at.gone
            up, drawn, waste, at = at.up, at.cursor or 24, waste ^ taken, at + 1
            while taken:
                in_waste ^= bit(stock.card[lowest(taken)])
                taken &= taken - 1
        card: cython.int = stock.card[depth]
        partners: Cards = unpaired & lower_in_suit(card) & ~up
        if last.gone & bit(depth):
            if in_waste & lower_in_suit(card) or not last.up & bit(card):
                hindered, counted = hindered + 1, counted | bit(card)
            elif partners:
                counted |= bit(card) | bit(highest(partners))
                hindered, unpaired = hindered + 1, unpaired ^ bit(highest(partners))
            else:
                unpaired |= bit(card)
        in_waste, waste = in_waste | bit(card), waste | bit(depth)
    return max(0, hindered - count(whole_types(counted) & coming) // 2)

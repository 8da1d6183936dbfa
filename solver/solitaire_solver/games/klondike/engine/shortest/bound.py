"""A lower bound on the moves that remain. It adds up moves of different kinds, so none is counted twice."""

import cython

if not cython.compiled:
    from ..native import *
    from ..search.bits import below, first_host, lower_in_suit, whole_types
    from ..search.layout import Problem
    from ..search.stock import filled_places, is_last_pass
    from .hosts import coming_down, movers_in, moves_down
    from .passes import stock_moves

HOPELESS = cython.declare(cython.int, 200)
BOUND_BYTES = 1 << 21  # one for each way that the columns may stand


@cython.final
@cython.cclass
class Bound:
    problem: Problem  # kept alive, as it holds the layout
    layout: LayoutPtr
    movers: Movers
    clearing: bytearray
    known: cython.p_uchar  # its bytes. Threads may fill them in together, as each writes the same.

    def __init__(self, problem: Problem) -> None:
        self.problem, self.layout = problem, cython.address(problem.layout)
        self.movers = movers_in(self.layout)
        self.clearing = bytearray(BOUND_BYTES)
        self.known = self.clearing

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def moves_left(self, state: StatePtr, is_thorough: cython.bint) -> cython.int:
        """The bound: each card that is not up goes up; the columns are cleared; hosts come down; the stock is drawn."""
        heights: cython.int = state.key >> HEIGHT_SHIFT & below(21)
        moves: cython.int = 52 - count(state.found) + self.moves_to_clear(heights)
        if not is_thorough:
            return moves + draws_left(self.layout, state)
        coming: Cards = coming_down(self.movers, state)
        return moves + moves_down(coming, state) + stock_moves(self.layout, state, coming)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def moves_to_clear(self, heights: cython.int) -> cython.int:
        """The fewest dealt cards that must move to another column, if every card not dealt were at the player's call.

        A card cannot go straight up while a lower one of its suit is still dealt, nor move across while both its hosts
        lie face down and no column may be empty for it. Each answer is kept, plus one.
        """
        known: cython.p_uchar = self.known
        if known[heights] or not heights:
            return known[heights] - (heights != 0)
        dealt: Cards = 0
        tops: Cards = 0
        for column in range(7):
            dealt |= self.layout.dealt[column][heights >> 3 * column & 7]
            tops |= top_of(self.layout, column, heights >> 3 * column & 7)
        fewest: cython.int = HOPELESS
        rest: Cards = tops
        while rest:
            card: cython.int = lowest(rest)
            rest &= rest - 1
            after: cython.int = heights - bit(3 * self.layout.home[card])
            if not dealt & lower_in_suit(card):
                fewest = min(fewest, self.moves_to_clear(after))
            elif (count(tops) < 7 and bit(card) & self.layout.fillers) or (
                not bit(card) & KINGS and whole_types(bit(first_host(card))) & ~(dealt ^ tops)
            ):
                fewest = min(fewest, self.moves_to_clear(after) + 1)
        known[heights] = fewest + 1
        return fewest


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def top_of(layout: LayoutPtr, column: cython.int, height: cython.int) -> Cards:
    return layout.dealt[column][height] ^ layout.dealt[column][height - 1] if height else 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def draws_left(layout: LayoutPtr, state: StatePtr) -> cython.int:
    """A lower bound on the moves that the stock and the waste still cost.

    The stock must be drawn. A waste card over a lower one of its suit goes to a column or is drawn again.
    """
    filled: Places = filled_places(layout, state)
    waste: Places = filled & below(state.cursor)
    draws: cython.int = layout.draws_for[count(filled ^ waste)]
    beneath: Cards = 0
    in_the_way: cython.int = 0
    while waste:
        card: cython.int = layout.stock_card[lowest(waste)]
        in_the_way += (beneath & lower_in_suit(card)) != 0
        beneath |= bit(card)
        waste &= waste - 1
    if is_last_pass(layout, state):
        return draws + in_the_way
    draws += layout.draws_for[in_the_way]
    return draws

"""Writes steps as moves: puts back the draws and the hops, and picks the columns."""

import cython

from solitaire_solver.games.klondike.notation import PILES, STOCK, move_name

if not cython.compiled:
    from ..native import *
    from ..search.bits import below, first_host, packed_of_bit
    from ..search.layout import Problem
    from ..search.state import to_column, to_foundation
    from ..search.stock import filled_places, turn_to
    from .arranging import arranged

WASTE_PILE = cython.declare(cython.int, PILES["w"])
FOUNDATION_PILE = cython.declare(cython.int, PILES["f"])
STOCK_PILE = cython.declare(cython.int, STOCK)
_move_names = cython.declare(list, [None] * 5200)


@cython.cfunc
@cython.exceptval(check=False)
def better_host(card: cython.int, steps: bytes, index: cython.int) -> cython.int:
    """Of two free hosts, the one that will not have to hop its child away in order to go up."""
    host: cython.int = first_host(card)
    here: cython.int = card
    there: cython.int = -1
    for later in range(index + 1, len(steps)):
        step: cython.int = steps[later]
        if step & 31 == host & 31 and step & UP:
            return (step & 63) ^ (32 if here >= 0 else 0)
        if step & 31 == card & 31:
            if step & (UP | TO_SPACE):
                here, there = -1 if here == step & 63 else here, -1 if there == step & 63 else there
            elif here < 0:
                here = step
            else:
                there = step
            if here < 0 and there < 0:
                break
    return host


@cython.final
@cython.cclass
class Speller:
    layout: LayoutPtr
    state: State
    tableau: Tableau
    moves: cython.p_uchar  # packed
    size: cython.Py_ssize_t

    def __dealloc__(self) -> None:
        free(self.moves)

    @cython.cfunc
    def spell_all(self, problem: Problem, steps: bytes) -> cython.void:
        self.layout, self.state, self.tableau = cython.address(problem.layout), problem.start, problem.tableau
        # A step is at most two moves, and each of 24 stock cards has at most draws, a redeal and draws before it.
        self.moves = cython.cast(cython.p_uchar, malloc(3 * (2 * len(steps) + 24 * 3 + 1)))
        if not self.moves:
            raise MemoryError
        for index in range(len(steps)):
            self.spell_step(steps, index)

    @cython.cfunc
    @cython.exceptval(check=False)
    def write(self, card: cython.int, source: cython.int, target: cython.int) -> cython.void:
        move: cython.p_uchar = self.moves + self.size
        move[0], move[1], move[2] = card, source, target
        self.size += 3

    @cython.cfunc
    @cython.exceptval(check=False)
    def attach(self, card: cython.int, host: cython.int, column: cython.int) -> cython.void:
        self.tableau.parent[card] = host
        if host >= 0:
            self.tableau.child[host] = card
        while card >= 0:
            self.tableau.column[card] = column
            card = self.tableau.child[card]

    @cython.cfunc
    @cython.exceptval(check=False)
    def detach(self, card: cython.int) -> cython.int:
        """Take the card from its pile, and say which that was."""
        if bit(card) & self.state.found:
            return FOUNDATION_PILE
        if bit(card) & self.state.stock:
            self.draw_to(card)
            return WASTE_PILE
        if self.tableau.parent[card] >= 0:
            self.tableau.child[self.tableau.parent[card]] = -1
        column: cython.int = self.tableau.column[card]
        if self.tableau.bottom[column] == card:
            self.tableau.bottom[column] = -1
        return column

    @cython.cfunc
    @cython.exceptval(check=False)
    def draw_to(self, card: cython.int) -> cython.void:
        filled: Cards = filled_places(self.layout, cython.address(self.state))
        drawn: cython.int = count(filled & below(self.state.cursor))
        state: State = self.state
        draws: cython.int = turn_to(self.layout, cython.address(state), card)
        before_redeal: cython.int = self.layout.draws_for[count(filled) - drawn]
        if draws > before_redeal:
            self.write_draws(before_redeal)
            self.write(0, WASTE_PILE, STOCK_PILE)
            draws -= before_redeal
        self.write_draws(draws)

    @cython.cfunc
    @cython.exceptval(check=False)
    def write_draws(self, draws: cython.int) -> cython.void:
        self.write(draws - 1, STOCK_PILE, WASTE_PILE)
        self.size -= 3 * (draws <= 0)

    @cython.cfunc
    @cython.exceptval(check=False)
    def put_on(self, card: cython.int, host: cython.int) -> cython.void:
        """Move a card onto a host, or with no host to the first empty column."""
        column: cython.int = self.tableau.column[host] if host >= 0 else 0
        while host < 0 and column < 6 and self.tableau.bottom[column] >= 0:
            column += 1
        source: cython.int = self.detach(card)
        self.write(packed_of_bit(card), source, column)
        self.attach(card, host, column)
        if host < 0:
            self.tableau.bottom[column] = card

    @cython.cfunc
    @cython.exceptval(check=False)
    def is_free(self, host: cython.int) -> cython.bint:
        return bit(host) & (self.state.anchored | self.state.loose) and self.tableau.child[host] < 0

    @cython.cfunc
    @cython.exceptval(check=False)
    def spell_step(self, steps: bytes, index: cython.int) -> cython.void:
        card: cython.int = steps[index] & 63
        if steps[index] & UP:
            if self.tableau.child[card] >= 0:
                self.put_on(self.tableau.child[card], card ^ 32)
            source: cython.int = self.detach(card)
            self.write(packed_of_bit(card), source, FOUNDATION_PILE)
            to_foundation(self.layout, cython.address(self.state), card)
            return
        host: cython.int = first_host(card)
        if bit(card) & KINGS or steps[index] & TO_SPACE:
            host = -1
        elif not self.is_free(host):
            host ^= 32
        elif self.is_free(host ^ 32):
            host = better_host(card, steps, index)
        self.put_on(card, host)
        to_column(self.layout, cython.address(self.state), card)


@cython.ccall
def spell_packed(problem: Problem, steps: bytes) -> bytes:
    """The moves of a legal line."""
    speller: Speller = Speller()
    speller.spell_all(problem, arranged(problem, steps))
    return cython.cast(cython.p_char, speller.moves)[: speller.size]


@cython.ccall
def packed_length(moves: bytes) -> cython.int:
    """The number of moves, without redeals."""
    length: cython.int = 0
    for at in range(0, len(moves), 3):
        length += (moves[at + 2] != STOCK_PILE) + moves[at] * (moves[at + 1] == STOCK_PILE)
    return length


def move_names(moves: bytes) -> list[str]:
    names: list[str] = []
    packed: cython.p_uchar = moves
    at: cython.Py_ssize_t
    for at in range(0, len(moves), 3):
        card: cython.int = packed[at]
        source: cython.int = packed[at + 1]
        index: cython.int = 100 * card + 10 * source + packed[at + 2]
        if _move_names[index] is None:
            _move_names[index] = move_name(moves[at : at + 3])
        times: cython.int = 1 + card if source == STOCK_PILE else 1
        while times:
            names.append(_move_names[index])
            times -= 1
    return names


def spell(problem: Problem, steps: bytes) -> list[str]:
    return move_names(spell_packed(problem, steps))

"""Writes steps as moves: puts back the draws and the hops, and picks the columns."""

import cython

if not cython.compiled:
    from ..native import *
    from ..search.bits import CARD_AT, below, bit_of, first_host
    from ..search.layout import Problem
    from ..search.state import to_column, to_foundation
    from ..search.stock import filled_places, turn_to

PILE_NAMES = ["t1", "t2", "t3", "t4", "t5", "t6", "t7", "w", "f"]
WASTE_PILE = cython.declare(cython.int, 7)
FOUNDATION_PILE = cython.declare(cython.int, 8)
_move_names = cython.declare(list, [None] * (64 * 81))


@cython.cfunc
def move_name(card: cython.int, source: cython.int, target: cython.int) -> str:
    index: cython.int = (card * 9 + source) * 9 + target
    if _move_names[index] is None:
        _move_names[index] = f"{CARD_AT[card]} {PILE_NAMES[source]} {PILE_NAMES[target]}"
    return _move_names[index]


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
            if step & UP:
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
    moves: list[str]

    def __init__(self, problem: Problem) -> None:
        self.layout, self.state, self.moves = cython.address(problem.layout), problem.start, []
        memset(cython.address(self.tableau), -1, cython.sizeof(Tableau))
        column: cython.int
        cards: tuple[str, ...]
        for column, cards in enumerate(problem.position.columns):
            self.tableau.bottom[column] = bit_of(cards[0]) if cards else -1
            face_down: cython.int = problem.position.face_down[column]
            for row in range(len(cards)):
                self.attach(bit_of(cards[row]), bit_of(cards[row - 1]) if row > face_down else -1, column)

    @cython.cfunc
    def attach(self, card: cython.int, host: cython.int, column: cython.int) -> cython.void:
        self.tableau.parent[card] = host
        if host >= 0:
            self.tableau.child[host] = card
        while card >= 0:
            self.tableau.column[card] = column
            card = self.tableau.child[card]

    @cython.cfunc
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
    def draw_to(self, card: cython.int) -> cython.void:
        filled: Cards = filled_places(self.layout, cython.address(self.state))
        drawn: cython.int = count(filled & below(self.state.cursor))
        state: State = self.state
        draws: cython.int = turn_to(self.layout, cython.address(state), card)
        for _ in range(draws):
            if drawn >= count(filled):
                self.moves.append("redeal")
                drawn = 0
            self.moves.append("draw")
            drawn += self.layout.draw

    @cython.cfunc
    def put_on(self, card: cython.int, host: cython.int) -> cython.void:
        """Move a card onto a host, or with no host to the first empty column."""
        column: cython.int = self.tableau.column[host] if host >= 0 else 0
        while host < 0 and column < 6 and self.tableau.bottom[column] >= 0:
            column += 1
        source: cython.int = self.detach(card)
        self.moves.append(move_name(card, source, column))
        self.attach(card, host, column)
        if host < 0:
            self.tableau.bottom[column] = card

    @cython.cfunc
    def is_free(self, host: cython.int) -> cython.bint:
        return bit(host) & (self.state.anchored | self.state.loose) and self.tableau.child[host] < 0

    @cython.cfunc
    def spell_step(self, steps: bytes, index: cython.int) -> cython.void:
        card: cython.int = steps[index] & 63
        if steps[index] & UP:
            if self.tableau.child[card] >= 0:
                self.put_on(self.tableau.child[card], card ^ 32)
            source: cython.int = self.detach(card)
            self.moves.append(move_name(card, source, FOUNDATION_PILE))
            to_foundation(self.layout, cython.address(self.state), card)
            return
        host: cython.int = first_host(card)
        if bit(card) & KINGS:
            host = -1
        elif not self.is_free(host):
            host ^= 32
        elif self.is_free(host ^ 32):
            host = better_host(card, steps, index)
        self.put_on(card, host)
        to_column(self.layout, cython.address(self.state), card)


def spell(problem: Problem, steps: bytes) -> list[str]:
    """The moves of a legal line."""
    speller: Speller = Speller(problem)
    for index in range(len(steps)):
        speller.spell_step(steps, index)
    return speller.moves

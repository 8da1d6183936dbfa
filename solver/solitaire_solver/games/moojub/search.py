"""Moojub's search: every choice, depth first, and no state twice. Forced play is the first line that it tries.

A card is its index in PACK. Each pile is a row of all the cards that it holds or will be dealt, so a state need only
say which of them it holds.
"""

from collections.abc import Sequence

import cython

from solitaire_solver.games.cards import PACK, RANK, SUIT, Card
from solitaire_solver.support.limits import Budget, Stop
from solitaire_solver.support.memory import system_has

if not cython.compiled:
    from .native import *

BYTES_PER_STATE = 200
_INDEX = cython.declare(dict, {card: 13 * SUIT[card] + RANK[card] - 1 for card in PACK})
_names = cython.declare(dict, {-1: "deal"})


class _LimitError(Exception):
    pass


@cython.cfunc
def name_of(play: cython.int) -> str:
    if (name := _names.get(play)) is None:
        name = _names[play] = f"{PACK[play >> 16]} r{(play >> 8 & 3) + 1} f{(play & 255) + 1}"
    return name


@cython.cfunc
@cython.exceptval(check=False)
def beneath(card: cython.int) -> cython.int:
    return card - 1 if card % 13 else card + 12


@cython.cfunc
@cython.exceptval(check=False)
def add_top(key: KeyPtr, card: cython.int) -> cython.void:
    key.twice |= key.tops & bit(card)
    key.tops |= bit(card)


@cython.cfunc
@cython.exceptval(check=False)
def remove_top(key: KeyPtr, card: cython.int) -> cython.void:
    key.tops &= key.twice | ~bit(card)
    key.twice &= ~bit(card)


@cython.final
@cython.cclass
class Search:
    """A search of one position. After `run`, `best` is the line that leaves fewest cards, `left` of them."""

    board: Board
    start: Key
    seen: set[bytes]
    most_states: cython.Py_ssize_t
    stop: Stop  # calling it also lets other threads run, and Ctrl-C through
    is_forced: cython.bint
    is_over: cython.bint  # the game is won, or the one line of forced play has ended
    left = cython.declare(cython.int, visibility="readonly")
    states = cython.declare(cython.Py_ssize_t, visibility="readonly")

    def __init__(self, pack: Sequence[Card], reserve: Sequence[Sequence[Card]], tops: Sequence[Card]) -> None:
        if len(pack) + sum(map(len, reserve)) + len(tops) > MOST_CARDS:
            raise ValueError("the game does not fit the search's key")
        self.start = Key(0, 0, [0, 0, 0, 0], 0, 0)
        for pile, cards in enumerate(reserve):
            for row, card in enumerate([*cards, *pack[pile::4]]):
                self.board.rows[pile][row] = _INDEX[card]
            self.start.held[pile], self.board.first_dealt[pile] = bit(len(cards)) - 1, len(cards)
        for card in tops:
            self.open(cython.address(self.start), self.board.opened, _INDEX[card])
            self.board.opened += 1
        self.board.deals, self.left, self.seen = len(pack) // 4, len(pack) + sum(map(len, reserve)), set()

    @property
    def best(self) -> list[str]:
        return [name_of(self.board.best[number]) for number in range(self.board.best_size)]

    def run(self, budget: Budget) -> bool:
        """Searches every choice, and returns False if a limit stopped it."""
        self.stop, self.most_states = budget.is_over, budget.table_bytes() // BYTES_PER_STATE
        try:
            self.visit(self.start, self.board.opened, self.left, 0)
        except _LimitError:
            return False
        except MemoryError:
            budget.note_refusal()
            return False
        finally:
            self.states = len(self.seen)
            self.seen.clear()
        return True

    def replay(self) -> None:
        self.is_forced = True
        self.visit(self.start, self.board.opened, self.left, 0)

    @cython.cfunc
    @cython.exceptval(check=False)
    def open(self, key: KeyPtr, foundation: cython.int, card: cython.int) -> cython.void:
        """Opens a foundation. The key has the first column's suits, which fix all later ones, and no other order."""
        self.board.tops[foundation] = card
        add_top(key, card)
        if foundation < 4:
            key.suits |= card // 13 << 2 * foundation

    @cython.cfunc
    @cython.exceptval(-1)
    def visit(self, key: Key, opened: cython.int, left: cython.int, depth: cython.int) -> cython.int:
        if left and not self.is_forced and not self.is_new(cython.address(key)):
            return 0
        if left < self.left or self.is_forced:
            self.is_over = not left
            self.left, self.board.best_size = left, depth
            memcpy(self.board.best, self.board.line, depth * cython.sizeof(cython.int))
        if self.try_builds(key, opened, left, depth):
            return 0
        if self.try_openings(key, opened, left, depth) and opened < 4:
            return 0
        if not self.is_over and key.dealt < self.board.deals:
            for pile in range(4):
                key.held[pile] |= bit(self.board.first_dealt[pile] + key.dealt)
            key.dealt += 1
            self.board.line[depth] = -1
            self.visit(key, opened, left, depth + 1)
        self.is_over |= self.is_forced
        return 0

    @cython.cfunc
    @cython.exceptval(-1)
    def is_new(self, key: KeyPtr) -> cython.int:
        states: cython.Py_ssize_t = len(self.seen)
        self.seen.add(cython.cast(cython.p_char, key)[: cython.sizeof(Key)])
        if len(self.seen) == states:
            return False
        if states >= self.most_states or (states % 1024 == 0 and self.stop()):
            raise _LimitError
        if states % 65536 == 65535 and not system_has(states * BYTES_PER_STATE // 4):  # for the set to double
            raise MemoryError
        return True

    @cython.cfunc
    @cython.exceptval(check=False)
    def showing(self, key: KeyPtr, pile: cython.int) -> cython.int:
        return self.board.rows[pile][highest(key.held[pile])] if key.held[pile] else -1

    @cython.cfunc
    @cython.exceptval(-1)
    def try_builds(self, key: Key, opened: cython.int, left: cython.int, depth: cython.int) -> cython.int:
        """Tries each build, and returns whether there is any. Of two foundations with one top, the first will do."""
        found: cython.bint = False
        for pile in range(4):
            card: cython.int = self.showing(cython.address(key), pile)
            if card < 0 or not key.tops & bit(beneath(card)):
                continue
            found, target = True, 0
            while self.board.tops[target] != beneath(card):
                target += 1
            after: Key = key
            remove_top(cython.address(after), beneath(card))
            add_top(cython.address(after), card)
            self.board.tops[target] = card
            self.play(after, pile, target, opened, left, depth)
            self.board.tops[target] = beneath(card)
        return found

    @cython.cfunc
    @cython.exceptval(-1)
    def try_openings(self, key: Key, opened: cython.int, left: cython.int, depth: cython.int) -> cython.int:
        """Tries each lowest card of a suit that the next foundation takes, and returns whether there is any."""
        suits: cython.int = 1 << (key.suits >> 2 * (opened % 4) & 3) if opened >= 4 else 15
        for foundation in range(opened if opened < 4 else 0):
            suits &= ~(1 << (key.suits >> 2 * foundation & 3))
        lowest: cython.int = 13
        for pile in range(4):
            card: cython.int = self.showing(cython.address(key), pile)
            if card >= 0 and suits >> card // 13 & 1:
                lowest = min(lowest, card % 13)
        for pile in range(4):
            card = self.showing(cython.address(key), pile)
            if card >= 0 and suits >> card // 13 & 1 and card % 13 == lowest:
                after: Key = key
                self.open(cython.address(after), opened, card)
                self.play(after, pile, opened, opened + 1, left, depth)
        return lowest < 13

    @cython.cfunc
    @cython.exceptval(-1)
    def play(
        self, key: Key, pile: cython.int, target: cython.int, opened: cython.int, left: cython.int, depth: cython.int
    ) -> cython.int:
        """Takes from its pile the card that is now on the target, and searches on."""
        if self.is_over:
            return 0
        key.held[pile] ^= bit(highest(key.held[pile]))
        self.board.line[depth] = self.board.tops[target] << 16 | pile << 8 | target
        return self.visit(key, opened, left - 1, depth + 1)

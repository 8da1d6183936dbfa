"""Depth-first search in short dives over one table.

A dive that runs out of nodes gives up its path, and the next starts from the top in another order, so no bad early move
holds the search for long. The losses that it settled stay in the table, so restarts repeat almost nothing.
"""

import cython

from solitaire_solver.support.limits import Stop, never

if not cython.compiled:
    from ..native import *
    from ..solution.line import record_all, record_forced, record_move, steps_of
    from .bits import runs_from_ace
    from .dead_ends import generously_up
    from .layout import Problem, ordered_cards, take_in_hand
    from .mirror import is_mirror
    from .moves import moves_from, play_forced, push_move
    from .order import add_noise, next_step, queue_moves
    from .pruning import DEAD_END, MIRROR, SLEEP, TRAP
    from .sleep import awake, handed_down, put_to_sleep
    from .state import key_after
    from .table import claim, discard, home_slot, in_one_layer, mark, reserve, table_bytes, take_back_unsettled
    from .traps import find_trap, up_in_a_trap

LOST = cython.declare(cython.int, 0)
WON = cython.declare(cython.int, 1)
UNFINISHED = cython.declare(cython.int, 2)
TABLE_FULL = cython.declare(cython.int, 3)
CACHED_ENTRIES = cython.declare(Word, 10_000)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def secured(layout: LayoutPtr, state: StatePtr) -> Cards:
    """The cards that are on the foundations, or can go there with no further choice."""
    if not state.anchored | (state.stock & ~layout.hand):
        return DECK
    return runs_from_ace(state.found | (state.stock & layout.hand))


@cython.final
@cython.cclass
class Search:
    """The search of one game: the real one, or an easier one with only the first `ordered` stock cards in order."""

    layout: Layout
    start: State
    root: State
    table: Table
    stack: Stack
    trail: Trail
    path: Path
    traps: Traps
    nodes: Word
    node_limit: Word
    score: cython.int
    noise: cython.int
    seed: Word
    ever_up: Cards  # see mirror.py
    trust: cython.int  # for so many more states, the dead-end test waits until a move has lost

    def __init__(self, problem: Problem, ordered: cython.int) -> None:
        buffer: cython.int = problem.layout.tuning.buffer
        self.stack = Stack(cython.cast(StatePtr, malloc(buffer * cython.sizeof(State))), 0, buffer, False)
        self.trail = Trail(cython.cast(UnsettledPtr, malloc(buffer * cython.sizeof(Unsettled))), 0, buffer)
        if not self.stack.states or not self.trail.marks:
            raise MemoryError
        self.seed = problem.layout.tuning.seed
        self.begin_again(cython.address(problem.layout), cython.address(problem.start), ordered)

    def __dealloc__(self) -> None:
        free(self.stack.states)
        free(self.trail.marks)
        free(self.traps.kept)
        discard(cython.address(self.table))

    @cython.cfunc
    @cython.exceptval(check=False)
    def begin_again(self, layout: LayoutPtr, start: StatePtr, ordered: cython.int) -> cython.void:
        """Restarts the search on any game of the same tuning, and reuses only the memory."""
        self.layout, self.start = layout[0], start[0]
        take_in_hand(cython.address(self.layout), cython.address(self.start), ordered)
        self.root = self.start
        play_forced(cython.address(self.layout), cython.address(self.root))
        if self.table.used:
            memset(self.table.entries, 0, table_bytes(cython.address(self.table)))
        if self.traps.tries:
            memset(self.traps.cleared, 0, cython.sizeof(self.traps.cleared))
        self.table.used = self.nodes = self.traps.found = self.traps.tries = self.ever_up = 0

    @cython.cfunc
    def try_afresh(self, layout: LayoutPtr, start: StatePtr, most: Word, is_noisy: cython.bint) -> cython.int:
        """Searches another game in dives of 100 nodes. Gives the nodes to a win, or -1, which proves nothing."""
        self.begin_again(layout, start, ordered_cards(layout))
        self.nodes = is_noisy  # only a dive from no nodes is without noise
        outcome: cython.int = UNFINISHED
        while outcome == UNFINISHED and self.nodes < most:
            outcome = self.dive(100, 1 << 24)
        return cython.cast(cython.int, self.nodes) if outcome == WON else -1

    @cython.cfunc
    def most_cards(self, layout: LayoutPtr, start: StatePtr, most: Word) -> cython.int:
        """The most cards that dives of 100 nodes put up in another game within `most` nodes. More may be possible."""
        self.begin_again(layout, start, ordered_cards(layout))
        cards: cython.int = count(start.found)
        outcome: cython.int = UNFINISHED
        while outcome in (UNFINISHED, WON) and cards < 52 and self.nodes < most:
            self.layout.goal = cards + 1
            outcome = self.dive(100, 1 << 24)
            cards = self.score if outcome == WON else cards
        return cards

    @cython.ccall
    def dive(self, nodes: Word, most_bytes: Word, stop: Stop = never) -> cython.int:
        if not reserve(cython.address(self.table), nodes, self.layout.tuning.table_growth, most_bytes, stop):
            return TABLE_FULL
        self.noise = self.layout.tuning.noise if self.nodes else 0
        self.node_limit = self.nodes + nodes
        self.trust = 0
        self.stack.size, self.stack.overflowed, self.trail.size = 0, False, 0
        root: State = self.root
        with cython.nogil:
            outcome: cython.int = self.visit(cython.address(root), 0, Sleepers(0, 0))
            if outcome == UNFINISHED and self.is_time_for_a_trap():
                layout: LayoutPtr = cython.address(self.layout)
                find_trap(layout, cython.address(self.traps), cython.address(root), cython.address(self.path))
        if outcome != LOST:
            take_back_unsettled(cython.address(self.trail))
        return outcome

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_time_for_a_trap(self) -> cython.bint:
        due: Word = self.layout.tuning.first_trap + self.traps.tries * self.layout.tuning.trap_interval
        return self.layout.pruning & TRAP and self.nodes > due

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def visit(self, state: StatePtr, depth: cython.int, asleep: Sleepers) -> cython.int:
        layout: LayoutPtr = cython.address(self.layout)
        self.path.size = depth
        if count(secured(layout, state)) >= layout.goal or (state.loose | state.found) & layout.lids:
            self.score = count(secured(layout, state))
            return WON
        if self.nodes == self.node_limit or depth == DEEPEST or self.trail.size == self.trail.capacity:
            return UNFINISHED
        self.nodes += 1
        entry: EntryPtr = claim(layout, cython.address(self.table), state)
        if not entry:
            return LOST
        mark(cython.address(self.trail), entry, state)
        self.ever_up |= secured(layout, state)
        if self.falls_short(up_in_a_trap(layout, state, cython.address(self.traps))):
            return LOST
        if not layout.pruning & DEAD_END:
            return self.try_moves(state, depth, Tried(asleep, 0, 0), False)
        is_trusted: cython.bint = self.trust > 0
        self.trust = self.trust - 1 if is_trusted else 0 if self.noise else layout.tuning.trust
        if not is_trusted and self.falls_short(generously_up(layout, state, asleep)):
            return LOST
        return self.try_moves(state, depth, Tried(asleep, 0, 0), is_trusted)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def falls_short(self, may_be_up: Cards) -> cython.bint:
        self.ever_up |= may_be_up if may_be_up != DECK else 0
        return may_be_up != DECK

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def try_moves(self, state: StatePtr, depth: cython.int, tried: Tried, owes_a_test: cython.bint) -> cython.int:
        """Searches each move in turn. None is played sooner, as on the way to a win most are never needed."""
        layout: LayoutPtr = cython.address(self.layout)
        moves: Moves = awake(moves_from(layout, state), tried.asleep)
        queue = cython.declare(MoveQueue)
        queue_moves(layout, state, moves, cython.address(queue))
        if self.noise:
            self.seed = add_noise(cython.address(queue), self.noise, self.seed)
        for index in range(queue.size if self.table.size > CACHED_ENTRIES else 0):
            key: Word = key_after(layout, state, queue.moves[index] & 127)
            prefetch(self.table.entries + home_slot(cython.address(self.table), key))
        first: cython.int = self.stack.size
        while queue.size:
            push_move(layout, state, next_step(cython.address(queue)), cython.address(self.stack))
            if self.stack.overflowed:
                return UNFINISHED
            while self.stack.size > first:
                outcome: cython.int = self.try_last(state, depth, cython.address(tried))
                if outcome in (WON, UNFINISHED):
                    return outcome
                self.stack.size -= 1
                self.trust = 0
            if owes_a_test and self.falls_short(generously_up(layout, state, tried.asleep)):
                break
            owes_a_test = False
        return LOST

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def try_last(self, state: StatePtr, depth: cython.int, tried: TriedPtr) -> cython.int:
        layout: LayoutPtr = cython.address(self.layout)
        child: StatePtr = self.stack.states + self.stack.size - 1
        if layout.pruning & MIRROR and is_mirror(layout, child, self.ever_up):
            return LOST
        unsettled: cython.int = self.trail.size
        self.path.states[depth] = child
        play_forced(layout, child)
        asleep: Sleepers = handed_down(layout, state, tried, child)
        outcome: cython.int = LOST if asleep.cards & child.found else self.visit(child, depth + 1, asleep)
        if outcome == LOST and not in_one_layer(layout, state, child):
            self.trail.size = unsettled
            if layout.pruning & SLEEP:
                put_to_sleep(layout, state, tried, child)
        return outcome

    @cython.ccall
    def winning_line(self) -> bytes:
        """The steps of the dive that has just reached the goal."""
        layout: LayoutPtr = cython.address(self.layout)
        state: State = self.start
        line = cython.declare(Steps)
        line.size = 0
        record_forced(layout, cython.address(state), cython.address(line))
        for depth in range(self.path.size):
            record_move(layout, cython.address(state), cython.address(line), self.path.states[depth])
        rest: Cards = secured(layout, cython.address(state)) & ~state.found
        record_all(layout, cython.address(state), cython.address(line), rest, UP)
        return steps_of(cython.address(line))

"""Finds plans. A *plan* is a line of known cards that ends by showing an unseen one.

Only plans are judged, never single moves: with every card known, a move that puts off a choice always looks best.
"""

import cython

if not cython.compiled:
    from ..native import *
    from ..search.bits import below, lower_in_suit
    from ..search.dead_ends import is_dead_end
    from ..search.layout import Problem
    from ..search.moves import forced_card, push_successors
    from ..search.state import to_column, to_foundation
    from ..search.stock import filled_places, find_reach, turn_to, turned_up
    from ..solution.line import record, record_all, steps_of

DRAW_ON = b"\xff"  # ends a plan that draws unseen cards
DRAW_STEP = cython.declare(cython.int, 255)
MOST_STATES = cython.declare(cython.int, 4096)
MOST_PLANS = cython.declare(cython.int, 1024)


@cython.cfunc
@cython.exceptval(check=False)
def draw_once(layout: LayoutPtr, state: StatePtr) -> cython.void:
    ahead: Places = turned_up(layout, filled_places(layout, state) & ~below(state.cursor))
    state.cursor = lowest(ahead) + 1 if ahead else state.cursor


@cython.cfunc
@cython.exceptval(check=False)
def follow_plan(layout: LayoutPtr, state: StatePtr, plan: bytes) -> cython.void:
    for step in plan:
        if step == DRAW_STEP:
            draw_once(layout, state)
            continue
        if bit(step & 63) & state.stock:
            turn_to(layout, state, step & 63)
        if step & UP:
            to_foundation(layout, state, step & 63)
        else:
            to_column(layout, state, step & 63)
    find_reach(layout, state)


@cython.final
@cython.cclass
class Planner:
    """Lists plans breadth first, so that those which commit least come first."""

    problem: Problem
    layout: LayoutPtr
    unseen: Cards
    unseen_places: Places
    ways: PlanNodePtr  # with the ends after them
    way_count: cython.int
    ends: PlanNodePtr
    end_count: cython.int
    moves: Stack
    latest = cython.declare(cython.short[1024])  # type: ignore[misc,valid-type]  # of each hash chain

    def __init__(self, problem: Problem, unseen: Cards) -> None:
        self.problem, self.layout, self.unseen = problem, cython.address(problem.layout), unseen
        for place in range(count(self.layout.ordered)):
            self.unseen_places |= bit(place) if bit(self.layout.stock_card[place]) & unseen else 0
        self.ways = cython.cast(PlanNodePtr, malloc((MOST_STATES + MOST_PLANS) * cython.sizeof(PlanNode)))
        self.ends = self.ways + MOST_STATES
        self.moves = Stack(cython.cast(StatePtr, malloc(MOST_PLANS * cython.sizeof(State))), 0, MOST_PLANS, False)
        if not self.ways or not self.moves.states:
            raise MemoryError

    def __dealloc__(self) -> None:
        free(self.ways)
        free(self.moves.states)

    def find(self, enough_states: cython.int) -> list[bytes]:
        self.explore(cython.address(self.problem.start), Breadth(enough_states, 0, MOST_STATES))
        return [self.plan_to(self.ends + index) for index in range(self.end_count)]

    @cython.cfunc
    @cython.exceptval(check=False)
    def explore(self, start: StatePtr, breadth: Breadth) -> cython.void:
        """Fills `ends` with plans. If the first is hard to find it goes on, as a longer one is then often better."""
        self.way_count = self.end_count = 0
        memset(self.latest, -1, cython.sizeof(self.latest))
        self.arrive(start, -1, 0, 0)
        enough: cython.int = breadth.enough
        for index in range(breadth.most):
            if index == self.way_count or (self.end_count and index >= enough):
                break
            if not self.end_count:
                enough += breadth.patience
                if self.layout.lids and is_dead_end(self.layout, cython.address(self.ways[index].state)):
                    continue
            self.expand(index)

    @cython.cfunc
    @cython.exceptval(check=False)
    def best_score(self) -> cython.int:
        """The most cards on the foundations in any state that was explored."""
        most: cython.int = 0
        for index in range(self.way_count):
            most = max(most, count(self.ways[index].state.found))
        return most

    @cython.cfunc
    @cython.exceptval(check=False)
    def shows_a_card(self, state: StatePtr) -> cython.bint:
        return (state.anchored | state.loose) & self.unseen != 0

    @cython.cfunc
    @cython.exceptval(check=False)
    def expand(self, index: cython.int) -> cython.void:
        """Adds a state's successors, but no plan whose last move could come sooner: to see first is no worse."""
        way: PlanNodePtr = self.ways + index
        self.moves.size = 0
        push_successors(self.layout, cython.address(way.state), cython.address(self.moves))
        placed: Cards = 0
        lifted: Cards = 0
        for number in range(self.moves.size):
            move: StatePtr = self.moves.states + number
            if self.shows_a_card(move):
                placed |= 0 if move.step & UP else bit(move.step)
                lifted |= bit(move.step & 63) & self.layout.returnable if move.step & UP else 0
        for number in range(self.moves.size):
            move = self.moves.states + number
            if not (self.shows_a_card(move) and bit(move.step & 63) & (way.lifted if move.step & UP else way.placed)):
                self.arrive(move, index, placed, lifted)

    @cython.cfunc
    @cython.exceptval(check=False)
    def arrive(self, move: StatePtr, parent: cython.int, placed: Cards, lifted: Cards) -> cython.void:
        way: PlanNode = PlanNode(move[0], parent, -1, placed, lifted)
        state: StatePtr = cython.address(way.state)
        while not self.shows_a_card(state) and forced_card(self.layout, state) >= 0:
            to_foundation(self.layout, state, forced_card(self.layout, state))
        if self.shows_a_card(state):
            self.end_count += self.end_count < MOST_PLANS and self.keep(way, MOST_STATES + self.end_count)
            return
        ahead: Places = self.unseen_places & ~below(state.cursor)
        if self.unseen_places:
            find_reach(self.layout, state)
            state.reach &= below(lowest(ahead)) & ~self.unseen_places if ahead else ~self.unseen_places
            state.later &= 0 if ahead else ~self.unseen_places
        if self.way_count < MOST_STATES and self.keep(way, self.way_count):
            if ahead and self.end_count < MOST_PLANS:
                way.parent, state.step = self.way_count, DRAW_STEP
                draw_once(self.layout, state)
                self.ends[self.end_count] = way
                self.end_count += 1
            self.way_count += 1

    @cython.cfunc
    @cython.exceptval(check=False)
    def keep(self, way: PlanNode, index: cython.int) -> cython.bint:
        """Stores a state at the index, unless another has the same cards and at least its choice of the stock."""
        slot: cython.int = way.state.key * GOLDEN >> 54
        other: cython.int = self.latest[slot]
        while other >= 0:
            known: StatePtr = cython.address(self.ways[other].state)
            if known.key == way.state.key and known.redeals == way.state.redeals and not way.state.reach & ~known.reach:
                return False
            other = self.ways[other].chain
        way.chain, self.latest[slot] = self.latest[slot], index
        self.ways[index] = way
        return True

    @cython.cfunc
    def plan_to(self, end: PlanNodePtr) -> bytes:
        state: State = self.problem.start
        line = cython.declare(Steps)
        line.size = 0
        draws_on: cython.bint = end.state.step == DRAW_STEP
        self.retrace(self.ways + end.parent if draws_on else end, cython.address(state), cython.address(line))
        return steps_of(cython.address(line)) + (DRAW_ON if draws_on else b"")

    @cython.cfunc
    @cython.exceptval(check=False)
    def retrace(self, way: PlanNodePtr, state: StatePtr, line: StepsPtr) -> cython.void:
        if way.parent >= 0:
            self.retrace(self.ways + way.parent, state, line)
            record_all(self.layout, state, line, way.state.lowered, 0)
            if way.state.step & UP:
                record_all(self.layout, state, line, lower_in_suit(way.state.step & 63) & ~state.found, UP)
            record(self.layout, state, line, way.state.step)
        while not self.shows_a_card(state) and forced_card(self.layout, state) >= 0:
            record(self.layout, state, line, forced_card(self.layout, state) | UP)


def reach_after(problem: Problem, plan: bytes) -> int:
    """The places of the stock cards that the draws show next, and above those a bit for each redeal that is left."""
    state: State = problem.start
    follow_plan(cython.address(problem.layout), cython.address(state), plan)
    return state.reach | (bit(state.redeals) - 1) << 24

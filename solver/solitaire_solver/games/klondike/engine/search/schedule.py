"""How the effort on one position is shared between the real game and a ladder of easier ones."""

import cython

from solitaire_solver.support.limits import Stop

if not cython.compiled:
    from ..native import *
    from .dfs import LOST, TABLE_FULL, UNFINISHED, WON, Search
    from .layout import Problem, ordered_cards
    from .order import prefer_order_of
    from .pruning import LADDER
    from .stopping import must_stop
    from .table import discard, table_bytes
    from .tuning import dive_length

OUTCOMES = {LOST: "lost", WON: "won", UNFINISHED: "unfinished", TABLE_FULL: "table full"}


@cython.final
@cython.cclass
class Schedule:
    """A search for a line that puts `goal` cards on the foundations. It can go on from where it stopped.

    LADDER: on rung m only the first m stock cards keep their order, and the rest are in hand. Any real line can be
    played there: the same draws show the same cards among the first m, and whenever the real waste is played back
    down to them it shows their last, which the rung always has in reach. So a loss on a rung is a real loss, and
    often far cheaper to prove. A win on a rung proves nothing, but lends its order of moves to the next rung and to
    the real game.
    """

    problem: Problem
    real: Search
    easier: Search | None
    rung: cython.int
    top_rung: cython.int
    nodes = cython.declare(Word, visibility="readonly")

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        ordered: cython.int = ordered_cards(cython.address(problem.layout))
        self.top_rung = ordered - 1 if problem.layout.pruning & LADDER else -1
        self.real, self.rung = Search(problem, ordered), problem.layout.tuning.first_rung

    @cython.ccall
    def deal(self, cards: bytes) -> cython.void:
        """Restarts the search on another fresh deal. Its problem must have been a fresh deal too."""
        problem: Problem = self.problem
        problem.deal_again(cards)
        self.free_tables()
        layout: LayoutPtr = cython.address(problem.layout)
        self.real.begin_again(layout, cython.address(problem.start), ordered_cards(layout))
        self.real.seed, self.rung, self.nodes = problem.layout.tuning.seed, problem.layout.tuning.first_rung, 0

    @cython.ccall
    def free_tables(self) -> cython.void:
        self.easier = None
        discard(cython.address(self.real.table))

    def aim_at(self, goal: cython.int) -> None:
        """Raises the goal. A state that falls short of one goal falls short of a higher, so the real table is kept."""
        if self.real.nodes and goal < self.real.layout.goal:
            raise ValueError("the table holds losses for a higher goal")
        self.real.layout.goal = goal
        self.easier, self.rung = None, self.real.layout.tuning.first_rung

    @cython.ccall
    def run(self, most_nodes: Word, stop: Stop, most_bytes: Word) -> str:
        """Searches until a verdict, a limit or a stop, and names the outcome.

        Raises MemoryError if the system refuses what the real game needs. It can still be run on.
        """
        outcome: cython.int = UNFINISHED
        while outcome == UNFINISHED and self.nodes < most_nodes and not must_stop(stop):
            tuning: TuningPtr = cython.address(self.real.layout.tuning)
            due: Word = tuning.ladder_share * (self.real.nodes - min(self.real.nodes, tuning.head_start))
            try:
                if self.rung <= self.top_rung and self.nodes - self.real.nodes < due:
                    outcome = self.climb(most_bytes, stop)
                else:
                    outcome = self.take_turn(self.real, self.easier, most_bytes, stop)
            except MemoryError:
                if self.rung > self.top_rung:
                    raise
                self.easier, self.rung = None, self.top_rung + 1
            if outcome == TABLE_FULL and self.easier is not None:  # the real game gets the ladder's memory
                self.easier, self.rung, outcome = None, self.top_rung + 1, UNFINISHED
        return OUTCOMES[outcome]

    def bytes_used(self) -> int:
        easier: Word = 0 if self.easier is None else table_bytes(cython.address(self.easier.table))
        return easier + table_bytes(cython.address(self.real.table))

    def winning_line(self) -> bytes:
        return self.real.winning_line()

    def winning_score(self) -> int:
        return self.real.score

    @cython.cfunc
    def climb(self, most_bytes: Word, stop: Stop) -> cython.int:
        if self.easier is None:
            self.easier = Search(self.problem, self.rung)
            self.easier.layout.goal, self.easier.layout.lateness = self.real.layout.goal, self.real.layout.lateness
        outcome: cython.int = self.take_turn(self.easier, self.real, most_bytes, stop)
        if outcome == WON:
            prefer_order_of(cython.address(self.real.layout), self.easier.winning_line())
        if outcome in (WON, TABLE_FULL):
            self.rung += self.real.layout.tuning.rung_step if outcome == WON else self.top_rung + 1
            self.easier = None
        return LOST if outcome == LOST else UNFINISHED

    @cython.cfunc
    def take_turn(self, search: Search, other: Search | None, most_bytes: Word, stop: Stop) -> cython.int:
        if other is not None:
            most_bytes -= min(most_bytes, table_bytes(cython.address(other.table)))
        before: Word = search.nodes
        outcome: cython.int = search.dive(dive_length(cython.address(search.layout), before), most_bytes, stop)
        self.nodes += search.nodes - before
        return outcome

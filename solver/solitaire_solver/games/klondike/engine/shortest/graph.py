"""The states reached so far, each by its shortest known line, and those that wait to be expanded.

CATCH_UP: a node is dropped if another with its key is shorter by all that it could take to catch up: the draws to the
same place in the stock, with as many redeals left, and a hop for each seat that the first is free of. Any steps from
the first can be taken from the other, and a seat costs one hop at most, after which the two are alike in it.
"""

import cython

from solitaire_solver.support.limits import Stop

if not cython.compiled:
    from ..native import *
    from ..search.bits import below
    from ..search.growing import enlarged
    from ..search.layout import Problem
    from ..search.pruning import CATCH_UP
    from ..search.state import count_spaces
    from ..search.stock import cards_at, draws_to, filled_places, find_reach
    from ..search.stopping import must_stop
    from ..solution.length import advance, starting_progress
    from ..solution.line import insert_step, steps_of
    from .bound import top_of
    from .steps import safe_step

FIRST_HELD = cython.declare(Word, 1 << 18)  # nodes. Their pages are given only as they are touched.


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def details(layout: LayoutPtr, progress: ProgressPtr) -> Word:
    """What the key leaves out: the seats, with the end of the waste and the redeals in bits that they do not use."""
    state: StatePtr = cython.address(progress.state)
    waste_end: Word = highest((filled_places(layout, state) & below(state.cursor)) << 1 | 1)
    redeals: Word = state.redeals
    return (
        progress.seats | (waste_end & 15) << 12 | (waste_end >> 4) << 28 | (redeals & 15) << 44 | (redeals >> 4) << 60
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def waste_end_of(node: NodePtr) -> cython.int:
    return (node.details >> 12 & 15) | (node.details >> 28 & 1) << 4


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def redeals_of(node: NodePtr) -> cython.int:
    return (node.details >> 44 & 15) | (node.details >> 60 & 1) << 4


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def catches_up(layout: LayoutPtr, node: NodePtr, other: NodePtr) -> cython.bint:
    if not layout.pruning & CATCH_UP and node.details != other.details:
        return False
    spare: cython.int = other.length - node.length - count(node.details & ~other.details & DECK & ~KINGS)
    if spare < 0 or not (node.details ^ other.details) & ~(DECK & ~KINGS):
        return spare >= 0
    filled: Places = node.key & layout.ordered
    drawn, depth = count(filled & below(waste_end_of(node))), count(filled & below(waste_end_of(other)))
    draws: cython.int = draws_to(layout, count(filled), drawn, depth)
    if draws >= 0:
        return draws <= spare and redeals_of(node) >= redeals_of(other)
    draws = draws_to(layout, count(filled), 0, depth)
    may_redeal: cython.bint = not layout.limited or redeals_of(node) > redeals_of(other)
    return may_redeal and 0 <= draws <= spare - layout.draws_for[count(filled) - drawn]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def unpack(layout: LayoutPtr, state: StatePtr, key: Word) -> cython.void:
    """Fill in a state that has only its cursor and its redeals."""
    state.key, state.found, state.anchored = key, 0, 0
    state.stock = cards_at(layout, filled_places(layout, state))
    for suit in range(4):
        state.found |= (bit(key >> FOUNDATION_SHIFT + 4 * suit & 15) - 1) << 16 * suit
    state.loose = DECK ^ state.found ^ state.stock
    for column in range(7):
        height: cython.int = key >> HEIGHT_SHIFT + 3 * column & 7
        state.anchored |= top_of(layout, column, height)
        state.loose ^= layout.dealt[column][height]
    count_spaces(layout, state)
    find_reach(layout, state)


@cython.final
@cython.cclass
class Graph:
    """The nodes, their hash chains and their queues.

    Node 0 stands for none. The memory moves as it grows, so no pointer into it may be kept.
    """

    layout: LayoutPtr
    start: Progress
    nodes: NodePtr
    bottoms: WordPtr  # beside each node, where any card may fill a space
    node_bytes: Word
    size: Word
    capacity: Word  # the nodes that the memory limit allows
    nodes_held: Word  # the nodes for which memory has been taken
    bottoms_held: Word
    chains: cython.p_uint
    chains_held: Word
    chain_bits: cython.int
    most_chain_bits: cython.int
    queue: Queue
    stop: Stop

    def __init__(self, problem: Problem, most_bytes: Word, stop: Stop) -> None:
        self.stop = stop
        self.layout, self.start = cython.address(problem.layout), starting_progress(problem)
        # There are at most two chains for each node; and see `Expander`.
        self.node_bytes = cython.sizeof(Node) + 8 + 2 + 12 * self.layout.any_space
        self.capacity = min(most_bytes // self.node_bytes, bit(28))
        self.most_chain_bits = highest(2 * self.capacity)
        first: Word = min(self.capacity, FIRST_HELD)
        if not self.hold_nodes(first) or not self.hold_chains(2 * first):
            raise MemoryError
        self.clear()

    def __dealloc__(self) -> None:
        release(self.nodes, self.nodes_held * cython.sizeof(Node))
        release(self.chains, self.chains_held * 4)
        release(self.bottoms, self.bottoms_held * 8)

    @cython.cfunc
    def hold_nodes(self, wanted: Word) -> cython.bint:
        """Gets the memory for so many nodes. False if the system refuses."""
        if self.layout.any_space and wanted > self.bottoms_held:
            block: Block = enlarged(self.bottoms, self.bottoms_held * 8, wanted * 8)
            if not block:
                return False
            self.bottoms, self.bottoms_held = cython.cast(WordPtr, block), wanted
        block = enlarged(self.nodes, self.nodes_held * cython.sizeof(Node), wanted * cython.sizeof(Node))
        if not block:
            return False
        self.nodes, self.nodes_held = cython.cast(NodePtr, block), wanted
        return True

    @cython.cfunc
    def hold_chains(self, wanted: Word) -> cython.bint:
        if wanted > self.chains_held:
            block: Block = enlarged(self.chains, self.chains_held * 4, wanted * 4)
            if not block:
                return False
            self.chains, self.chains_held = cython.cast(cython.p_uint, block), wanted
        return True

    @cython.cfunc
    def make_room(self, more: Word) -> None:
        """Grows the graph for `more` nodes, as far as its limit allows. Raises MemoryError if the system refuses."""
        needed: Word = min(self.size + more, self.capacity)
        if needed <= self.nodes_held:
            return
        wanted: Word = min(bit(highest(needed) + 1), self.capacity)
        if COPIES_TO_GROW and 4 * wanted > self.capacity:  # no later copy would fit beside its original
            wanted = self.capacity
        while not self.hold_nodes(wanted):
            if wanted == needed:
                raise MemoryError
            wanted = max(needed, (self.nodes_held + wanted) // 2)

    @cython.cfunc
    def bytes_used(self) -> Word:
        return self.size * self.node_bytes

    @cython.cfunc
    def clear(self) -> None:
        self.size = 1
        self.rehash(min(11, highest(self.capacity)))
        memset(cython.address(self.queue), 0, cython.sizeof(Queue))

    @cython.cfunc
    def rehash(self, chain_bits: cython.int) -> cython.bint:
        """Rebuilds the hash chains. If that is stopped, the graph is of no use until it is cleared."""
        self.chain_bits = chain_bits
        part: cython.int = min(chain_bits, 20)
        for index in range(bit(chain_bits - part)):
            if index and must_stop(self.stop):
                return False
            memset(self.chains + (index << part), 0, bit(part) * 4)
        for index in range(1, self.size):
            if index & 0xFFFF == 0 and must_stop(self.stop):
                return False
            chain: cython.p_uint = self.chain_of(self.nodes[index].key, self.bottoms_at(index))
            if not self.nodes[index].outdone:
                self.nodes[index].chain, chain[0] = chain[0], index
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def bottoms_at(self, index: cython.uint) -> Cards:
        return self.bottoms[index] if self.bottoms else 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def chain_of(self, key: Word, bottoms: Cards) -> cython.p_uint:
        mixed: Word = key + bottoms * GOLDEN
        return self.chains + ((mixed ^ mixed >> 31) * GOLDEN >> (64 - self.chain_bits))

    @cython.cfunc
    def room(self) -> Word:
        """How many more nodes fit; 0 once the work has been stopped."""
        if self.size > bit(self.chain_bits):
            chain_bits: cython.int = min(self.chain_bits + 2, self.most_chain_bits)
            while not self.hold_chains(bit(chain_bits)):  # longer chains only cost time
                chain_bits = self.most_chain_bits = chain_bits - 1
            if chain_bits > self.chain_bits and not self.rehash(chain_bits):
                return 0
        return self.capacity - self.size

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def fetch(self, children: ChildPtr, size: cython.int) -> cython.void:
        """Prefetches the nodes that these children will be compared with."""
        for index in range(size):
            prefetch(self.chain_of(children[index].node.key, children[index].bottoms))
        for index in range(size):
            prefetch(self.nodes + self.chain_of(children[index].node.key, children[index].bottoms)[0])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_outdone(self, child: ChildPtr) -> cython.bint:
        index: cython.uint = self.chain_of(child.node.key, child.bottoms)[0]
        while index:
            if self.is_alike(index, child) and catches_up(self.layout, self.nodes + index, cython.address(child.node)):
                return True
            index = self.nodes[index].chain
        return False

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def is_alike(self, index: cython.uint, child: ChildPtr) -> cython.bint:
        return self.nodes[index].key == child.node.key and self.bottoms_at(index) == child.bottoms

    @cython.cfunc
    @cython.exceptval(check=False)
    def add(self, child: ChildPtr) -> cython.uint:
        """Adds the child and gives its index, or 0 if it is outdone. Nodes that it outdoes leave their chain."""
        link: cython.p_uint = self.chain_of(child.node.key, child.bottoms)
        head: cython.p_uint = link
        while link[0]:
            node: NodePtr = self.nodes + link[0]
            if self.is_alike(link[0], child):
                if catches_up(self.layout, node, cython.address(child.node)):
                    return 0
                if catches_up(self.layout, cython.address(child.node), node):
                    node.outdone, link[0] = True, node.chain
                    continue
            link = cython.address(node.chain)
        self.nodes[self.size] = child.node
        self.nodes[self.size].chain, head[0] = head[0], self.size
        if self.bottoms:
            self.bottoms[self.size] = child.bottoms
        self.size += 1
        return head[0]

    @cython.cfunc
    @cython.exceptval(check=False)
    def enqueue(self, index: cython.uint, priority: cython.int) -> cython.void:
        self.nodes[index].queued, self.queue.first[priority] = self.queue.first[priority], index

    @cython.cfunc
    @cython.exceptval(check=False)
    def dequeue(self, priority: cython.int) -> cython.uint:
        index: cython.uint = self.queue.first[priority]
        while index and self.nodes[index].outdone:
            index = self.nodes[index].queued
        self.queue.first[priority] = self.nodes[index].queued
        return index

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def progress_at(self, index: cython.uint) -> Progress:
        node: NodePtr = self.nodes + index
        progress: Progress = self.start
        state: StatePtr = cython.address(progress.state)
        progress.seats, progress.length = node.details & DECK & ~KINGS, node.length
        state.cursor, state.redeals = waste_end_of(node), redeals_of(node)
        progress.bottoms = self.bottoms_at(index)
        unpack(self.layout, state, node.key)
        return progress

    @cython.cfunc
    def line_to(self, index: cython.uint) -> bytes:
        """The steps to a node, with the safe ones put back."""
        chosen: list[int] = []
        while self.nodes[index].parent:
            chosen.append(self.nodes[index].step)
            index = self.nodes[index].parent
        progress: Progress = self.start
        line = cython.declare(Steps)
        line.size = 0
        while True:
            step: cython.int = safe_step(self.layout, cython.address(progress.state))
            if step < 0 and not chosen:
                return steps_of(cython.address(line))
            step = chosen.pop() if step < 0 else step
            advance(self.layout, cython.address(progress), step)
            insert_step(cython.address(line), line.size, step)

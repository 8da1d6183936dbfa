"""Among the short lines of legal moves from each guess, finds those that best explain the next sighting."""

import heapq
from collections.abc import Collection, Iterable, Sequence
from itertools import count, product
from typing import NamedTuple

from ...games.cards import Card
from ...games.klondike.position import COLUMNS, STOCK_SIZE
from .board import RESTART, STOCK, UNDO, WASTE, Board, Line, Step
from .fitting import WRONG, Fit, Fitter
from .guesses import Guess, tied
from .weighing import Weigher, piles_of

BEAM = 13.0  # a guess that costs so much more than the best is given up
TIE = 2.2  # and one that costs less than so much more fits as well

_EXPECTED = 0.01  # the cost of a step that the player was advised to take
_ODD_MOVE = 6.6  # a cost that a move has only if it seems to break the rules, or is of a rare kind
_ASKEW = 3.0  # for cards that may only be held over a column
_IN_FLIGHT = 2.0  # by which no move at all is then likelier
_LEADERS, _SHARED_LINES = 4, 3
_SHARED = 7.0  # a line that costs less than so much more than the best is tried on every guess
# For how many nodes the search goes on without doing better: if the sighting is not yet explained, and if it is.
_PATIENCE, _PATIENCE_FOR_A_SCREENSHOT = (40, 6), (150, 20)
_MOST_UNDONE = 15


class Root(NamedTuple):
    number: int
    guess: Guess
    fitter: Fitter
    weigher: Weigher
    fits: list[Fit]


class Node(NamedTuple):
    total: float
    serial: int
    root: Root
    line: Line
    guess: Guess
    fits: list[Fit]

    def learned(self) -> Guess:
        return self.root.weigher.learned(self.guess._replace(cost=self.total), self.line, self.fits)


class Search:
    def __init__(self, weigher: Weigher, ghosts: Collection[int]) -> None:
        self.sighting, self.ghosts, self.weigher = weigher.sighting, ghosts, weigher
        self.patience = _PATIENCE_FOR_A_SCREENSHOT if self.weigher.is_screenshot else _PATIENCE
        self.fitters: dict[frozenset[Card | None], Fitter] = {}
        self.nodes: dict[tuple[int, Board], Node] = {}
        self.waiting: list[Node] = []
        self.serials = count()
        self.best: Node | None = None

    def explanations(self, guesses: Sequence[Guess], expected: Line, may_be_flying: bool) -> list[Node]:
        """Best first. Guesses mostly differ only in what has not shown, so the leaders' lines are tried on the rest."""
        roots = [self._root(number, guess) for number, guess in enumerate(guesses[:_LEADERS])]
        for node in roots:
            self._follow(node, expected, is_expected=True)
        self._run()
        likely = (node.line for node in self._within_the_beam() if node.total < self._best.total + _SHARED)
        lines = list(dict.fromkeys(filter(None, likely)))[:_SHARED_LINES]
        roots += (self._root(number, guess) for number, guess in enumerate(guesses[_LEADERS:], _LEADERS))
        for node, line in product(roots, lines):
            self._follow(node, line)
        self._run(share=1 / 3)
        if may_be_flying:
            self._allow_for_flight()
        return self._within_the_beam()

    def unmoved(self, guesses: Sequence[Guess]) -> list[Node]:
        """Best first, for guesses that were made from this very sighting."""
        for number, guess in enumerate(guesses):
            self._root(number, guess)
        return self._within_the_beam()

    def _allow_for_flight(self) -> None:
        """A move that explains a frame only badly may be no move: a card may be flying past, or a pop-up hiding one."""
        best = self._best
        touched = {pile for step in best.line for pile in step[:2] if 0 <= pile < COLUMNS}
        is_odd = len(best.line) == 1 and touched and best.guess.cost > best.root.guess.cost + _ODD_MOVE
        if (is_odd or touched.intersection(self._wrong_parts(best))) and self.weigher.is_continuous:
            for key, node in self.nodes.items():
                if not node.line:
                    total = best.total - _IN_FLIGHT + max(0, node.guess.cost - best.root.guess.cost)
                    self.nodes[key] = node._replace(total=min(total, node.total))
            self.best = min(self.nodes.values())

    def _within_the_beam(self) -> list[Node]:
        return sorted(node for node in self.nodes.values() if node.total < self._best.total + BEAM)

    @property
    def _best(self) -> Node:
        assert self.best
        return self.best

    def _root(self, number: int, guess: Guess) -> Node:
        taken = frozenset([belief.card for belief in guess.beliefs])
        fitter = self.fitters.get(taken) or self.fitters.setdefault(taken, Fitter(self.sighting, taken, self.ghosts))
        root = Root(number, guess, fitter, self.weigher, fitter.fits(guess))
        return self._added(root, (), guess, root.fits)

    def _added(self, root: Root, line: Line, guess: Guess, fits: list[Fit]) -> Node:
        total = guess.cost + self.weigher.cost_of(guess.board, fits, root.guess.board, root.fits)
        node = Node(total, next(self.serials), root, line, guess, fits)
        if rival := self.nodes.get(key := (root.number, guess.board)):
            node, rival = sorted([node, rival])
            if rival.line != node.line and rival.total < node.total + TIE:
                node = node._replace(guess=tied(node.guess, rival.guess))
            if node.serial < rival.serial:
                self.nodes[key] = node
                return node
        self.nodes[key] = node
        heapq.heappush(self.waiting, node)
        if not self.best or total < self.best.total:
            self.best = node
        return node

    def _child(self, node: Node, step: Step, is_expected: bool = False) -> Node | None:
        last, before = next(reversed(node.line), None), node.guess
        if not (guess := before.after(step, last, self.sighting.seconds)):
            return None
        haste = self.weigher.haste(before, node.line, step)
        haste += _ASKEW * self.weigher.lands_askew(guess, (step,))
        guess = guess._replace(cost=before.cost + _EXPECTED if is_expected else guess.cost + haste)
        if guess.cost > self._best.total + BEAM:
            return None
        if (known := self.nodes.get((node.root.number, guess.board))) and known.line == (*node.line, step):
            return known
        fits = node.root.fitter.fits(guess, (before.board, node.fits))
        return self._added(node.root, (*node.line, step), guess, fits)

    def _follow(self, node: Node | None, line: Iterable[Step], is_expected: bool = False) -> None:
        for step in line:
            node = node and self._child(node, step, is_expected)

    def _run(self, share: float = 1) -> None:
        idle = 0
        while self.waiting and self.waiting[0].total < self._best.total + 2 * BEAM:
            best, is_explained = self._best, not self._wrong_parts(self._best)
            if idle >= share * self.patience[is_explained]:
                return
            node = heapq.heappop(self.waiting)
            is_hopeful = node.guess.cost < best.total + (TIE if is_explained else BEAM / 2)
            if (is_hopeful or not node.line) and self._expand(node):
                idle = idle + 1 if self.best is best else 0

    def _wrong_parts(self, node: Node) -> list[int]:
        return self.weigher.wrong_parts(node.fits, node.root.fits)

    def _expand(self, node: Node) -> bool:
        is_drawn_on = not node.line and WASTE in self.weigher.redrawn
        if not (wrong := piles_of(self._wrong_parts(node))) and not is_drawn_on:
            return False
        suspect = self.weigher.redrawn | piles_of(part for part, fit in enumerate(node.fits) if fit.misfit > WRONG)
        for step in node.guess.card_steps(wrong, suspect):
            self._child(node, step)
        last = next(reversed(node.line), None)
        if not (last and STOCK in last[:2]) and (suspect & {WASTE, STOCK} or not last):
            self._turn(node, STOCK_SIZE + 1 if suspect & {WASTE, STOCK} else 2)
        if not node.line:
            self._child(node, RESTART)
            self._follow(node, [UNDO] * _MOST_UNDONE)
        return True

    def _turn(self, node: Node | None, most: int) -> None:
        """Up to once round the stock, as no draw but the last need come any nearer to the sighting."""
        for _ in range(most):
            if not (node and (step := node.guess.board.turn())):
                return
            node = self._child(node, step)

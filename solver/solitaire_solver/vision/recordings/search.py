"""Among the short lines of legal moves from each guess, finds those that best explain the next sighting."""

import heapq
import math
from collections.abc import Collection, Iterable, Sequence
from itertools import count, product
from typing import NamedTuple

from ...games.cards import Card
from ...games.klondike.position import COLUMNS, STOCK_SIZE
from .beliefs import after_seeing
from .board import DRAW, FOUNDATIONS, RESTART, STOCK, UNDO, WASTE, Board, Step
from .fitting import WRONG, Fit, Fitter
from .guesses import Guess
from .sightings import Sighting

BEAM = 13.0  # a guess that costs so much more than the best is given up
TIE = 2.2  # and one that costs less than so much more fits as well

SECONDS_A_MOVE = 0.3
_HURRIED = 3.0  # more, for each move for which there was no time
_UNSEEN_DRAW = 1.5  # more, for new cards that were drawn and covered between two frames
_UNCHANGED = 2.0  # for a screenshot that was taken though no move was made
_EXPECTED = 0.01  # a step that the player was advised to take
_REDRAWN = 4.0  # a waste whose pixels have changed, though no card has
_IN_FLIGHT, _ODD_MOVE = 2.0, 6.6
STALE = 3  # the age at which a pile's reading has been counted often enough
_LEADERS, _SHARED_LINES = 4, 3
# For how many nodes the search goes on without doing better: if the sighting is not yet explained, and if it is.
_PATIENCE, _PATIENCE_FOR_A_SCREENSHOT = (40, 6), (150, 20)
_MOST_UNDONE, _MOST_STRAINS = 15, 5

Line = tuple[Step, ...]


class Root(NamedTuple):
    number: int
    guess: Guess
    fitter: Fitter
    fits: list[Fit]


class Node(NamedTuple):
    total: float
    serial: int
    root: Root
    line: Line
    guess: Guess
    fits: list[Fit]

    @property
    def misfit(self) -> float:
        return sum(fit.misfit for fit in self.fits)


class Search:
    def __init__(self, sighting: Sighting, ages: list[int], ghosts: Collection[int]) -> None:
        """A part's age is the number of sightings before this one that had the same pixels there."""
        self.sighting, self.ages, self.ghosts = sighting, ages, ghosts
        self.patience = _PATIENCE if math.isfinite(sighting.unwatched) else _PATIENCE_FOR_A_SCREENSHOT
        self.redrawn = _piles_of(part for part, age in enumerate(ages) if not age)
        self.is_waste_redrawn = sighting.is_at_rest and not ages[WASTE] and any(ages[:COLUMNS])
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
        lines = list(dict.fromkeys(node.line for node in self._within_the_beam() if node.line))[:_SHARED_LINES]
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
        if (is_odd or touched.intersection(self._wrong_parts(best))) and self.sighting.unwatched < SECONDS_A_MOVE:
            for key, node in self.nodes.items():
                if not node.line:
                    total = best.total - _IN_FLIGHT + max(0, node.guess.cost - best.root.guess.cost)
                    self.nodes[key] = node._replace(total=min(total, node.total))
            self.best = min(self.nodes.values())

    def learned(self, node: Node) -> Guess:
        """The node's guess, with what the sighting shows of its cards."""
        beliefs, piles = list(node.guess.beliefs), node.guess.board.piles
        for age, fit in zip(self.ages, node.fits, strict=True):
            # A reading that has stayed is of a card at rest.
            weight = 2 if age else 1 if self.sighting.is_steady else 0.7
            for pile, depth, face in fit.matches:
                if age < STALE or not beliefs[piles[pile][-depth]].is_seen:
                    card = piles[pile][-depth]
                    beliefs[card] = after_seeing(beliefs[card], face, depth == 1, weight)
        strained = node.guess.strained + (self.sighting.seconds,) * self._is_strained(node)
        return node.guess._replace(cost=node.total, beliefs=tuple(beliefs), strained=strained[:_MOST_STRAINS])

    def _is_strained(self, node: Node) -> bool:
        """Whether frames come close together, and yet a pile stays wrong, or changes where no pixel has."""
        if self.sighting.unwatched >= SECONDS_A_MOVE:
            return False
        touched = {pile for step in node.line for pile in step[:2] if 0 <= pile <= WASTE}
        stays_wrong = (
            age == STALE - 1 and fit.misfit > 2 * WRONG for age, fit in zip(self.ages, node.fits, strict=True)
        )
        return any(self.ages[pile] >= STALE - 1 for pile in touched) or any(stays_wrong)

    def _within_the_beam(self) -> list[Node]:
        return sorted(node for node in self.nodes.values() if node.total < self._best.total + BEAM)

    @property
    def _best(self) -> Node:
        assert self.best
        return self.best

    def _root(self, number: int, guess: Guess) -> Node:
        taken = frozenset([belief.card for belief in guess.beliefs])
        fitter = self.fitters.get(taken) or self.fitters.setdefault(taken, Fitter(self.sighting, taken, self.ghosts))
        root = Root(number, guess, fitter, fitter.fits(guess.board, guess.beliefs))
        return self._added(root, (), guess, root.fits)

    def _added(self, root: Root, line: Line, guess: Guess, fits: list[Fit]) -> Node:
        total = guess.cost + self._cost_of(fits, root, guess.board)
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

    def _cost_of(self, fits: list[Fit], root: Root, board: Board) -> float:
        costs = []
        for part, (age, fit, before) in enumerate(zip(self.ages, fits, root.fits, strict=True)):
            # A card that is missing or astray counts again if it stays so. One that only looks odd counts once.
            is_stale = age >= STALE or (age and part >= WASTE and before.matches)
            costs.append(max(0, fit.cost - before.cost) if is_stale else fit.cost)
        waste = board.piles[WASTE]
        costs[WASTE] += _REDRAWN * bool(
            waste and self.is_waste_redrawn and fits[WASTE].matches and waste == root.guess.board.piles[WASTE]
        )
        return sum(costs) + _UNCHANGED * (board is root.guess.board and math.isinf(self.sighting.unwatched))

    def _child(self, node: Node, step: Step, is_expected: bool = False) -> Node | None:
        last, before = next(reversed(node.line), None), node.guess
        if not (guess := before.after(step, last, self.sighting.seconds)):
            return None
        guess = guess._replace(cost=before.cost + _EXPECTED if is_expected else guess.cost + self._haste(node, step))
        if guess.cost > self._best.total + BEAM:
            return None
        if (known := self.nodes.get((node.root.number, guess.board))) and known.line == (*node.line, step):
            return known
        fits = node.root.fitter.fits(guess.board, guess.beliefs, (before.board, node.fits))
        return self._added(node.root, (*node.line, step), guess, fits)

    def _haste(self, node: Node, step: Step) -> float:
        """What a step costs for following the node's line with no frame between."""
        board, unwatched = node.guess.board, self.sighting.unwatched
        is_finishing = step.target in FOUNDATIONS and not any(board.hidden)
        late = 0 if is_finishing else min(1, max(0, 1.5 * (len(node.line) - unwatched / SECONDS_A_MOVE)))
        covers = (
            STOCK in step[:2] and node.line[-1:] == (DRAW,) and not node.guess.beliefs[board.piles[WASTE][-1]].is_seen
        )
        return _HURRIED * late * (1 + covers) + covers * _UNSEEN_DRAW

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
        """Not those that have long been read so, unless this line has made them worse."""
        parts = enumerate(zip(self.ages, node.fits, node.root.fits, strict=True))
        return [part for part, (age, fit, old) in parts if fit.misfit - old.misfit * (age >= STALE) > WRONG]

    def _expand(self, node: Node) -> bool:
        is_drawn_on = not node.line and WASTE in self.redrawn
        if not (wrong := _piles_of(self._wrong_parts(node))) and not is_drawn_on:
            return False
        suspect = self.redrawn | _piles_of(part for part, fit in enumerate(node.fits) if fit.misfit > WRONG)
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


def _piles_of(parts: Iterable[int]) -> set[int]:
    """Any foundation of the picture may be any suit's."""
    piles = set(parts)
    return piles | set(FOUNDATIONS) if max(piles, default=0) > STOCK else piles


def tied(guess: Guess, other: Guess) -> Guess:
    """The guess, marked as unordered where the moves of another that leads to the same board differ from its own."""
    mine, others = ([it.step for it in one.history.from_the_start()[1:]] for one in (guess, other))
    while mine and others and mine[-1] == others[-1]:
        mine.pop(), others.pop()
    same = next(
        (number for number, (a, b) in enumerate(zip(mine, others, strict=False)) if a != b), min(len(mine), len(others))
    )
    return guess._replace(unordered=guess.unordered | {(same + 1, len(mine))}) if same < len(mine) else guess

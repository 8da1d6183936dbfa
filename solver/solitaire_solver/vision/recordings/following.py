"""Follows one game from sighting to sighting, and keeps every account of it that may yet prove right."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple

from ...games.klondike.position import COLUMNS
from .board import FOUNDATIONS, STOCK, UNDO, WASTE, Line
from .fitting import WRONG
from .guesses import Guess, tied
from .search import BEAM, TIE, Node, Search
from .sightings import Sighting
from .weighing import SECONDS_A_MOVE, STALE

_EXPLAINED = 7.0  # a misfit: less than a move that was missed would leave
_ASTRAY = 25.0
_HIDDEN = 45.0  # a misfit at which a frame says nothing of the game, as under a menu
_PASSED_IF_ODD, _PASSED = 2.0, 4.0  # the cost of passing over a frame
_UNFORGIVEN = 0.25  # the share of its misfit that is paid all the same
_LONGEST_GAP, _LONGEST_PASSED = 0.8, 3.0  # seconds before a frame that may be passed over, and of several in a row
_MOST_GUESSES, _MOST_TABLES, _MOST_OF_A_STOCK = 45, 6, 14
_CLOSE = 4.0  # guesses that cost less than so much more than the best are kept, up to three times as many


class Stage(NamedTuple):
    """The guesses after a sighting."""

    guesses: list[Guess]
    sighting: Sighting | None = None
    ages: Sequence[int] = ()
    # The piles beside the columns that have not changed since the start. However they read, they were right then.
    excused: frozenset[int] = frozenset()
    unwatched: float = 0  # seconds of the frames that have been passed over since

    def passing_over(self, sighting: Sighting, cost: float) -> "Stage":
        guesses = [guess._replace(cost=guess.cost + cost) for guess in self.guesses]
        return self._replace(guesses=guesses, unwatched=self.unwatched + sighting.unwatched)


class Explained(NamedTuple):
    nodes: list[Node]
    ages: list[int]
    excused: frozenset[int]
    misfits: list[float]

    @property
    def new_misfit(self) -> float:
        return sum(misfit for misfit, age in zip(self.misfits, self.ages, strict=True) if age < STALE)

    def is_odd(self) -> bool:
        """Whether the frame may have a card in flight or in the hand. One that has left the waste is like an undo."""
        node = self.nodes[0]
        return self.new_misfit > WRONG or UNDO in node.line or node.root.weigher.lands_askew(node.line)

    def is_odd_on_the_foundations(self) -> bool:
        """Whether one has changed, and no single move explains that."""
        changed = [part for part in FOUNDATIONS if not self.ages[part]]
        return any(self.misfits[part] > WRONG or len(self.nodes[0].line) > 1 for part in changed)

    def cost_of_passing_over(self) -> float:
        """New cards are paid for all the same, or it would be cheap never to see them."""
        news = sum(fit.cost - fit.misfit for fit, age in zip(self.nodes[0].fits, self.ages, strict=True) if not age)
        if self.nodes[0].root.weigher.lands_askew(self.nodes[0].line):
            return news
        return news + (_PASSED_IF_ODD + _UNFORGIVEN * self.new_misfit if self.is_odd() else _PASSED)


class Follower:
    def __init__(self, guesses: Sequence[Guess], first: Sighting | None = None) -> None:
        """The `first` sighting is of the guesses' own table."""
        self.now = Stage(list(guesses), excused=frozenset(range(COLUMNS, FOUNDATIONS.stop) if first else ()))
        self.before: Stage | None = None  # from which the last frames may be passed over
        self.was_odd = False
        self.settled = self.guesses  # as they were at the last frame that was explained
        self.began = self.settled_at = first.seconds if first else 0
        self.unexplained: list[float] = []  # the first few times that the table has changed since it was explained
        self.detours: list[float] = []  # when moves were made on a table that it could not explain, and later left
        self.misfits: list[float] = []  # of each part, in the last sighting
        self.new_misfit = 0.0  # of those that have just changed
        self.settled_doubts: set[int] = set()  # the parts that were not as the best guess has them even then
        if first:
            self.see(first)
            self.settled = self.guesses

    @property
    def guesses(self) -> list[Guess]:
        """Best first."""
        return self.now.guesses

    @property
    def moves(self) -> int:
        return self.settled[0].history.moves

    @property
    def misfit(self) -> float:
        return sum(self.misfits)

    @property
    def is_settled(self) -> bool:
        return self.new_misfit < _EXPLAINED and self.misfit < _ASTRAY

    def see(self, sighting: Sighting, expected: Line = ()) -> None:
        found = self._explained(sighting, self.now, expected)
        has_changed, nodes = 0 in found.ages, found.nodes
        # Even a frame that looked right may have missed a card that an app was sending up by itself.
        if self.before and has_changed and (self.was_odd or found.is_odd_on_the_foundations()):
            unwatched = sighting.unwatched + self.before.unwatched + SECONDS_A_MOVE * (not self.was_odd)
            again = self._explained(replace(sighting, unwatched=unwatched), self.before, expected)
            nodes = sorted([*nodes, *again.nodes], key=attrgetter("total"))
            found = again if nodes[0] is again.nodes[0] else found
        self.misfits, self.new_misfit = found.misfits, found.new_misfit
        if has_changed and (sighting.is_at_rest or sighting.unwatched >= SECONDS_A_MOVE):
            self.unexplained = [*self.unexplained[:2], sighting.seconds]
        if self.new_misfit > _HIDDEN and self.now.sighting:
            return
        self.before, self.was_odd = self._to_pass_over_from(sighting, found, has_changed)
        self.now = Stage(_kept(nodes), sighting, found.ages, found.excused)
        if self.is_settled:
            self.settled, self.settled_at = self.guesses, sighting.seconds
            self.unexplained = []
            self.settled_doubts = {part for part, misfit in enumerate(self.misfits) if misfit > WRONG}

    def _to_pass_over_from(self, sighting: Sighting, found: Explained, has_changed: bool) -> tuple[Stage | None, bool]:
        """The last stage before this frame, or before all the odd ones in a row; and whether they were odd."""
        before, is_odd = self.before, found.is_odd()
        if not has_changed:  # the same frame again, whose misfit the other guesses have paid again
            return before and before.passing_over(sighting, _UNFORGIVEN * found.new_misfit), self.was_odd
        if not self.now.sighting or sighting.unwatched >= _LONGEST_GAP:
            return None, False
        is_recent = before and before.sighting and sighting.seconds < before.sighting.seconds + _LONGEST_PASSED
        start = before if before and is_recent and is_odd and self.was_odd else self.now
        return start.passing_over(sighting, found.cost_of_passing_over()), is_odd

    def _explained(self, sighting: Sighting, stage: Stage, expected: Line) -> Explained:
        last = stage.sighting
        old = dict(zip(map(id, last.parts()), stage.ages, strict=True)) if last else {}
        ages = [old.get(id(sight), -1) + 1 if sight else int(bool(last)) for sight in sighting.parts()]
        excused = frozenset(part for part in stage.excused if ages[part] or not last)
        search, guesses = Search(sighting, ages, excused), stage.guesses
        nodes = (
            search.unmoved(guesses) if excused and not last else search.explanations(guesses, expected, self.is_settled)
        )
        misfits = [0 if part in excused else fit.misfit for part, fit in enumerate(nodes[0].fits)]
        return Explained(nodes, ages, excused, misfits)


def _kept(nodes: list[Node]) -> list[Guess]:
    """Few tables, but many ways in which the stock may lie, as those show only much later."""
    tables: dict[object, None] = {}
    stocks = Counter[object]()
    kept: dict[object, Guess] = {}
    for node in (node for node in nodes if node.total < nodes[0].total + BEAM):
        board = node.guess.board
        table, stock = (
            tuple(map(len, board.piles[:WASTE] + board.piles[STOCK + 1 :])),
            (board.draw, len(board.piles[STOCK])),
        )
        has_room = len(kept) < _MOST_GUESSES or (node.total < nodes[0].total + _CLOSE and len(kept) < 3 * _MOST_GUESSES)
        if has_room and stocks[stock] < _MOST_OF_A_STOCK and (table in tables or len(tables) < _MOST_TABLES):
            tables[table], guess = None, node.learned()
            talon = tuple([guess.beliefs[card].card for card in board.piles[WASTE] + board.piles[STOCK]])
            better = kept.setdefault(key := (board, talon, guess.is_mirrored), guess)
            stocks[stock] += better is guess
            if better is not guess and guess.cost < better.cost + TIE:
                kept[key] = tied(better, guess)
    return list(kept.values())

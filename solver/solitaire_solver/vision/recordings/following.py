"""Follows one game from sighting to sighting, and keeps every account of it that may yet prove right."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ...games.klondike.position import COLUMNS
from .board import FOUNDATIONS, STOCK, WASTE, Line
from .fitting import WRONG
from .guesses import Guess, tied
from .search import TIE, Node, Search
from .sightings import Sighting
from .weighing import SECONDS_A_MOVE, STALE

_EXPLAINED = 7.0  # a misfit: less than a move that was missed would leave
_ASTRAY = 25.0
_HIDDEN = 45.0  # a misfit at which a frame says nothing of the game, as under a menu
_LONGEST_GAP = 0.8  # seconds before a frame that may be passed over
_MOST_GUESSES, _MOST_TABLES, _MOST_OF_A_STOCK = 45, 6, 14
_CLOSE = 4.0  # guesses that cost less than so much more than the best are kept, up to three times as many


class Explained(NamedTuple):
    search: Search
    nodes: list[Node]
    ages: list[int]
    excused: set[int]
    misfits: list[float]

    def is_odd_on_the_foundations(self) -> bool:
        """Whether one has changed, and no single move explains that."""
        changed = [part for part in FOUNDATIONS if not self.ages[part]]
        return any(self.misfits[part] > WRONG or len(self.nodes[0].line) > 1 for part in changed)


class Follower:
    def __init__(self, guesses: Sequence[Guess], first: Sighting | None = None) -> None:
        """The `first` sighting is of the guesses' own table."""
        self.guesses = self.settled = list(guesses)  # best first; the latter as they were at the last explained frame
        self.began = self.settled_at = first.seconds if first else 0
        self.last: Sighting | None = None
        self.ages: list[int] = []
        self.before: tuple[list[Guess], Sighting, list[int]] | None = None  # those three, before the last change
        # The piles beside the columns that have not changed since the start. However they read, they were right then.
        self.excused = set(range(COLUMNS, FOUNDATIONS.stop) if first else ())
        self.unexplained: list[float] = []  # the first few times that the table has changed since it was explained
        self.detours: list[float] = []  # when moves were made on a table that it could not explain, and later left
        self.misfits: list[float] = []  # of each part, in the last sighting
        self.new_misfit = 0.0  # of those that have just changed
        self.settled_doubts: set[int] = set()  # the parts that were not as the best guess has them even then
        if first:
            self.see(first)
            self.settled = self.guesses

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
        found = self._explained(sighting, self.guesses, self.last, self.ages, expected)
        if self.before and found.is_odd_on_the_foundations():
            # The last frame may have missed a card that an app had turned up and was sending up by itself.
            unwatched = sighting.unwatched + SECONDS_A_MOVE
            again = self._explained(replace(sighting, unwatched=unwatched), *self.before, expected)
            found = again if again.nodes[0].total < found.nodes[0].total else found
        search, nodes, ages, excused, self.misfits = found
        self.new_misfit = sum(misfit for misfit, age in zip(self.misfits, ages, strict=True) if age < STALE)
        if sighting.unwatched and (sighting.is_at_rest or sighting.unwatched >= SECONDS_A_MOVE):
            self.unexplained = [*self.unexplained[:2], sighting.seconds]
        if self.new_misfit > _HIDDEN and self.last:
            return
        if 0 in ages:
            may_pass_over = ages[WASTE] and sighting.unwatched < _LONGEST_GAP  # no other frame may show a draw's cards
            self.before = (self.guesses, self.last, self.ages) if self.last and may_pass_over else None
        self.guesses, self.last, self.ages, self.excused = _kept(search, nodes), sighting, ages, excused
        if self.is_settled:
            self.settled, self.settled_at = self.guesses, sighting.seconds
            self.unexplained = []
            self.settled_doubts = {part for part, misfit in enumerate(self.misfits) if misfit > WRONG}

    def _explained(
        self, sighting: Sighting, guesses: list[Guess], last: Sighting | None, last_ages: list[int], expected: Line
    ) -> Explained:
        old = dict(zip(map(id, last.parts()), last_ages, strict=True)) if last else {}
        ages = [old.get(id(sight), -1) + 1 if sight else int(bool(last)) for sight in sighting.parts()]
        excused = {part for part in self.excused if ages[part] or not last}
        search, is_first = Search(sighting, ages, excused), excused and not last
        nodes = search.unmoved(guesses) if is_first else search.explanations(guesses, expected, self.is_settled)
        misfits = [0 if part in excused else fit.misfit for part, fit in enumerate(nodes[0].fits)]
        return Explained(search, nodes, ages, excused, misfits)


def _kept(search: Search, nodes: list[Node]) -> list[Guess]:
    """Few tables, but many ways in which the stock may lie, as those show only much later."""
    tables: dict[object, None] = {}
    stocks = Counter[object]()
    kept: dict[object, Guess] = {}
    for node in nodes:
        board = node.guess.board
        table, stock = (
            tuple(map(len, board.piles[:WASTE] + board.piles[STOCK + 1 :])),
            (board.draw, len(board.piles[STOCK])),
        )
        has_room = len(kept) < _MOST_GUESSES or (node.total < nodes[0].total + _CLOSE and len(kept) < 3 * _MOST_GUESSES)
        if has_room and stocks[stock] < _MOST_OF_A_STOCK and (table in tables or len(tables) < _MOST_TABLES):
            tables[table], guess = None, search.learned(node)
            talon = tuple([guess.beliefs[card].card for card in board.piles[WASTE] + board.piles[STOCK]])
            better = kept.setdefault(key := (board, talon, guess.is_mirrored), guess)
            stocks[stock] += better is guess
            if better is not guess and guess.cost < better.cost + TIE:
                kept[key] = tied(better, guess)
    return list(kept.values())

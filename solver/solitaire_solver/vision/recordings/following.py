"""Follows one game from sighting to sighting, and keeps every account of it that may yet prove right."""

from collections import Counter
from collections.abc import Sequence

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
_MOST_GUESSES, _MOST_TABLES, _MOST_OF_A_STOCK = 45, 6, 14
_CLOSE = 4.0  # guesses that cost less than so much more than the best are kept, up to three times as many


class Follower:
    def __init__(self, guesses: Sequence[Guess], first: Sighting | None = None) -> None:
        """The `first` sighting is of the guesses' own table."""
        self.guesses = self.settled = list(guesses)  # best first; the latter as they were at the last explained frame
        self.began = self.settled_at = first.seconds if first else 0
        self.last: Sighting | None = None
        self.ages: list[int] = []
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
        ages = self._ages_in(sighting)
        excused = {part for part in self.excused if ages[part] or not self.last}
        search = Search(sighting, ages, excused)
        is_first = bool(excused) and not self.last
        nodes = (
            search.unmoved(self.guesses) if is_first else search.explanations(self.guesses, expected, self.is_settled)
        )
        self.misfits = [0 if part in excused else fit.misfit for part, fit in enumerate(nodes[0].fits)]
        self.new_misfit = sum(misfit for misfit, age in zip(self.misfits, ages, strict=True) if age < STALE)
        if sighting.unwatched and (sighting.is_at_rest or sighting.unwatched >= SECONDS_A_MOVE):
            self.unexplained = [*self.unexplained[:2], sighting.seconds]
        if self.new_misfit > _HIDDEN and self.last:
            return
        self.guesses, self.last, self.ages, self.excused = _kept(search, nodes), sighting, ages, excused
        if self.is_settled:
            self.settled, self.settled_at = self.guesses, sighting.seconds
            self.unexplained = []
            self.settled_doubts = {part for part, misfit in enumerate(self.misfits) if misfit > WRONG}

    def _ages_in(self, sighting: Sighting) -> list[int]:
        if not self.last:
            return [0] * len(sighting.parts())
        ages = {id(sight): age for sight, age in zip(self.last.parts(), self.ages, strict=True)}
        return [ages.get(id(sight), -1) + 1 if sight else 1 for sight in sighting.parts()]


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

"""Follows one game from sighting to sighting, and keeps every account of it that may yet prove right."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter

from ...games.klondike.position import COLUMNS
from .board import FOUNDATIONS, STOCK, WASTE, Line
from .fitting import WRONG
from .guesses import Guess, tied
from .passing import Explained, Passing, Stage
from .search import BEAM, TIE, Node, Search
from .sightings import Sighting
from .weighing import SECONDS_A_MOVE, Weigher

_EXPLAINED = 7.0  # a misfit: less than a move that was missed would leave
_ASTRAY = 25.0
_HIDDEN = 45.0  # a misfit at which a frame says nothing of the game, as under a menu
_LONGEST_GAP, _LONGEST_PASSED = 0.8, 3.0  # seconds before a frame that may be passed over, and of several in a row
_MOST_GUESSES, _MOST_TABLES, _MOST_OF_A_STOCK = 45, 6, 14
_CLOSE = 4.0  # guesses that cost less than so much more than the best are kept, up to three times as many


class Follower:
    def __init__(self, guesses: Sequence[Guess], first: Sighting | None = None) -> None:
        """The `first` sighting is of the guesses' own table."""
        self.now = Stage(list(guesses), excused=frozenset(range(COLUMNS, FOUNDATIONS.stop) if first else ()))
        self.passing: Passing | None = None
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
        has_changed, nodes, passing = found.is_new, found.nodes, self.passing
        # Even a frame that looked right may have missed a card that an app was sending up by itself.
        if passing and has_changed and (passing.disturbed or found.is_odd_on_the_foundations()):
            unwatched = sighting.unwatched + passing.unwatched + SECONDS_A_MOVE * (not passing.disturbed)
            again = self._explained(replace(sighting, unwatched=unwatched), passing.up_to(sighting), expected)
            nodes = sorted([*nodes, *again.nodes], key=attrgetter("total"))
            found = again if nodes[0] is again.nodes[0] else found
        self.misfits, self.new_misfit = found.misfits, found.new_misfit
        if has_changed and (sighting.is_at_rest or sighting.unwatched >= SECONDS_A_MOVE):
            self.unexplained = [*self.unexplained[:2], sighting.seconds]
        if self.new_misfit > _HIDDEN and self.now.sighting:
            return
        self.passing = self._passing_over(sighting, found)
        self.now = Stage(_kept(nodes), sighting, found.ages, found.excused)
        if self.is_settled:
            self.settled, self.settled_at = self.guesses, sighting.seconds
            self.unexplained = []
            self.settled_doubts = {part for part, misfit in enumerate(self.misfits) if misfit > WRONG}

    def _passing_over(self, sighting: Sighting, found: Explained) -> Passing | None:
        """This frame, with any just before it that looked wrong as it does."""
        passing, last = self.passing, self.now.sighting
        if not found.is_new:
            return passing and passing.and_over(sighting, found)
        if not last or sighting.unwatched >= _LONGEST_GAP:
            return None
        is_recent = passing and sighting.seconds < (passing.stage.sighting or last).seconds + _LONGEST_PASSED
        goes_on = passing and is_recent and passing.looks_wrong and found.looks_wrong()
        return (passing if passing and goes_on else Passing(self.now)).and_over(sighting, found)

    def _explained(self, sighting: Sighting, stage: Stage, expected: Line) -> Explained:
        last = stage.sighting
        old = dict(zip(map(id, last.parts()), stage.ages, strict=True)) if last else {}
        ages = [old.get(id(sight), -1) + 1 if sight else int(bool(last)) for sight in sighting.parts()]
        excused = frozenset(part for part in stage.excused if ages[part] or not last)
        search = Search(Weigher(sighting, ages, self.passing.disturbed if self.passing else ()), excused)
        if excused and not last:
            nodes = search.unmoved(stage.guesses)
        else:
            nodes = search.explanations(stage.guesses, expected, self.is_settled)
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

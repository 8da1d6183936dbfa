"""Was it a mistake, or bad luck? Each move is judged by what its player had seen by then.

As in GNU Backgammon, each change in the chance is split into what a move cost and what its cards brought. So the chance
is one running figure: it is estimated afresh only when a card turns up, and until then can only fall.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from ...games.cards import PACK, Card
from ...games.klondike.hidden.view import Dealer, View, in_sight
from ...games.klondike.players.evaluation import Evaluation
from ...games.klondike.players.plan_judge import Thoroughness
from ...games.klondike.scoring import STAKE, dollars_for
from ...games.klondike.solitaire import Klondike
from ...support.errors import LimitError
from ...support.limits import Budget
from .move_evaluator import MoveComparison, MoveEvaluator
from .reasons import why_better

GRADES = "blunder", "mistake", "inaccuracy"
INACCURACY, BLUNDER = 0.2, 3  # times what a mistake must lose
_MOST_DOLLARS = dollars_for(len(PACK)) + STAKE
ROUGH_MARGIN = 2  # a move that there was no time to weigh again must lose so many times as much, to be a mistake


@dataclass(frozen=True, slots=True)
class ReviewedMove:
    """A move judged `good`, `unlucky` or a `mistake`.

    One with a `grade` of `inaccuracy`, `mistake` or `blunder` has a better `line`, a `why`, and the name of a `tip`.

    The chances are None if a limit left the move unjudged, or if it is `unordered`: a recording did not show it.

    `win_chance` plus the `luck` of the cards `shown` is the next move's `best_chance`.
    """

    number: int
    move: str
    win_chance: float | None
    best: str
    best_chance: float | None
    kind: str
    line: tuple[str, ...] = ()
    why: str | None = None
    luck: float | None = None
    shown: tuple[Card, ...] = ()
    mean_points: float | None = None  # these three are the same in dollars, which in Vegas decide what is best
    best_mean_points: float | None = None
    points_luck: float | None = None
    grade: str | None = None
    tip: str | None = None

    def figures(self) -> tuple[float, float, float] | None:
        """The chance before the move, after it, and after its cards; in Vegas, the dollars."""
        before, after, luck = self.best_chance, self.win_chance, self.luck
        if self.mean_points is not None:
            before, after, luck = self.best_mean_points, self.mean_points, self.points_luck
        return None if before is None or after is None else (before, after, round(after + (luck or 0), 3))

    @property
    def cost(self) -> float:
        before, after, _ = self.figures() or (0, 0, 0)
        return before - after

    @property
    def fortune(self) -> float:
        _, after, last = self.figures() or (0, 0, 0)
        return last - after

    @property
    def stake(self) -> float:
        """What was still to be had before the move, as a share of a win, or of the most that Vegas pays."""
        if self.best_mean_points is None:
            return self.best_chance or 0
        return (self.best_mean_points + STAKE) / _MOST_DOLLARS

    @property
    def loss(self) -> float:
        """Its cost in the same unit."""
        return self.cost if self.mean_points is None else self.cost / _MOST_DOLLARS

    def in_hindsight(self, losing_move: int | None) -> Self:
        """A copy of this move that is marked unlucky, if it was sound and yet lost the game."""
        is_unlucky = self.number == losing_move and self.kind == "good" and self.win_chance is not None
        return replace(self, kind="unlucky") if is_unlucky else self


class Reviewer:
    """Judges a game's moves, all roughly at first, so that a limit costs precision and not the end of the game."""

    def __init__(self, game: Klondike, moves: Sequence[str], unordered: Collection[int], budget: Budget) -> None:
        """The moves that have the `unordered` numbers are not judged, nor is a position among them."""
        self.unordered = unordered
        self.moves, self.budget, self.evaluator = moves, budget, MoveEvaluator(budget)
        dealer = Dealer(game.position, game.rules)
        self.views = [view_of(dealer)]
        for move in moves:
            dealer.play(move)
            self.views.append(view_of(dealer))
        self.evaluations: dict[int, Evaluation] = {}  # by the number of moves made
        self.comparisons: dict[int, MoveComparison] = {}  # by the index of the move
        self.refined: set[int] = set()

    def judge_roughly(self) -> None:
        for index in range(len(self.views)):
            self._judge(index, Thoroughness.QUICK)

    def refine(self, count_one: Callable[[], object]) -> None:
        """Judges the moves again more thoroughly, beginning with those that look worst."""
        losses = {index: one.best.worth - one.played.worth for index, one in self.comparisons.items()}
        for index in sorted(range(len(self.views)), key=lambda index: -losses.get(index, 0)):
            if self._judge(index, Thoroughness.USUAL):
                self.refined.add(index)
            if index < len(self.moves):
                count_one()

    @property
    def is_rough(self) -> bool:
        return len(self.refined) < len(self.views)

    def _judge(self, index: int, thoroughness: Thoroughness) -> bool:
        """Judges one position and its move. False, with nothing kept, if a limit cuts that short."""
        if self.budget.is_over():
            return False
        view, is_judged = self.views[index], index < len(self.moves) and index + 1 not in self.unordered
        if index in self.unordered and index + 1 in self.unordered:
            return True
        try:
            current = self.evaluator.best_from(view, thoroughness, thoroughness)
            comparison = self.evaluator.weigh(view, self.moves[index], thoroughness) if is_judged else None
        except LimitError:
            return False
        if self.budget.is_over():
            return False
        self.evaluations[index] = current
        if comparison:
            self.comparisons[index] = comparison
        return True

    def reviewed(self) -> Iterator[ReviewedMove]:
        current = self.evaluations.get(0)
        for index, move in enumerate(self.moves):
            shown = _newly_seen(*self.views[index : index + 2])
            if not current or not (comparison := self.comparisons.get(index)):
                kind = "unordered" if index + 1 in self.unordered else "good"
                yield ReviewedMove(index + 1, move, None, move, None, kind, shown=shown)
                current = self.evaluations.get(index + 1)
                continue
            is_mistake = comparison.is_mistake() and (index in self.refined or comparison.loses(ROUGH_MARGIN))
            after = _after(current, comparison, is_mistake)
            best = next(iter(comparison.best.line), "stop")
            judged = ReviewedMove(index + 1, move, after.win_chance, best, current.win_chance, "good", shown=shown)
            judged = replace(judged, mean_points=after.mean_points, best_mean_points=current.mean_points)
            if grade := _grade(comparison._replace(played=after, best=current), comparison, is_mistake):
                line, kind = comparison.best.line, "good" if grade == "inaccuracy" else "mistake"
                tip, why = why_better(self.views[index], move, line)
                judged = replace(judged, kind=kind, grade=grade, line=line, why=why, tip=tip)
            current = self.evaluations.get(index + 1) if shown else after
            yield _with_luck(judged, after, current) if current else judged


def _grade(charged: MoveComparison, found: MoveComparison, is_mistake: bool) -> str | None:
    """`charged` has the running figures, and `found` the estimates at this move."""
    if is_mistake and charged.loses():
        return "blunder" if charged.loses(BLUNDER) else "mistake"
    return "inaccuracy" if charged.loses(INACCURACY) and found.loses(INACCURACY) and found.is_beyond_noise() else None


def view_of(dealer: Dealer) -> View:
    """The player's view, without a pass number that does not matter, so that a repeated position is recognised."""
    position = dealer.view().position
    return View(position if dealer.rules.passes else replace(position, current_pass=1), dealer.rules)


def _newly_seen(before: View, after: View) -> tuple[Card, ...]:
    if before.unseen_count() == after.unseen_count():
        return ()
    drawn = len(after.position.waste) - len(before.position.waste)
    return tuple(card for card in in_sight(after.position, drawn) if card in before.unseen())


def _after(current: Evaluation, comparison: MoveComparison, is_mistake: bool) -> Evaluation:
    """The evaluation after a move. Two estimates of a position differ a little, and a sound move is not charged."""
    played, loss = comparison.played, comparison.best.worth - comparison.played.worth
    if played.worth and not loss:
        return current
    worth = min(current.worth, played.worth)
    return played._replace(worth=worth if is_mistake or not worth else max(worth, current.worth - loss))


def _with_luck(judged: ReviewedMove, after: Evaluation, current: Evaluation) -> ReviewedMove:
    points = None if after.mean_points is None else round((current.mean_points or 0) - after.mean_points, 2)
    return replace(judged, luck=round(current.win_chance - after.win_chance, 3), points_luck=points)

"""The interface of a judge of plans, which the players, hints and reviews use."""

from abc import ABC, abstractmethod
from enum import Enum, auto
from functools import cached_property
from random import Random

from ....support.errors import LimitError
from ....support.limits import Budget, Limits, Stop, never
from ...cards import UNKNOWN
from ..engine.compiled import BIT_OF, DRAW_ON, Planner, Problem, spell, step_of
from ..hidden.guaranteed_score import GuaranteedScore, guaranteed_score
from ..hidden.showing import plan_moves
from ..hidden.view import View

GUARANTEE_NODES = 20_000


class Thoroughness(Enum):
    QUICK = auto()
    USUAL = auto()
    UTMOST = auto()  # for a second look at a move that seems to be a mistake


def free_stock_turn(view: View) -> list[str]:
    """A draw or redeal that shows unseen cards at no cost, as more draws would restore this stock; or no move."""
    position = view.position
    comes_round = len(position.waste) % view.rules.draw == 0 or not position.stock
    if view.rules.passes is None and comes_round and UNKNOWN in position.stock + position.waste:
        return ["draw" if position.stock else "redeal"]
    return []


def plan_of(move: str) -> bytes:
    """The plan that consists of one move that shows a card."""
    return DRAW_ON if move == "draw" else bytes([step_of(move[:2], move.endswith("f"))])


def require_samples(samples: tuple[float, ...]) -> None:
    if not samples:
        raise LimitError("a limit left no time to try any deal")


class PlanJudge(ABC):
    """Chooses and evaluates plans for a view with at least two unseen cards."""

    def __init__(self, view: View, stop: Stop = never, thoroughness: Thoroughness = Thoroughness.USUAL) -> None:
        self.view, self.stop, self.thoroughness = view, stop, thoroughness
        unseen = view.unseen()
        self.problem = Problem(view.filled(unseen), view.rules)
        self.unseen = sum([1 << BIT_OF[card] for card in unseen])

    @abstractmethod
    def best_plan(self, random: Random) -> bytes:
        """The best plan, or an empty one if no way to show a new card is found."""

    @abstractmethod
    def evaluate(self, plan: bytes, samples: int, seed: int) -> tuple[float, tuple[float, ...]]:
        """The plan's worth; and how it fares on each sample, if any were needed. Raises LimitError if none was tried.

        *Worth* is how often `best` goes on to win, or for money the share of the cards that it gets up.
        """

    @cached_property
    def sure(self) -> GuaranteedScore:
        """The score that a quick search finds the known cards alone to give."""
        return guaranteed_score(self.view, Budget(Limits()), GUARANTEE_NODES)

    def plans(self, enough_states: int) -> list[bytes]:
        return Planner(self.problem, self.unseen).find(enough_states)

    def moves(self, plan: bytes) -> list[str]:
        if plan.endswith(DRAW_ON):
            return [*spell(self.problem, plan[:-1]), "draw"]
        return plan_moves(self.problem, plan)

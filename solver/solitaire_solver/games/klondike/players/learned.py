"""Judges plans by the network. Only whole numbers choose among them, so the advice is the same on every machine."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from statistics import fmean
from typing import NamedTuple

from ....support.limits import Stop, never
from ...cards import PACK, UNKNOWN
from ..engine.compiled import DRAW_ON, RATING_ONE, Lookahead, Problem
from ..hidden.showing import plan_moves
from ..hidden.view import View
from .network import Network
from .plan_judge import PlanJudge, Thoroughness, free_stock_turn, require_samples


class Round(NamedTuple):
    """A look one card further ahead, at the best `field` plans that are at most `behind` thousandths behind."""

    field: int
    behind: int


class Effort(NamedTuple):
    breadth: tuple[int, int, int]  # the fields of the engine's `Breadth`
    rounds: tuple[Round, ...]
    later_cards: int  # how many cards are tried as the second to turn up
    race: tuple[tuple[int, int], ...]  # while some of the stock is unseen: the plans left, and the samples


EFFORTS = {
    Thoroughness.QUICK: Effort((30, 20, 2000), (), 0, ((6, 8),)),
    Thoroughness.USUAL: Effort((120, 40, 4096), (Round(5, 80), Round(2, 15)), 3, ((16, 16), (3, 64))),
    Thoroughness.UTMOST: Effort((600, 100, 4096), (Round(8, 250), Round(3, 50)), 10, ((64, 16), (8, 128))),
}
BREADTH_AHEAD = 12, 10, 1500


class NetworkJudge(PlanJudge):
    """Rates plans by a network. With unlimited passes, it averages over samples while some stock is unseen."""

    def __init__(
        self, view: View, network: Network, stop: Stop = never, thoroughness: Thoroughness = Thoroughness.USUAL
    ) -> None:
        super().__init__(view, stop, thoroughness)
        self.network, self.effort, self.face_down = network, EFFORTS[thoroughness], sum(view.position.face_down)
        undrawn = view.position.stock.count(UNKNOWN) if view.rules.passes else 0
        self.needs_samples = self.unseen.bit_count() > self.face_down + undrawn
        self.ahead = Lookahead(self.problem, network.weights, BREADTH_AHEAD, undrawn)

    def best_plan(self, random: Random) -> bytes:
        if self.needs_samples:
            return DRAW_ON if free_stock_turn(self.view) else self._best_by_sampling(random)
        ratings = self.shortlist()
        plans = list(ratings)
        for depth, (field, behind) in enumerate(self.effort.rounds, 1):
            least = ratings[plans[0]] - behind * RATING_ONE // 1000 if plans else 0
            plans = [plan for plan in plans[:field] if ratings[plan] >= least]
            if len(plans) < 2 or self.stop():
                break
            # The earlier rating keeps a share, as the two have different errors.
            ratings = {plan: (3 * self.rating(plan, depth) + ratings[plan]) // 4 for plan in plans}
            plans.sort(key=ratings.__getitem__, reverse=True)
        return plans[0] if plans else b""

    def moves(self, plan: bytes) -> list[str]:
        if plan.endswith(DRAW_ON):
            return (plan == DRAW_ON and free_stock_turn(self.view)) or super().moves(plan)
        return plan_moves(self.problem, plan, keeps_the_stock=True)

    def evaluate(self, plan: bytes, samples: int, seed: int) -> tuple[float, tuple[float, ...]]:
        if not self.needs_samples:
            return self._worth(self.rating(plan, 1 + (self.thoroughness is Thoroughness.UTMOST))), ()
        # A rating varies far less than a win or a loss, and so takes fewer samples.
        chances = tuple(self._worth(rating) for [rating] in self._sampled([plan], samples // 3, Random(seed)))
        require_samples(chances)
        return fmean(chances), chances

    def shortlist(self) -> dict[bytes, int]:
        return self.ahead.best_plans(*self.effort.breadth)

    def rating(self, plan: bytes, depth: int) -> int:
        return self.ahead.rating_of(plan, depth, self.effort.later_cards)

    def _worth(self, rating: int) -> float:
        sure = self.sure.cards / len(PACK) if self.view.rules.is_for_money else None
        return self.network.calibrated(rating / RATING_ONE, self.face_down, sure)

    def _best_by_sampling(self, random: Random) -> bytes:
        plans = self.plans(100)
        for field, samples in self.effort.race:
            del plans[field:]
            if len(plans) > 1 and (rows := list(self._sampled(plans, samples, random))):
                totals = dict(zip(plans, map(sum, zip(*rows, strict=True)), strict=True))
                plans.sort(key=totals.__getitem__, reverse=True)
        return plans[0] if plans else b""

    def _sampled(self, plans: Sequence[bytes], samples: int, random: Random) -> Iterator[list[int]]:
        for guess in islice(self.view.guesses(random), samples):
            if self.stop():
                return
            self.ahead.begin(Problem(guess.position, guess.rules))
            yield [self.ahead.rating_of(plan) for plan in plans]

"""Judges plans by racing them over sampled deals, under rules for which there is no network."""

from random import Random
from statistics import fmean

from ....support.limits import Stop, never
from ..engine.compiled import Judge
from ..hidden.view import View
from .curves import win_chance
from .plan_judge import PlanJudge, Thoroughness, require_samples

# The states looked through for plans; and for each round, the plans left in it and the new samples.
RACES = {
    Thoroughness.QUICK: (100, ((4, 8),)),
    Thoroughness.USUAL: (100, ((10, 24), (5, 48), (3, 64), (2, 96))),
    Thoroughness.UTMOST: (600, ((80, 16), (24, 32), (8, 96), (3, 256))),
}


class SamplingJudge(PlanJudge):
    def __init__(self, view: View, stop: Stop = never, thoroughness: Thoroughness = Thoroughness.USUAL) -> None:
        super().__init__(view, stop, thoroughness)
        self.judge = Judge(self.problem, self.unseen)

    def merit(self, plan: bytes) -> float:
        return self.judge.merit(plan) / (10 if self.thoroughness is Thoroughness.UTMOST else 1)

    def best_plan(self, random: Random) -> bytes:
        states, rounds = RACES[self.thoroughness]
        merit = {plan: self.merit(plan) for plan in self.plans(states)}
        plans, wins = sorted(merit, key=merit.__getitem__, reverse=True), dict.fromkeys(merit, 0.0)
        for field, samples in rounds if len(plans) > 1 else ():
            del plans[field:]
            totals, _ = self.judge.wins(plans, samples, random.getrandbits(64), self.stop)
            for plan, won in zip(plans, totals, strict=True):
                wins[plan] += won
            leader = max(map(wins.__getitem__, plans)) + 1
            plans.sort(key=lambda plan: wins[plan] / leader + merit[plan], reverse=True)
        return plans[0] if plans else b""

    def evaluate(self, plan: bytes, samples: int, seed: int) -> tuple[float, tuple[float, ...]]:
        random = Random(seed)
        tries = (self.judge.wins([plan], 1, random.getrandbits(64), self.stop) for _ in range(samples))
        wins = tuple(won for [won], done in tries if done)
        require_samples(wins)
        chance, losses = win_chance(self.view, wins.count(1), len(wins)), [share for share in wins if share < 1]
        return chance + (1 - chance) * fmean(losses or [0]), wins

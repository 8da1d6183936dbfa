"""The strongest player: it lists the plans that show a new card, and races them over sampled deals."""

from math import exp, log
from random import Random

from ...cards import UNKNOWN
from ...limits import Budget, Limits, Stop, never
from ..engine import BIT_OF, DRAW_ON, Judge, Planner, Problem, spell, tidy
from ..solving import solve
from .view import View

STATES = 100  # looked through for plans
RACE = ((10, 24), (5, 48), (3, 64), (2, 96))  # in each round, the plans left in it and the new samples
ESTIMATE_SAMPLES = 400
NO_IDEA = 0.5  # the chance where a limit leaves nothing to go by


def looks_at_stock(view: View) -> list[str]:
    """With unlimited passes, going through the stock costs nothing if it comes round to where it is now."""
    position = view.position
    comes_round = len(position.waste) % view.rules.draw == 0 or not position.stock
    if view.rules.passes is None and comes_round and UNKNOWN in position.stock + position.waste:
        return ["draw" if position.stock else "redeal"]
    return []


class Thinker:
    """For a view with two unseen cards or more."""

    def __init__(self, view: View, stop: Stop = never) -> None:
        self.stop = stop
        self.problem = Problem(view.filled(), view.rules)
        self.unseen = sum(1 << BIT_OF[card] for card in view.unseen())
        self.judge = Judge(self.problem, self.unseen)

    def best_plan(self, random: Random) -> bytes:
        """Empty if no new card can be shown."""
        merit = {plan: self.judge.merit(plan) for plan in Planner(self.problem, self.unseen).find(STATES)}
        plans, wins = sorted(merit, key=merit.__getitem__, reverse=True), dict.fromkeys(merit, 0)
        for field, samples in RACE if len(plans) > 1 else ():
            del plans[field:]
            totals, _ = self.judge.wins(plans, samples, random.getrandbits(64), self.stop)
            for plan, won in zip(plans, totals, strict=True):
                wins[plan] += won
            leader = max(map(wins.__getitem__, plans)) + 1
            plans.sort(key=lambda plan: wins[plan] / leader + merit[plan], reverse=True)
        return plans[0] if plans else b""

    def moves(self, plan: bytes) -> list[str]:
        """The step that shows a card stays last, since what it shows is only a stand-in here."""
        if plan.endswith(DRAW_ON):
            return [*spell(self.problem, plan[:-1]), "draw"]
        return spell(self.problem, tidy(self.problem, plan[:-1]) + plan[-1:])

    def win_chance(self, plan: bytes) -> float:
        """How often this player goes on to win. The search sees the sampled cards, so its own rate is too high."""
        [wins], samples = self.judge.wins([plan], ESTIMATE_SAMPLES, 0, self.stop)
        if not wins:
            return 0.0 if samples else NO_IDEA
        log_odds = log((wins + 0.5) / (samples - wins + 0.5))
        # A logistic fit to 700 games at draw 3; benchmarks/players.py checks it on others.
        return 1 / (1 + exp(0.044 * self.unseen.bit_count() - 0.64 * log_odds - 0.21))


def best_player(view: View, random: Random, stop: Stop = never) -> list[str]:
    if len(view.unseen()) < 2:  # a single unseen card is known
        return solve(view.filled(), view.rules, "win", "auto", Budget(Limits())).moves or []
    if moves := looks_at_stock(view):
        return moves
    thinker = Thinker(view, stop)
    return thinker.moves(thinker.best_plan(random))

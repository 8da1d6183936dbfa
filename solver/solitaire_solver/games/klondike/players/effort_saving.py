"""Chooses plans for a player with undo, for whom each move costs effort, and spoiling the game only costs more."""

from itertools import islice
from random import Random

from ....support.limits import LEAST_TABLE, Stop
from ..engine.compiled import Problem, Shortener, first_win, polished, tidy
from ..hidden.showing import lids_in, up_to_a_lid
from .learned import NetworkJudge
from .network import network_for
from .sampling import SamplingJudge

SPOILING_COST = 60  # the effort that it costs to spoil a game
GUESSES = 4  # sampled deals whose wins suggest plans
GUESS_NODES, GUESS_WIDTH = 3000, 8
LEAST_SHARE = 0.6  # a plan below this share of the best rating is not worth any saving
FINALISTS = 4


class EffortSavingJudge(SamplingJudge):
    """A judge that counts a plan's effort, and also tries the openings of short wins of sampled deals."""

    def best_plan(self, random: Random) -> bytes:
        network = network_for(self.view)
        if not network or (learned := NetworkJudge(self.view, network)).needs_samples:
            return super().best_plan(random)
        ratings = {plan: learned.rating(plan, 0) for plan in self.plans(30)} | learned.shortlist()
        least = LEAST_SHARE * max(ratings.values(), default=0)
        finalists = self._ranked({plan: rating for plan, rating in ratings.items() if rating >= least})[:FINALISTS]
        return next(iter(self._ranked({plan: learned.rating(plan, 1) for plan in finalists})), b"")

    def plans(self, enough_states: int) -> list[bytes]:
        problems = (Problem(guess.position, guess.rules) for guess in islice(self.view.guesses(), 3 * GUESSES))
        wins = filter(None, (short_line(problem, GUESS_WIDTH, self.stop) for problem in problems))
        lids = lids_in(self.view.position)
        return super().plans(enough_states) + [up_to_a_lid(win, lids) for win in islice(wins, GUESSES)]

    def merit(self, plan: bytes) -> float:
        return super().merit(plan) - self._cost(plan)

    def work_after(self, moves: list[str]) -> float:
        """Estimates how many moves a win still takes after these."""
        after = self.view.later(moves).position
        return 52 - sum(after.foundations) + 0.7 * sum(after.face_down) + 1.6 * len(after.stock + after.waste)

    def _cost(self, plan: bytes) -> float:
        moves = self.moves(plan)
        return (len(moves) + self.work_after(moves)) / SPOILING_COST

    def _ranked(self, ratings: dict[bytes, int]) -> list[bytes]:
        top = max(ratings.values(), default=0) + 1
        return sorted(ratings, key=lambda plan: self._cost(plan) - ratings[plan] / top)


def short_line(problem: Problem, width: int, stop: Stop) -> bytes:
    """A short win, found by a narrow beam. Empty if there is none, or if one is hard to find."""
    if not (steps := first_win(problem, GUESS_NODES, stop)):
        return b""
    beam = Shortener(problem, 200, LEAST_TABLE, stop)
    beam.beam(width)
    return tidy(problem, beam.line) if beam.line else polished(problem, steps, stop)

"""Solves many fresh deals with no `Deal` or `Result` for each, as those would cost more than an easy search."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, cast

from ...formats.results.result_file import Job
from ...games.cards import packed, unpacked
from ...games.deal import Deal
from ...games.klondike.engine.compiled import move_names
from ...games.klondike.position import Position
from ...games.klondike.rules import Rules
from ...games.klondike.verified import Solved as Solved
from ...games.klondike.verified import verified_decks
from ...games.outcomes import SearchOutcome, Verdict, length_of
from ...games.registry import AnyRules, game_of
from ...games.result import Result, result_from
from ...games.shuffles.numberings import NUMBERINGS
from ...games.solve import Backend
from ...games.verification import verify_outcome
from ...support.limits import Budget, Limits
from ...support.workers.in_order import KILLED
from ..dealing import JobDealer


def is_fresh(job: Job) -> bool:
    """Whether the job is a seed, or a deal of Klondike that is no more than its 52 cards."""
    return not (deal := job[1]) or (isinstance(deal.piles, Position) and deal.piles.is_fresh())


def abandoned_result(deal: Deal, goal: str) -> Result:
    """For a deal that kills every worker that tries it."""
    return result_from(deal, goal, SearchOutcome(Verdict.UNKNOWN, None, 0, reason=KILLED), None, 0)


@dataclass(frozen=True)
class BulkSolver(JobDealer):
    backend: Backend
    limits: Limits
    tidied: bool

    def solve(self, jobs: Sequence[Job]) -> list[Solved]:
        """Seeks a win for each fresh job, and has it refereed."""
        places = defaultdict[tuple[int, bool], list[int]](list)
        for place, (_, deal, rules) in enumerate(jobs):
            places[id(rules), not deal].append(place)
        if len(places) == 1:
            return self._solve_alike(jobs)
        solved: dict[int, Solved] = {}
        for alike in places.values():
            solved.update(zip(alike, self._solve_alike([jobs[place] for place in alike]), strict=True))
        return [solved[place] for place in range(len(jobs))]

    def result_from(self, job: Job, solved: Solved) -> Result:
        (key, deal, rules), (found, _, nodes, seconds, cards, packed_moves) = job, solved
        if not deal:
            deal = Deal(Position.dealt(unpacked(cards)), rules, self.shuffle, key) if cards else self.deal_of(job)
        names = move_names(packed_moves) if packed_moves else found.moves
        moves = None if names is None or not self.tidied else tuple(names)
        return result_from(deal, "win", found, moves, seconds, nodes)

    def _solve_alike(self, jobs: Sequence[Job]) -> list[Solved]:
        """The jobs have the same rules, and are all seeds or all deals."""
        if not isinstance(rules := jobs[0][2], Rules):
            return [self._solve_alone(job[0], rules) for job in jobs]
        if jobs[0][1]:
            decks: Any = (packed(cast(Position, deal.piles).row_order()) for _, deal, _ in jobs if deal)
        else:
            decks = NUMBERINGS[self.shuffle].row_orders([job[0] for job in jobs])
        return verified_decks(decks, rules, self.backend, self.limits, self.tidied, lambda n: self.name_of(jobs[n]))

    def _solve_alone(self, seed: int, rules: AnyRules) -> Solved:
        game = game_of(rules)
        start, budget = game(game.numbered(self.shuffle, seed, rules), rules), Budget(self.limits)
        found = start.search("win", self.backend, budget, self.tidied)
        verify_outcome(start.referee(), found, f"{self.shuffle} {seed}")
        length = length_of(found.moves) if self.tidied and found.moves is not None else None
        return found, length, found.nodes, budget.elapsed(), b"", b""

"""Solves many deals for a program, on every core."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from ...formats.results.result_file import Job
from ...games.outcomes import SearchOutcome, Verdict
from ...games.registry import AnyRules
from ...games.result import Result, result_from
from ...games.settings import written_settings
from ...games.solve import DEFAULT_LIMITS, Backend, Goal, check_options, verified_result
from ...support.errors import InputError, LimitError
from ...support.limits import Limits
from ...support.progress import with_a_bar
from ...support.workers.in_order import KILLED
from ..streaming import DealsOrSeeds, Study
from .bulk import BulkSolver, Solved, is_fresh


@dataclass(frozen=True)
class _Solver(BulkSolver):
    goal: Goal

    def __call__(self, jobs: list[Job]) -> Sequence[Solved | Result]:
        rule_sets = {id(job[2]): job[2] for job in jobs}
        plain = {key for key, rules in rule_sets.items() if self._asks_only_for_a_win(rules)}
        found: list[Solved | Result] = []
        for is_bulk, alike in groupby(jobs, lambda job: id(job[2]) in plain and is_fresh(job)):
            some = list(alike)
            found += self.solve(some) if is_bulk else map(self._result, some)
        return found

    def name_of(self, job: Job) -> str:
        return f"deals[{job[0]}]" if job[1] else super().name_of(job)

    def _asks_only_for_a_win(self, rules: AnyRules) -> bool:
        return self.goal == "win" and not (self.tidied and written_settings(rules).get("scoring") == "vegas")

    def _result(self, job: Job) -> Result:
        return verified_result(self.deal_of(job), self.goal, self.backend, self.limits, not self.tidied)

    def abandon(self, job: Job) -> Result:
        return result_from(
            self.deal_of(job), self.goal, SearchOutcome(Verdict.UNKNOWN, None, 0, reason=KILLED), None, 0
        )


def solve_many(
    deals: DealsOrSeeds,
    *,
    rules: AnyRules | None = None,
    goal: Goal = "win",
    moves: bool = True,
    jobs: int | None = None,
    limits: Limits = DEFAULT_LIMITS,
    shuffle: str = "pysolfc",
    backend: Backend = "auto",
    progress: bool = False,
) -> Generator[Result, None, None]:
    """Yields the result of each deal or seed, in order. `rules` replace a deal's own, and `limits` are for each.

    Without `moves` it is faster: wins are refereed, but not kept. If the limits are cancelled, it raises LimitError.
    """
    if not isinstance(limits, Limits):
        raise InputError(f"limits must be Limits, not {limits!r}")
    if not moves and goal != "win":
        raise InputError(f"the goal {goal!r} needs moves")
    study = Study(deals, shuffle, rules, jobs, lambda deal: check_options(deal.rules, goal, backend))
    for_each = limits if study.processes <= 1 else replace(limits, cancel=None)  # an event cannot leave its process
    solver = _Solver(shuffle, backend, for_each, bool(moves), goal)

    def check() -> None:
        if limits.cancel and limits.cancel.is_set():
            raise LimitError("the work was cancelled")

    def results() -> Generator[Result, None, None]:
        for job, found in study.values(solver, solver.abandon, check):
            check()
            yield found if isinstance(found, Result) else solver.result_from(job, found)

    return with_a_bar(results(), study.total, "deal") if progress else results()

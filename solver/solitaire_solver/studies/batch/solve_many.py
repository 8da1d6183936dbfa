"""Solves many deals for a program, on every core."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from ...formats.results.result_file import Job
from ...games.registry import AnyRules
from ...games.result import Result
from ...games.solve import DEFAULT_LIMITS, Backend, Goal, check_options, verified_result
from ...support.errors import InputError, LimitError
from ...support.limits import Budget, Limits
from ...support.progress import with_a_bar
from ..streaming import DealsOrSeeds, Study
from .bulk import BulkSolver, Solved, abandoned_result, is_fresh


@dataclass(frozen=True)
class _Solver(BulkSolver):
    goal: Goal

    def __call__(self, jobs: list[Job]) -> Sequence[Solved | Result]:
        one_for_each_rules = {id(job[2]): job for job in jobs}
        plain = {key for key, job in one_for_each_rules.items() if self._asks_only_for_a_win(job)}
        found: list[Solved | Result] = []
        for is_bulk, alike in groupby(jobs, lambda job: id(job[2]) in plain and is_fresh(job)):
            some = list(alike)
            found += self.solve(some) if is_bulk else map(self._result, some)
        return found

    def name_of(self, job: Job) -> str:
        return f"deals[{job[0]}]" if job[1] else super().name_of(job)

    def _asks_only_for_a_win(self, job: Job) -> bool:
        return self.goal == "win" and not (self.tidied and self.deal_of(job).solitaire.is_for_money)

    def _result(self, job: Job) -> Result:
        return verified_result(self.deal_of(job), self.goal, self.backend, self.limits, not self.tidied)

    def abandon(self, job: Job) -> Result:
        return abandoned_result(self.deal_of(job), self.goal)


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
    solver, budget = _Solver(shuffle, backend, for_each, bool(moves), goal), Budget(limits)

    def check() -> None:
        if budget.is_cancelled():
            raise LimitError(budget.why_stopped())

    def results() -> Generator[Result, None, None]:
        for job, found in study.values(solver, solver.abandon, check):
            check()
            yield found if isinstance(found, Result) else solver.result_from(job, found)

    return with_a_bar(results(), study.total, "deal") if progress else results()

"""A second opinion on each loss of a batch, from the backend that did not decide it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from ...formats.results.result_file import Job
from ...formats.results.rows import Row, StoredRow, key_of
from ...games.deal import Deal
from ...games.outcomes import Verdict
from ...games.registry import GAMES, AnyRules, require_backend
from ...games.result import Result, result_fields
from ...games.solve import Backend, solve, verified_result
from .tasks import JobResult, SolveTask


def require_second_backend(rules: AnyRules) -> None:
    require_backend(rules, "cpsat", "a recheck, which needs a second backend,")


def _has_second_backend(row: Row) -> bool:
    return "cpsat" in GAMES[row["game"]].backends


def awaits_recheck(row: Row) -> bool:
    is_confirmed = row.get("confirmed_by") in ("dfs", "cpsat")
    return _has_second_backend(row) and row["verdict"] == Verdict.UNWINNABLE and not is_confirmed


def _has_doubtful_score(row: Row) -> bool:
    """Whether the row is a best score from release 0.1.0, which had no version and could prove one too low."""
    return row["goal"] == "max-score" and row.get("optimal") is True and not row.get("version")


@dataclass(frozen=True)
class Recheck:
    task: SolveTask

    def new_deal(self, job: Job) -> JobResult:
        result = self.task.result_of(job)
        if awaits_recheck(result_fields(result)):
            opinion = self._second_opinion(result.deal, result.backend)
            if opinion.verdict.is_win:
                return self._corrected(job, opinion)
            if opinion.verdict is Verdict.UNWINNABLE:
                result = replace(result, confirmed_by=opinion.backend)
        return self.task.done(job, result, {})

    def stored_loss(self, job: Job, stored: StoredRow) -> JobResult:
        opinion = self._second_opinion(self.task.deal_of(job), stored.row.get("backend"))
        if opinion.verdict.is_win:
            return self._corrected(job, opinion)
        agrees = opinion.verdict is Verdict.UNWINNABLE
        if _has_doubtful_score(stored.row):
            best = solve(opinion.deal, goal="max-score", backend="dfs", limits=self.task.limits)
            if (best.score or 0) > (stored.row.get("score") or 0):
                both_lose = agrees and best.verdict is Verdict.UNWINNABLE
                return self._corrected(job, replace(best, confirmed_by="cpsat" if both_lose else None))
            agrees = agrees and bool(best.optimal)  # or the mark would keep the score from being tried again
        if not agrees:
            return self.task.kept(stored)
        return self.task.restated(job, self.task.amending(stored, {"confirmed_by": opinion.backend}))

    def _second_opinion(self, deal: Deal, first: str | None) -> Result:
        """The other backend's result. If that is a win, it meets the task's goal."""
        other: Backend = "dfs" if first == "cpsat" else "cpsat"
        # Asked for the score, the search would take over from a CP-SAT that met a limit, and so confirm itself.
        if self.task.goal == "max-score" or deal.solitaire.is_for_money:
            verdict = verified_result(deal, "win", other, self.task.limits, verdict_only=True)
            if not verdict.verdict.is_win:
                return verdict
        return solve(deal, goal=self.task.goal, backend=other, limits=self.task.limits)

    def _corrected(self, job: Job, result: Result) -> JobResult:
        name = self.task.name_of(job)
        fault = f"was called unwinnable, but {result.backend} wins it"
        if not result.verdict.is_win:
            fault = f"had too low a score, as {result.score} can be reached"
        return self.task.done(job, result, {})._replace(correction=f"{name} {fault}; its row is corrected")


@dataclass
class Losses:
    """The counts of a file's losses after a recheck."""

    confirmed: int = 0
    met_a_limit: int = 0
    passed_over: Counter[str] = field(default_factory=Counter)  # for each game that has no second backend
    outside: int = 0  # unconfirmed, and not among the seeds that were given
    first_outside: int = 0
    last_outside: int = 0


def losses_in(rows: Iterable[Row], seeds: range | None) -> Losses:
    losses = Losses()
    for row in rows:
        if row["verdict"] not in (Verdict.UNWINNABLE, Verdict.LOST):
            continue
        if not _has_second_backend(row):
            losses.passed_over[row["game"]] += 1
        elif not awaits_recheck(row):
            losses.confirmed += 1
        elif seeds is None or key_of(row) in seeds:
            losses.met_a_limit += 1
        else:
            losses.first_outside = losses.first_outside if losses.outside else key_of(row)
            losses.last_outside = key_of(row)
            losses.outside += 1
    return losses

"""What is still to be done for each job of a batch that has a file of results."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ...formats.results.result_file import Job, ResultFile
from ...formats.results.rows import Row, StoredRow, may_be_a_false_loss
from ...games.deal import Deal
from ...games.outcomes import Verdict
from ...support.workers.in_order import KILLED
from .recheck import Recheck, awaits_recheck
from .tasks import JobResult, SolveTask


class PendingJob(NamedTuple):
    job: Job
    stored: StoredRow | None
    lacks_transcript: bool = False


def _met_a_limit(row: Row) -> bool:
    return row["verdict"] == Verdict.UNKNOWN or row.get("optimal") is False


@dataclass(frozen=True)
class Resumer:
    task: SolveTask
    retry: bool
    recheck: bool

    def to_do(
        self,
        results: ResultFile,
        jobs: Iterable[Job],
        lacks: Callable[[int, str, Deal], bool],
        on_kept: Callable[[Row], object],
    ) -> Iterator[PendingJob]:
        """Yields the jobs that still need work. `lacks` tells whether a job's transcript is missing."""
        for job, rows in results.paired(jobs):
            if not (stored := rows[0] if rows else None) or self._retries(stored):
                yield PendingJob(job, stored)
                continue
            lacks_transcript = self.task.has_transcript(job, Verdict(stored.row["verdict"])) and lacks(
                job[0], self.task.label_of(stored.row["rules"]), self.task.deal_of(job)
            )
            is_doubted = (self.recheck and awaits_recheck(stored.row)) or may_be_a_false_loss(stored.row)
            if lacks_transcript or is_doubted or self._lacks_rating(stored):
                yield PendingJob(job, stored, lacks_transcript)
            else:
                on_kept(stored.row)

    def _retries(self, stored: StoredRow) -> bool:
        return self.retry and _met_a_limit(stored.row)

    def _lacks_rating(self, stored: StoredRow) -> bool:
        return self.task.rate and stored.row.get("rating") is None

    def __call__(self, pending: PendingJob) -> JobResult:
        job, stored, lacks_transcript = pending
        if not stored or self._retries(stored):
            return Recheck(self.task).new_deal(job) if self.recheck else self.task(job)
        done = self.task.kept(stored)
        if is_rated := self._lacks_rating(stored):
            stored = self.task.amending(stored, {"rating": self.task.deal_of(job).solitaire.rating()})
        if self.recheck and awaits_recheck(stored.row):
            done = Recheck(self.task).stored_loss(job, stored)
        if not done.lines and may_be_a_false_loss(stored.row):
            return self._solved_again(job, stored)
        if not done.lines and is_rated:
            done = self.task.restated(job, stored)
        if not lacks_transcript or done.transcript:
            return done
        again = self.task(job)  # the row stands; it may hold no moves
        shortfall = f"no transcript for {self.task.name_of(job)}, which is {again.outcome()[1]} this time"
        return done._replace(transcript=again.transcript, shortfall=None if again.transcript else shortfall)

    def _solved_again(self, job: Job, stored: StoredRow) -> JobResult:
        """Solves a doubtful loss again. The new row replaces the stored one, even if a limit leaves it unknown."""
        result, name = self.task.result_of(job), self.task.name_of(job)
        done, fault = self.task.done(job, result, {}), None
        if result.verdict is not Verdict.UNWINNABLE:
            fault = f"was called unwinnable by release 0.1.0, and is {result.verdict}"
        elif (result.score or 0) > (stored.row.get("score") or 0):
            fault = f"had too low a score, as {result.score} can be reached"
        return done._replace(correction=fault and f"{name} {fault}; its row is corrected")

    def abandon(self, pending: PendingJob) -> JobResult:
        if not pending.stored:
            return self.task.abandon(pending.job)
        shortfall = f"the row of {self.task.name_of(pending.job)} is left as it is, as {KILLED}"
        return self.task.kept(pending.stored)._replace(shortfall=shortfall)

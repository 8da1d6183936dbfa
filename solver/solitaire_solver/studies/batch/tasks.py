"""What a worker does with one deal of a batch."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, groupby
from typing import NamedTuple

from ...formats.results.result_file import Job, Mismatch
from ...formats.results.rows import COLUMNS, Row, StoredRow, amended, encoded, is_generated, named_settings
from ...formats.results.run_tally import Share
from ...formats.transcripts.writing import format_transcript
from ...games.outcomes import Verdict
from ...games.registry import AnyRules
from ...games.result import RESULT_FIELDS, Result, result_fields
from ...games.settings import written_settings
from ...games.solve import Backend, Goal, verified_result
from ...support.limits import Limits
from ...support.workers.in_order import KILLED
from ..dealing import JobDealer
from .bulk import BulkSolver, abandoned_result, is_fresh
from .bulk_rows import BulkRows


class JobResult(NamedTuple):
    """The outcome of one job, or of many with their rows joined, so that writing them is one call."""

    key: int  # of the first job
    verdicts: Counter[tuple[str, str]]  # by the label of the rules, and the verdict
    lines: tuple[str, ...] = ()  # the rows in each of the task's encodings; none if the stored row stands
    transcript: str | None = None
    correction: str | None = None  # what was wrong with the row that this one replaces
    shortfall: str | None = None  # why a verdict or a transcript that is due is missing
    share: Share | None = None  # of a tally

    def outcome(self) -> tuple[str, str]:
        """The label and the verdict of a single job."""
        [outcome] = self.verdicts
        return outcome


def _may_be_generated(row: Row) -> bool:
    """Whether `generate` may have written the row. JSON has every field, and CSV only those with a value."""
    is_a_rated_win = row.get("rating") is not None and Verdict(row["verdict"]).is_win
    return is_a_rated_win and row.get("version") == "0.3.0" and bool(row.get("line")) and "confirmed_by" not in row


@dataclass(frozen=True)
class SolveTask(JobDealer):
    goal: Goal
    backend: Backend
    limits: Limits
    with_moves: bool
    encodings: tuple[str, ...]  # that of the file, if there is one, comes last
    transcript_format: str | None
    columns: tuple[str, ...] = COLUMNS  # fewer in the CSV file of an older release
    varied: tuple[str, ...] = ()  # the settings of which the batch has several values
    verdict_only: bool = False
    rate: bool = False
    is_tallied: bool = False

    def __call__(self, job: Job) -> JobResult:
        return self.many([job])[0]

    def many(self, jobs: Sequence[Job]) -> list[JobResult]:
        """The results of jobs whose rows follow each other. Those that are solved in bulk together have one."""
        rule_sets = {id(job[2]): job[2] for job in jobs}
        labels = {key: self.label_of(written_settings(rules)) for key, rules in rule_sets.items()}
        plain = {key for key, rules in rule_sets.items() if self.needs_no_move_names(rules)}

        def fits_a_template(job: Job) -> bool:
            return id(job[2]) in plain and (not job[1] or (job[1].seed is None and is_fresh(job)))

        if jobs and not jobs[0][1] and len(plain) == len(rule_sets):  # seeds, which need no look each
            return [self._in_bulk(jobs, labels)]
        results: list[JobResult] = []
        for fit, alike in groupby(jobs, fits_a_template):
            if fit:
                results.append(self._in_bulk(list(alike), labels))
            else:
                results += [self.done(job, self.result_of(job), {}) for job in alike]
        return results

    def needs_no_move_names(self, rules: AnyRules) -> bool:
        has_points = not self.verdict_only and written_settings(rules).get("scoring")
        return self.goal == "win" and not (self.with_moves or self.transcript_format or has_points or self.rate)

    def _in_bulk(self, jobs: Sequence[Job], labels: dict[int, str]) -> JobResult:
        solved = BulkSolver(self.shuffle, self.backend, self.limits, not self.verdict_only).solve(jobs)
        rows = BulkRows(self, jobs, solved)
        lines = tuple(rows.lines(encoding, self._columns_in(encoding)) for encoding in self.encodings)
        outcomes = [(labels[id(job[2])], one[0].verdict) for job, one in zip(jobs, solved, strict=True)]
        return JobResult(jobs[0][0], Counter(outcomes), lines, share=rows.share() if self.is_tallied else None)

    def _columns_in(self, encoding: str) -> tuple[str, ...]:
        return self.varied if encoding == "text" else self.columns

    def name_of(self, job: Job) -> str:
        label = self.label_of(written_settings(job[2]))
        return super().name_of(job) + (label and f" at {label}")

    def abandon(self, job: Job) -> JobResult:
        """The `unknown` row of a deal that kills every worker that tries it."""
        done = replace(self, transcript_format=None).done(job, abandoned_result(self.deal_of(job), self.goal), {})
        return done._replace(shortfall=f"{self.name_of(job)} is unknown, as {KILLED}")

    def result_of(self, job: Job) -> Result:
        return verified_result(self.deal_of(job), self.goal, self.backend, self.limits, self.verdict_only)

    def objection(self, row: Row) -> str | None:
        if row.get("player"):
            return Mismatch.GAMES
        if is_generated(row):
            return Mismatch.GENERATED
        if row.get("goal") != self.goal:
            return f"it was made with goal {row.get('goal')}, not {self.goal}"
        if ("moves" in row) != self.with_moves:
            return Mismatch.LACKS_MOVES if self.with_moves else Mismatch.HAS_MOVES
        return None

    def objection_to_all(self, rows: Iterable[Row]) -> str | None:
        """Refuses a CSV file of release 0.3.0 that may be a generated list, which looks like a rated batch of wins."""
        rows = iter(rows)
        if self.rate or not (first := next(rows, None)) or not all(map(_may_be_generated, chain([first], rows))):
            return None
        return Mismatch.GENERATED_OR_RATED

    def must_keep(self, rows: Iterable[Row]) -> list[str]:
        return []

    def has_transcript(self, job: Job, verdict: Verdict) -> bool:
        if not self.transcript_format:
            return False
        return verdict.is_win or self.goal == "max-score" or self.deal_of(job).solitaire.is_for_money

    def done(self, job: Job, result: Result, more_fields: Row) -> JobResult:
        row = result_fields(result) | self.origin(job) | ({"moves": result.moves} if self.with_moves else {})
        row |= more_fields | ({"rating": result.deal.solitaire.rating()} if self.rate else {})
        has_transcript = self.has_transcript(job, result.verdict)
        transcript = format_transcript(result, self.transcript_format or "") if has_transcript else None
        lines = tuple(encoded(row, encoding, self._columns_in(encoding)) for encoding in self.encodings)
        share = Share.of(row) if self.is_tallied else None
        return JobResult(job[0], Counter([self.outcome_of(row)]), lines, transcript, share=share)

    def kept(self, stored: StoredRow) -> JobResult:
        return JobResult(stored.key, Counter([self.outcome_of(stored.row)]))

    def outcome_of(self, row: Row) -> tuple[str, str]:
        return self.label_of(row["rules"]), row["verdict"]

    def label_of(self, settings: Row) -> str:
        """Names one of the batch's sets of rules, as in `draw 1, passes 3`. It is empty if there is only one."""
        return ", ".join(named_settings(settings, self.varied))

    def amending(self, stored: StoredRow, fields: Row) -> StoredRow:
        return StoredRow(stored.key, amended(stored.line, fields, self.columns), stored.row | fields)

    def restated(self, job: Job, stored: StoredRow) -> JobResult:
        """The result for a stored row that has been amended."""
        row = dict.fromkeys([*RESULT_FIELDS, *self.origin(job)]) | stored.row  # with the nulls that CSV leaves out
        printed = (encoded(row, encoding, self._columns_in(encoding)) for encoding in self.encodings[:-1])
        return self.kept(stored)._replace(lines=(*printed, stored.line))

"""Solves a range of seeds into a tally, which takes little room however long the run is."""

import json
from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from itertools import chain, repeat
from pathlib import Path
from time import perf_counter

from ...formats.results.result_file import Job
from ...formats.results.rows import Row, StoredRow, json_line, key_of, rules_of
from ...formats.results.run_tally import KIND, LARGEST_TALLY, RunTally, begins_as_a_tally
from ...games.outcomes import Verdict
from ...games.solve import check_options
from ...support.ctrl_c import ctrl_c_postponed
from ...support.errors import ErrorKind, InputError, file_errors
from ...support.files import is_a_stream, locked, replacing
from ...support.lock import Lock
from ...support.reporter import Reporter
from ...support.sources import opened
from ...support.workers.in_order import WorkerOptions, in_chunks, in_order
from ..dealing import JobDealer
from ..deals import SeedRange
from ..output import OutputOptions
from .recheck import Recheck, awaits_recheck, losses_in, require_second_backend
from .run import BatchOptions, BatchSummary
from .tasks import JobResult

SECONDS_BETWEEN_SAVES = 0.5, 10.0  # a tenth of the time so far, within these bounds


class _TallyFile:
    def __init__(self, path: Path, lock: Lock, run: RunTally) -> None:
        self.path, self.lock, self.run = path, lock, run
        self.begun = self.saved = perf_counter()

    def save(self) -> None:
        with ctrl_c_postponed(), replacing(self.path, lock=self.lock) as file:
            file.write(self.run.text())
        self.saved = perf_counter()

    def save_if_due(self) -> None:
        least, most = SECONDS_BETWEEN_SAVES
        if perf_counter() - self.saved > min(most, max(least, (self.saved - self.begun) / 10)):
            self.save()


def _resumed(path: Path, kind: Row) -> RunTally:
    with opened(path, is_input=False) as file, file_errors("read", path):
        text = file.read(LARGEST_TALLY + 1)
    if not text:
        return RunTally(kind)
    if not begins_as_a_tally(text):
        raise InputError(f"{path} is left as it is, because it is no tally")
    run = RunTally.read(text, str(path))
    for name in (name for name in KIND if run.kind[name] != kind[name]):
        raise InputError(f"{path} is left as it is, because it was made with {name} {run.kind[name]}, not {kind[name]}")
    return run


@contextmanager
def _tally_file(path: Path, kind: Row, force: bool) -> Iterator[_TallyFile]:
    """Opens a tally to go on with it, and saves it at any end. With `force`, any other file is begun afresh."""
    if is_a_stream(path):
        raise InputError(f"{path} is not a regular file")
    with locked(path) as lock:
        try:
            run = _resumed(path, kind)
        except InputError as error:
            if not force:
                raise InputError(str(error), ErrorKind.OTHER_RESULTS, other_players=[]) from None
            run = RunTally(kind)
        (file := _TallyFile(path, lock, run)).save()
        try:
            yield file
        finally:
            file.save()


def run_tally(
    seeds: SeedRange,
    how: BatchOptions,
    output: OutputOptions,
    workers: WorkerOptions,
    reporter: Reporter,
    summary: BatchSummary,
) -> Generator[str, None, None]:
    """Solves the seeds that the tally at the output's path lacks, and yields their rows only if JSON is wanted."""
    assert output.path
    started, dealer, [rules] = perf_counter(), JobDealer(seeds.shuffle), seeds.rule_sets
    check_options(rules, how.goal, how.backend)
    if how.recheck:
        require_second_backend(rules)
    task = output.task(dealer, how.goal, how.backend, how.limits, *(["json"] if output.as_json else []))
    task = replace(task, verdict_only=how.verdict_only, is_tallied=True)
    identity = dealer.identity(next(seeds.jobs())) | {"goal": how.goal}
    with _tally_file(output.path, {name: identity[name] for name in KIND}, output.force) as file:
        run = file.run
        passed_over = set() if how.retry_unknown else set(run.unknown)
        summary.done_before = sum(run.verdicts.wins_and_losses()) + len(passed_over)
        numbers: Iterator[int] = chain.from_iterable(run.verdicts.missing_from(seeds.numbers))
        numbers = (seed for seed in numbers if seed not in passed_over) if passed_over else numbers
        jobs = zip(numbers, repeat(None), repeat(rules))
        total = seeds.numbers.stop - seeds.numbers.start
        with (
            reporter.progress(max(total, summary.done_before), "deal", output.as_json) as count,
            closing(in_chunks(task.many, jobs, *workers, task.abandon)) as work,
        ):
            count(summary.done_before)
            for done in work:
                assert done.share
                with ctrl_c_postponed():
                    run.add(done.share)
                if done.shortfall:
                    reporter.warn(done.shortfall)
                file.save_if_due()
                count(done.verdicts.total())
                yield from done.lines
        if how.recheck:
            recheck = Recheck(replace(task, encodings=("json",), is_tallied=False))
            summary.corrected = _recheck(file, recheck, seeds.numbers, workers, reporter)
            summary.losses = losses_in(sorted(run.hardest, key=key_of), seeds.numbers)
    is_forced = any(row["verdict"] in (Verdict.WON, Verdict.LOST) for row in run.hardest)
    names = (Verdict.WON, Verdict.LOST) if is_forced else (Verdict.WINNABLE, Verdict.UNWINNABLE)
    counts = zip((*names, Verdict.UNKNOWN), (*run.verdicts.wins_and_losses(), len(run.unknown)), strict=True)
    summary.verdicts.update({("", verdict): count for verdict, count in counts})
    summary.seconds = perf_counter() - started


def _second_opinion(recheck: Recheck, row: Row) -> JobResult:
    job: Job = key_of(row), None, rules_of(row)
    return recheck.stored_loss(job, StoredRow(job[0], json_line(row), row))


def _recheck(file: _TallyFile, recheck: Recheck, seeds: range, workers: WorkerOptions, reporter: Reporter) -> int:
    """Puts the losses whose rows are kept to the other backend, and returns how many it wins."""
    file.run.keep_the_hardest()
    rows, corrected = [row for row in file.run.hardest if awaits_recheck(row) and key_of(row) in seeds], 0
    work = in_order(partial(_second_opinion, recheck), rows, *workers, lambda row: JobResult(key_of(row), Counter()))
    with reporter.progress(len(rows), "loss") as count, closing(work):
        for row, done in zip(rows, work, strict=True):
            with ctrl_c_postponed():
                if done.lines:
                    row |= json.loads(done.lines[0])
                if Verdict(row["verdict"]).is_win:
                    file.run.verdicts.correct_to_a_win(done.key)
            if done.correction:
                reporter.warn(done.correction)
                corrected += 1
            file.save_if_due()
            count()
    return corrected

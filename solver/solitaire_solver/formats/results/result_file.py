"""A file of results that can be interrupted at any point and resumed.

Rows past the last are appended. A row that belongs earlier is appended to a side file, which is merged in by writing
a new file and renaming it. So at every moment the file is in order, and at worst its last line is cut short.

Windows neither replaces nor removes a file that is open, so every reader and writer is closed first.
"""

import heapq
import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from enum import StrEnum
from functools import partial
from itertools import groupby
from operator import attrgetter, itemgetter
from pathlib import Path
from typing import Protocol, TextIO

from ...games.deal import Deal
from ...games.registry import AnyRules
from ...games.settings import written_settings
from ...support.errors import ErrorKind, InputError, file_errors
from ...support.files import is_a_stream, locked, replacing
from ...support.lock import Lock
from ...support.sources import bounded_lines, opened
from .reading import readable_rows, rows_in, what_was_changed
from .rows import BOM, COLUMNS, CSV_HEADER, Row, StoredRow, amended, columns_under, json_line, key_of, variant_of
from .run_tally import TALLY_START, begins_as_a_tally
from .side_file import set_aside, side_of

# A seed, or a deal from a file with the line on which it begins; and the rules to play it by.
Job = tuple[int, Deal | None, AnyRules]


class Mismatch(StrEnum):
    """Why a file's rows are not of the kind that is being written."""

    GAMES = "it holds the games of players"
    BATCH = "it holds the results of a batch"
    GENERATED = "it is a list of winnable deals"
    GENERATED_OR_RATED = "it is a list of winnable deals, or was made with ratings"
    HAS_MOVES = "it was made with moves"
    LACKS_MOVES = "it was made without moves"


class RowProducer(Protocol):
    """What a result file needs to know about the work that writes its rows."""

    def identity(self, job: Job) -> Row:
        """The fields by which a row is known to be this job's."""

    def objection(self, row: Row) -> str | None:
        """Why the new rows cannot share a file with this stored row, or None if they can."""

    def objection_to_all(self, rows: Iterable[Row]) -> str | None:
        """Why the new rows cannot join these, where only all of them together show it; or None."""

    def must_keep(self, rows: Iterable[Row]) -> list[str]:
        """The players among these rows whose games may not be lost, even by force."""


class _RefusalError(InputError):
    """The file belongs to another batch."""


def encoding_of(path: Path) -> str:
    return "csv" if path.suffix.lower() == ".csv" else "json"


def _open(path: Path, mode: str) -> TextIO:
    file: TextIO = path.open(mode, encoding="utf-8", errors="surrogateescape", newline="")  # type: ignore[assignment]
    return file


def _lines(path: Path) -> Iterator[tuple[str, Row | None]]:
    with _open(path, "r") as file:
        try:
            yield from rows_in(bounded_lines(file), str(path))
        except InputError as error:
            raise _RefusalError(f"{error}; the file is left as it is") from None


def _rows(path: Path) -> Generator[StoredRow, None, None]:
    return (StoredRow(key_of(row), line, row) for line, row in _lines(path) if row)


class ResultFile:
    """An open file of results, with a row for each job, or one for each player of that job.

    `first` has the jobs of the first deal, one for each set of rules.
    """

    def __init__(
        self, path: Path, producer: RowProducer, first: Sequence[Job], lock: Lock, warn: Callable[[str], None]
    ) -> None:
        self.path, self.side_path, self.producer, self.lock = path, side_of(path), producer, lock
        self.first, self.from_seeds = first, first[0][1] is None
        identities = [producer.identity(job) for job in first]
        self.first_line = json_line(identities[0]).partition("}")[0]  # as far as it is known beforehand
        self.expected = [{name: value for name, value in one.items() if name != "seed"} for one in identities]
        self.open_files = ExitStack()
        self.writers: dict[Path, TextIO] = {}
        self._resume()
        for job in first:
            self._require_columns_for(job)
        if objection := producer.objection_to_all(self.rows()):
            raise self._refusal(objection)
        if self.side_path.exists() and self._owns_its_side_file():
            self.merge()
            self._resume()
        set_aside(path, warn)

    def _owns_its_side_file(self) -> bool:
        """Whether the side file is this file's. One left by a deleted file has rows past this one's last."""
        try:
            with locked(self.side_path):
                return self.last_key >= 0 and self._repair(self.side_path) <= self.last_key
        except _RefusalError:
            return False

    def _resume(self) -> None:
        with _open(self.path, "r") as file:
            self.columns = columns_under(file.readline().removeprefix(BOM))
        self.header = ",".join(self.columns) + "\n" if encoding_of(self.path) == "csv" else ""
        self.last_key = self._repair(self.path)

    def _repair(self, path: Path) -> int:
        """Checks every row, then ends the file on a whole line, and returns the last key."""
        last_key, size, last_line, which = -1, 0, "", "it" if path == self.path else path.name
        previous: Row = {}
        variants: set[object] = set()  # of the earlier rows with this row's key
        with opened(path, is_input=False) as file:
            if begins_as_a_tally(file.read(TALLY_START)):
                raise self._refusal(f"{which} is a tally")
        if change := what_was_changed(path):
            raise self._refusal(f"{which} was saved again {change}, which can be summed up and not added to")
        for line, row in _lines(path):
            if not size and not (self._is_header(line.removeprefix(BOM)) if self.header else row):
                raise self._refusal(f"{which} does not begin as a {encoding_of(self.path).upper()} batch does")
            if row:
                self._check_kind(row)
                variants = variants | {variant_of(previous)} if key_of(row) == last_key else set()
                if key_of(row) < last_key or (variants and variant_of(row) in variants):
                    raise self._refusal("its rows are out of order")
                previous = row
            size += len(line.encode("utf-8", "surrogateescape"))
            last_key, last_line = key_of(row) if row else last_key, line
        if not size and not self._may_be_its_own_start(path):
            raise self._refusal(f"{which} is cut short, and is not the start of these results")
        if self.header and (size == len(last_line) and not last_line.endswith("\n")):
            size = 0  # the header may lack its last columns, so it is written again
        os.truncate(path, size)
        with _open(path, "a") as file:
            file.write(self.header if not size else "" if last_line.endswith("\n") else "\n")
        return last_key

    def _may_be_its_own_start(self, path: Path) -> bool:
        """Whether a file with no whole line may be the start of these results. A side file always may."""
        with _open(path, "r") as file:
            start = file.read(len(self.first_line))
        return path == self.side_path or (self.header or self.first_line).startswith(start[: len(self.header) or None])

    def _is_header(self, line: str) -> bool:
        return line.rstrip() == self.header.rstrip() or self.header.startswith(line)

    def _check_kind(self, row: Row) -> None:
        if "title" in row and row.get("deal") and row.get("line") is None and not self.header:
            raise self._refusal("it is a transcript")
        if objection := self.producer.objection(row):
            raise self._refusal(objection)
        if self.from_seeds:
            self._check(row, self.expected)
        if (row.get("line") is None) != self.from_seeds:
            raise self._refusal(f"it was made from {'a file of deals' if self.from_seeds else 'seeds'}")

    def _check(self, row: Row, identities: list[Row]) -> None:
        """Refuses a row that has none of these identities, which differ only in their rules."""
        for name, value in next((one for one in identities if one["rules"] == row["rules"]), identities[0]).items():
            if row.get(name) != value:
                other = "other deals" if name in ("deal", "line", "seed") else f"{name} {row.get(name)}, not {value}"
                raise self._refusal(f"it was made with {other}")

    def _require_columns_for(self, job: Job) -> Job:
        """Refuses an older CSV file that has no column for one of the job's rules, which its row would then hide."""
        if self.header and self.columns != COLUMNS:
            for name in (self.producer.identity(job).get("rules") or {}).keys() - self.columns:
                raise self._refusal(f"it is of an older release, and has no column for {name}")
        return job

    def _refusal(self, cause: str) -> InputError:
        return _RefusalError(f"{self.path} is left as it is, because {cause}", path=self.path, mismatch=cause)

    def rows(self) -> Iterator[Row]:
        return (stored.row for stored in _rows(self.path))

    def paired(self, jobs: Iterable[Job]) -> Iterator[tuple[Job, list[StoredRow]]]:
        """Yields each job with the rows that it already has."""
        groups = groupby(self.open_files.enter_context(closing(_rows(self.path))), attrgetter("key"))
        key, stored, last_job = -1, [], -1
        for last_job, alike in groupby(self.appendable(jobs), itemgetter(0)):
            # Past the last row no list is made, as it would wait for the next deal.
            of_one_deal = (list if key < self.last_key else iter)(alike)
            while key < min(last_job, self.last_key):
                key, same = next(groups)
                stored = list(same)
                if not self.from_seeds and key <= last_job:
                    identities = [self.producer.identity(job) for job in of_one_deal]
                    for one in stored:
                        self._check(one.row, identities)
            for job in of_one_deal:
                rules = written_settings(job[2]) if key == last_job else None
                yield job, [one for one in stored if one.row["rules"] == rules]
        if not self.from_seeds and last_job < self.last_key:
            raise self._refusal("it was made with other deals")

    def appendable(self, jobs: Iterable[Job]) -> Iterable[Job]:
        """Checks that the file has a place for the rules of each job."""
        return jobs if self.from_seeds else (self._require_columns_for(job) for job in jobs)

    def widen(self, needed: Iterable[str]) -> tuple[str, ...]:
        """If an older CSV file lacks a needed column, adds all that it lacks, and returns their names."""
        if set(needed) <= set(self.columns):
            return ()
        missing = COLUMNS[len(self.columns) :]
        next(self.paired(self.first))  # a file that is plainly of other deals is refused untouched
        self._rewrite(CSV_HEADER, (amended(stored.line, {}, COLUMNS) for stored in _rows(self.path)))
        self._resume()
        return missing

    def drop(self, is_unwanted: Callable[[Row], bool]) -> None:
        kept = (stored.line.removeprefix(BOM) for stored in _rows(self.path) if not is_unwanted(stored.row))
        self._rewrite(self.header, kept)
        self._resume()

    def add(self, key: int, line: str) -> None:
        path = self.side_path if key <= self.last_key else self.path
        try:
            if not (file := self.writers.get(path)):
                file = self.writers[path] = self.open_files.enter_context(_open(path, "a"))
                file.write(self.header if path is self.side_path else "")
            file.write(line)
            file.flush()
        except OSError:
            with file_errors("write", path):  # entered only after a failure, as it would slow every row
                raise

    def close(self) -> None:
        self.writers.clear()
        with file_errors("write", self.path):
            self.open_files.close()

    def merge(self) -> None:
        """Merges the side file in. Each of its rows replaces any with the same key, player and rules."""
        rows = heapq.merge(_rows(self.path), _rows(self.side_path), key=attrgetter("key"))
        latest = ({variant_of(one.row): one.line for one in same} for _, same in groupby(rows, attrgetter("key")))
        self._rewrite(self.header, (line.removeprefix(BOM) for lines in latest for line in lines.values()))
        self.side_path.unlink()

    def _rewrite(self, header: str, lines: Iterable[str]) -> None:
        self.close()
        with replacing(self.path, lock=self.lock) as file:
            file.write(header)
            file.writelines(lines)


def _is_refused(resume: Callable[[], ResultFile], jobs: Generator[Job, None, None] | None) -> bool:
    try:
        with closing(resume()) as results:
            if jobs is None:
                next(results.paired(results.first))
            else:
                with closing(jobs):
                    deque(results.paired(jobs), maxlen=0)  # pairing checks each row against its job
    except _RefusalError:
        return True
    return False


def _must_keep(path: Path, producer: RowProducer) -> list[str]:
    """The players whose games in the file must be kept. Lines are read singly, as any of them may be bad."""
    with opened(path, is_input=False) as file:
        return producer.must_keep(readable_rows(file))


@contextmanager
def result_file(
    path: Path,
    producer: RowProducer,
    first: Sequence[Job],
    warn: Callable[[str], None],
    force: bool,
    all_jobs: Generator[Job, None, None] | None,
) -> Iterator[ResultFile]:
    """Opens a file of results to go on with a run. With `force`, a file of another run is emptied first."""
    if is_a_stream(path):
        raise InputError(f"{path} is not a regular file", ErrorKind.NOT_A_FILE)
    path = path.resolve() if path.is_symlink() else path
    with locked(path) as lock:
        resume, results = partial(ResultFile, path, producer, first, lock, warn), None
        if force and _is_refused(resume, all_jobs) and not _must_keep(path, producer):
            os.truncate(path, 0)
        try:
            with closing(results := resume()):
                yield results
        except _RefusalError as error:
            if results and not results.from_seeds:  # a file of other deals is noticed only as it is read
                results.side_path.unlink(missing_ok=True)
            others = _must_keep(path, producer)
            raise InputError(str(error), ErrorKind.OTHER_RESULTS, other_players=others, **error.facts) from None
        if results.side_path.exists():
            results.merge()

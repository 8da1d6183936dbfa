"""Puzzles without end, from the games on some deals."""

import json
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import islice

from ...analysis.klondike.puzzles import puzzles_in
from ...formats.results.result_file import Job, encoding_of
from ...formats.results.rows import Row
from ...formats.text.narration import action_words
from ...support.errors import InputError, counted
from ...support.files import write_text
from ...support.limits import Limits
from ...support.overwriting import require_empty
from ...support.reporter import Reporter
from ...support.workers.in_order import WorkerOptions, in_order
from ..dealing import JobDealer
from ..deals import Deals, DealStream
from ..output import OutputOptions

_DRAWS_AMONG = 3  # at most one answer in so many is to turn the stock, or that could be guessed
_PATIENCE = 600  # deals in a row with no puzzle, after which there are taken to be none


def run_puzzles(
    given: Deals,
    count: int,
    tip: str | None,
    limits: Limits,
    output: OutputOptions,
    workers: WorkerOptions,
    reporter: Reporter,
) -> Generator[str, None, None]:
    """Yields the lines that go to no file."""
    deals = DealStream(given, output.force, reporter, "a puzzle")
    path = None if str(output.path) == "-" else output.path
    if path and encoding_of(path) == "csv":
        raise InputError("puzzles are written as rows of JSON, so name a .jsonl file")
    if check := partial(require_empty, path) if path and not output.force else None:
        check()
    lines = []
    with (
        reporter.progress(count, "puzzle", not path) as count_one,
        closing(in_order(partial(_rows_of, deals.dealing, limits), deals.jobs()[1], *workers)) as found,
    ):
        for row in islice(_chosen(found, tip), count):
            lines.append(json.dumps(row) + "\n")
            yield from () if path else [lines[-1] if output.as_json else _text_of(row, len(lines))]
            count_one()
    if path and lines:
        write_text(path, "".join(lines), check)
    if len(lines) < count:
        raise InputError(f"only {counted(len(lines), 'such puzzle')} could be found {given}")


def _rows_of(dealing: JobDealer, limits: Limits, job: Job) -> list[Row]:
    return [puzzle.fields() for puzzle in puzzles_in(dealing.deal_of(job), limits)]


def _chosen(found: Iterable[list[Row]], tip: str | None) -> Iterator[Row]:
    """At most one from each deal, so that none tells of another's cards."""
    draws = chosen = idle = 0
    for rows in found:
        takes_a_draw = _DRAWS_AMONG * draws <= chosen
        fitting = (row for row in rows if (row["tip"] == tip if tip else " " in row["best"] or takes_a_draw))
        if row := next(fitting, None):
            draws, chosen, idle = draws + (" " not in row["best"]), chosen + 1, 0
            yield row
        elif (idle := idle + 1) > _PATIENCE:
            return


def _text_of(row: Row, number: int) -> str:
    return f"# Puzzle {number}\n{row['deal'].rstrip()}\n# Best: {action_words(row['best'])}. {row['why']}\n\n"

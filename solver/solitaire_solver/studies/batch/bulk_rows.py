"""The rows of deals that were solved in bulk, made from templates."""

import heapq
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

from ...formats.deals.writing import cards_text
from ...formats.results.result_file import Job
from ...formats.results.rows import Row, cell_writer, line_pieces
from ...formats.results.run_tally import HARDEST, MARK_OF, SLOW, Share, rounded_time
from ...formats.results.seed_verdicts import OPEN, WON
from ...games.outcomes import SearchOutcome
from ...games.result import result_fields, result_from
from ..dealing import JobDealer
from .bulk import Solved

_NUMBERS = "length", "score", "nodes", "seconds"  # the fields that a template leaves open, beside the deal's own


def _microseconds(solved: list[Solved]) -> list[int]:
    return [int(1e6 * one[3] + 0.5) for one in solved]


@lru_cache(1 << 12)
def _written_time(microseconds: int) -> str:
    return repr(microseconds / 1e6)


class BulkRows(NamedTuple):
    dealer: JobDealer
    jobs: Sequence[Job]
    solved: list[Solved]

    def lines(self, encoding: str, columns: tuple[str, ...]) -> str:
        """All the rows as one text. Those that differ only in their numbers and their deals share a template."""
        templates: dict[object, tuple[str, Callable[[Any], Any]]] = {}
        write_deal, write_title, lines = cell_writer("deal", encoding), cell_writer("title", encoding), []
        times = _microseconds(self.solved)
        for job, (found, length, nodes, _, _, _), time in zip(self.jobs, self.solved, times, strict=True):
            values: tuple[Any, ...] = length, found.score, nodes, _written_time(time), job[0]
            if (deal := job[1]) and encoding != "text":
                values += write_deal(cards_text(deal)), write_title(deal.title)
            kind = found.verdict, found.backend, found.reason, found.confirmed_by, id(job[2])
            if not (template := templates.get(kind)):
                template = templates[kind] = self._template(job, found, values, encoding, columns)
            lines.append(template[0] % template[1](values))
        return "".join(lines)

    def _template(
        self, job: Job, found: SearchOutcome, values: tuple[Any, ...], encoding: str, columns: tuple[str, ...]
    ) -> tuple[str, Callable[[Any], Any]]:
        """A line with `%s` for each value that is not None, and the function that puts those in its order."""
        names = [*_NUMBERS, *(("line", "deal", "title") if job[1] else ("seed",))]
        given = [name for name, value in zip(names, values, strict=False) if value is not None]
        texts, gaps = line_pieces(self._row(job, found), given, encoding, columns)
        return "%s".join(text.replace("%", "%%") for text in texts), itemgetter(*map(names.index, gaps))

    def _row(self, job: Job, found: SearchOutcome) -> Row:
        return result_fields(result_from(self.dealer.deal_of(job), "win", found, None, 0)) | self.dealer.origin(job)

    def share(self) -> Share:
        """What these seeds add to a tally."""
        _, jobs, solved = self
        marks, times = bytes([MARK_OF[one[0].verdict] for one in solved]), _microseconds(solved)
        decided = [n for n, mark in enumerate(marks) if mark != OPEN] if OPEN in marks else range(len(marks))
        decided_times = [times[n] for n in decided]
        spreads = {
            "seconds": Counter[Any](),
            "length": Counter(solved[n][1] for n in decided if marks[n] == WON),
        }
        for time, count in Counter(decided_times).items():
            spreads["seconds"][rounded_time(time / 1e6)] += count
        if solved[0][0].score is not None:  # which a game gives for every deal, or for none
            spreads["score"] = Counter(solved[n][0].score for n in decided)
        for counts in spreads.values():
            del counts[None]
        least = min([SLOW * 1e6, *heapq.nlargest(HARDEST, decided_times)])
        rows = [
            self._row(jobs[n], found) | {"length": length, "nodes": nodes, "seconds": times[n] / 1e6}
            for n in [n for n, time in enumerate(times) if time >= least or marks[n] == OPEN]
            for found, length, nodes, *_ in [solved[n]]
        ]
        return Share([job[0] for job in jobs], marks, spreads, rows)

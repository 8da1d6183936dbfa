"""Reads many deals from a pipe whose writer may wait for each answer before it writes more."""

import re
import warnings
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from ...games.deal import Deal
from ...games.rules import Settings
from ...support.errors import InputWarning
from ..text.lines import Kind
from ..text.skipped_lines import SkippedLines
from .many import DealReader, Reading

# How long a writer must be silent to be taken for waiting. Each line of a transcript may be its last.
SECONDS_AFTER_A_DEAL, SECONDS_IN_A_TRANSCRIPT = 0.02, 1.0


def patience(latest: str) -> float:
    """The silence after this text that makes a pause."""
    if latest.rstrip().endswith("}"):
        return 0
    is_a_transcript = "format:" in latest or "moves:" in latest or latest.count(". ") > 1
    return SECONDS_IN_A_TRANSCRIPT if is_a_transcript else SECONDS_AFTER_A_DEAL


class _RecentLines:
    """The lines from the start of the last deal on, which are read again after a pause."""

    def __init__(self) -> None:
        self.lines, self.before = deque[str](), 0

    def and_then(self, texts: Iterable[str]) -> Iterator[str]:
        yield from list(self.lines)
        for text in texts:
            self.lines.append(text)
            yield text

    def begin_at(self, number: int) -> None:
        while self.before + 1 < number:
            self.lines.popleft()
            self.before += 1


def deals_as_they_come(
    texts: Iterable[str | None], overrides: Sequence[Settings], after: int | None
) -> Iterator[Reading | None]:
    """Like `deals_in`, where None is a pause. At each it yields the last deal if that looks whole, and then None.

    If that deal goes on after all, it is yielded again, with a warning.
    """
    reader, recent, early = DealReader(overrides, after), _RecentLines(), None

    def news(readings: Iterable[Reading]) -> Iterator[Reading]:
        for reading in readings:
            if early and early[0] == reading[0]:
                if _comparable(early) == _comparable(reading):
                    continue
                warnings.warn(f"the deal on line {early[0]} went on after a pause, and is read again", InputWarning, 1)
            yield reading

    for has_lines, burst in groupby(texts, bool):
        if not has_lines:
            continue
        if not reader.splitter.is_past_the_first:  # whose header is read again with it
            reader = DealReader(overrides, after)
        for reading in reader.all_but_the_last(recent.and_then(filter(None, burst)), recent.before):
            recent.begin_at(reading[0])
            yield from news([reading])
        if reader.gap.fault:
            break
        if reader.splitter.is_past_the_first:
            recent.begin_at(reader.splitter.last.lines[0].number)
        if last := _last_if_whole(reader):
            yield from news([last])
            early = last
        yield None
    yield from news(reader.end())


def _last_if_whole(reader: DealReader) -> Reading | None:
    """A deal that cannot be read is whole only with a full pack, or as a closed object of JSON."""
    if not (entry := reader.splitter.last_so_far()):
        return None
    reading, last = reader.read(entry, SkippedLines()), reader.splitter.last
    is_closed = any(line.kind is Kind.DEAL and _is_closed(line.text) for line in entry.lines)
    return reading if is_closed or last.is_full() or any(isinstance(it, Deal) for it in reading[1]) else None


def _is_closed(text: str) -> bool:
    marks = re.sub(r'"(?:[^"\\]|\\.)*+"', "", text)
    return marks.count("{") == marks.count("}") > 0


def _comparable(reading: Reading) -> list[Deal | str]:
    return [it if isinstance(it, Deal) else str(it) for it in reading[1]]

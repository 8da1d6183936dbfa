"""Reads a file of many deals or transcripts."""

from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from itertools import chain, islice
from typing import TypeAlias

from ...games.deal import Deal
from ...games.rules import Settings
from ...support.errors import InputError
from ..deals.assembly import ParsedDeal, assembled
from ..deals.grammar.gap import Gap
from ..deals.grammar.splitting import Entry, Splitter
from ..deals.layouts.plain import PlainForm, plain_form
from ..text.skipped_lines import SkippedLines
from .reading import position_in

# The first line number of a game, and under each set of overrides its position or its error.
Reading: TypeAlias = tuple[int, list[Deal | InputError]]


def deals_in(texts: Iterable[str], overrides: Sequence[Settings], after: int | None) -> Iterator[Reading]:
    reader = DealReader(overrides, after)
    yield from reader.all_but_the_last(texts)
    yield from reader.end()


def games_in(texts: Iterable[str], overrides: Settings) -> Iterator[tuple[int, ParsedDeal | InputError]]:
    """Yields the first line number of each game, with its deal and its moves, or its error."""
    splitter, gap = Splitter(overrides, skipped := SkippedLines()), Gap()
    for entry in chain(splitter.entries(gap.lines_of(texts)), splitter.end()):
        try:
            parsed = assembled(entry.lines, entry.header, overrides, skipped)
        except InputError as error:
            yield entry.start, entry.placed(error)
        else:
            gap.end()
            yield entry.start, parsed
    gap.refuse_if_too_long()
    skipped.warn()


class DealReader:
    def __init__(self, overrides: Sequence[Settings], after: int | None) -> None:
        self.overrides, self.after = overrides, after
        self.splitter, self.gap = Splitter(overrides[0], SkippedLines()), Gap()

    def all_but_the_last(self, texts: Iterable[str], before: int = 0) -> Iterator[Reading]:
        """Reads the lines that follow the file's first `before`, and leaves the last deal in the splitter.

        The first two deals are read with care. As long as the others follow in the plain form of the second, each lies
        between the same lines as that did, and so has its rules. What comes after them is read with care again, as if
        it followed the second.
        """
        rest, opening, at_first = iter(texts), list[str](), deepcopy(self.splitter)
        is_noting = True

        def noted() -> Iterator[str]:
            for text in rest:
                if is_noting:
                    opening.append(text)
                yield text

        careful, found = self.carefully(noted(), Gap(before)), []
        for reading in islice(careful, 2):
            found.append(reading)
            yield reading
        is_noting = False
        if len(found) < 2 or not (form := _plain_form(opening, before, *found)):
            yield from careful
            return
        end = found[1][0] - 1 - before + form.lines_of_cards
        rest, left_out = chain(opening[end:], rest), 0
        lines = list(islice(rest, form.lines))
        deals, following = form.read(lines), []
        # A deal is known to have no more to it only once the next is whole.
        while deals and (next_deals := form.read(following := list(islice(rest, form.lines)))):
            left_out += form.lines
            yield found[1][0] + left_out, [*deals]
            deals, lines = next_deals, following
        rest, self.splitter = chain(opening[:end], lines, following, rest), at_first
        yield from islice(self.carefully(rest, Gap(before, before + end, left_out)), 2, None)

    def carefully(self, texts: Iterable[str], gap: Gap) -> Iterator[Reading]:
        self.gap = gap
        for entry in self.splitter.entries(gap.lines_of(texts)):
            yield self.read(entry, self.splitter.left_out)

    def end(self) -> Iterator[Reading]:
        for entry in self.splitter.end():
            yield self.read(entry, self.splitter.left_out)
        self.gap.refuse_if_too_long()
        self.splitter.left_out.warn()

    def read(self, entry: Entry, skipped: SkippedLines) -> Reading:
        found: list[Deal | InputError] = []
        for overrides in self.overrides:
            try:
                parsed = assembled(entry.lines, entry.header, overrides, SkippedLines() if found else skipped)
                (deal := position_in(parsed, self.after)).require_every_card()
            except InputError as error:
                found.append(entry.placed(error))
            else:
                self.gap.end()
                found.append(deal)
        return entry.start, found


def _plain_form(lines: list[str], before: int, first: Reading, second: Reading) -> PlainForm | None:
    if any(isinstance(deal, InputError) for deal in (*first[1], *second[1])):
        return None
    deals = [deal for deal in second[1] if isinstance(deal, Deal)]
    return plain_form(lines, first[0] - 1 - before, second[0] - 1 - before, deals)

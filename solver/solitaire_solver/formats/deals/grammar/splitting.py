"""Splits a file into its deals, so that one bad deal does not spoil the others.

    file  = settings* deal*
    deal  = (title | setting)* cards+ setting* moves*

Blank lines, comments and prose may stand anywhere. The cards end when they make a pack, or when a pile comes again.
"""

from collections import Counter
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from ....games.cards import PACK, RANK, UNKNOWN
from ....games.registry import GAMES
from ....games.rules import Settings
from ....games.settings import written_settings
from ....support.errors import InputError
from ....support.limits import LONGEST_TRANSCRIPT
from ...text.lines import OF_A_DEAL, OF_MOVES, Kind, Line
from ...text.partial_moves import partial_move_from
from ...text.settings import setting_value, takes
from ...text.skipped_lines import SkippedLines
from ...text.words import CARDS
from .cards_in_words import refuse_cards_in_words
from .rules_in_words import RuleStatement, StatedRules, statement_in
from .sections import DealSections, is_surely_moves

MOST_MISSING = 7  # cards short of a pack, at which lines are taken for a whole deal with a mistake in it
LONGEST_GAP = 200  # lines between two deals; further prose is reported at once, and not kept
# The settings that `format_deal` writes above a deal of each game.
_WRITTEN_SETTINGS = [{"game", *written_settings(game.rules_type())} for game in GAMES.values()]


class Entry(NamedTuple):
    start: int  # the number of its first line of cards
    lines: list[Line]
    header: StatedRules

    def placed(self, error: InputError) -> InputError:
        """The error with a line number, which is the deal's if it has none."""
        return error if str(error).startswith("line ") else error.within(f"line {self.start}")


def _is_a_rule(line: Line) -> bool:
    return line.kind is Kind.SETTING or (line.kind in (Kind.PROSE, Kind.MOVES) and bool(statement_in(line)))


def _cards_in(line: Line) -> list[str]:
    cards = [word for word in line.words if word in CARDS]
    if line.name != "foundations":
        return cards
    tops = [card for card in cards if card != UNKNOWN]
    return [card for card in PACK if any(top[1] == card[1] and RANK[top] >= RANK[card] for top in tops)]


@dataclass
class _PendingDeal:
    """The lines that have been read since the last deal ended."""

    decks: int
    lines: list[Line] = field(default_factory=list)
    first: Line | None = None  # its first line of cards
    end: int = 0  # the lines from here on may yet belong to the next deal
    cards: list[str] = field(default_factory=list)
    piles: set[str] = field(default_factory=set)
    gap: tuple[int, int] | None = None  # the last break among its cards: the lines and cards before it
    in_moves: bool = False
    size: int = 0

    @property
    def pack(self) -> int:
        return len(PACK) * self.decks

    def is_one_line(self, line: Line) -> bool:
        return line.kind is not Kind.CARDS or len(line.words) >= self.pack - MOST_MISSING

    def ends_before(self, line: Line) -> bool:
        if not self.first or line.kind not in OF_A_DEAL:
            return False
        if line.kind is Kind.CARDS and line.words and CARDS.isdisjoint(line.words) and self.in_moves:
            return False  # a numbered move that is mistyped
        if self.in_moves or line.name in self.piles or Kind.DEAL in (self.first.kind, line.kind):
            return True
        cards = len(_cards_in(line))
        if not cards:
            return self.is_full() and not self._has_room_for_empty(line.name)
        is_whole_deal = cards >= self.pack - MOST_MISSING and line.name != "foundations"  # a top stands for many cards
        return self.is_full() or is_whole_deal or self._was_one_line(cards)

    def _was_one_line(self, more: int) -> bool:
        is_list = self.first and self.is_one_line(self.first)
        return bool(is_list) and len(self.cards) + more > self.pack

    def _has_room_for_empty(self, pile: str | None) -> bool:
        """Whether an empty pile after the last card still belongs to this deal, by the format that it is in."""
        if self.first and self.is_one_line(self.first) and self.trailing_lines():
            return False
        is_labelled = "foundations" in self.piles or any(map(str.isdigit, self.piles))
        return pile in (None, "waste", "foundations") or is_labelled

    def is_full(self) -> bool:
        return len(self.cards) >= self.pack

    def add(self, line: Line) -> None:
        if self.size <= LONGEST_TRANSCRIPT + 1:  # a longer deal is refused anyway
            self.lines.append(line)
            self.size += len(line.text) + 1
        if line.name == "decks" and takes("decks", value := "".join(line.words)) and not self.first:
            self.decks = max(1, setting_value("decks", value))
        if line.kind in OF_A_DEAL:
            self._add_cards(line)
        elif self.first and self._is_its_move(line):
            self.in_moves, self.end = True, len(self.lines)

    def _is_its_move(self, line: Line) -> bool:
        if line.kind not in OF_MOVES:
            return False
        follows = self.end == len(self.lines) - 1
        return is_surely_moves(line) or (follows and self.in_moves) or (self.is_full() and _is_a_partial_move(line))

    def trailing_lines(self) -> list[Line]:
        return self.lines[self.end :]

    def _add_cards(self, line: Line) -> None:
        if self.first and self.end < len(self.lines) - 1:
            self.gap = self.end, len(self.cards)
        self.first, self.end = self.first or line, len(self.lines)
        if line.kind is Kind.CARDS:
            self.cards += _cards_in(line)
            self.piles |= {line.name} if line.name else set()

    def gap_where_it_ran_on(self) -> int | None:
        """Where to split a deal that lacked cards and so ran on into the next. None unless its cards repeat."""
        if not self.gap or not self.is_full():
            return None
        if self.gap[1] and len(self.cards) - self.gap[1] == self.pack:  # stray cards, and then a whole deal
            return self.gap[0]
        known = Counter(card for card in self.cards if card != UNKNOWN)
        repeated = sum(max(0, times - self.decks) for times in known.values())
        return self.gap[0] if repeated > (0 if self.gap[1] >= self.pack - MOST_MISSING else MOST_MISSING) else None

    def cut(self, gap: int) -> tuple[list[Line], list[Line]]:
        """Splits the lines at a gap. Those that touch the first deal and stand apart from the next stay with it."""
        between = takewhile(lambda line: line.kind not in OF_A_DEAL, self.lines[gap:])
        gap += next((index for index, line in enumerate(between) if line.kind is Kind.BLANK), 0)
        return self.lines[:gap], self.lines[gap:]


class Splitter:
    def __init__(self, overrides: Settings, left_out: SkippedLines) -> None:
        self.overrides, self.left_out = overrides, left_out
        self.header: Settings = {}
        self.touching: Settings = {}  # more of the header, which may have been meant for the first deal alone
        self.statements: list[RuleStatement] = []  # of the header and of those lines
        self.doubted_statements: list[
            RuleStatement
        ] = []  # the first deal's own statements, which may have been meant for all
        self.first_deals_own: Line | None = None
        self.between_two: Line | None = None  # the first setting that touched a deal on either side
        self.is_past_the_first = False
        self.last = _PendingDeal(1)  # the deal that the lines so far have left open

    def entries(self, lines: Iterable[Line]) -> Iterator[Entry]:
        """Yields the lines of each deal but the last. Raises only for a fault that affects every deal."""
        deal = self._begin([])
        for line in lines:
            if line.kind not in OF_A_DEAL:
                self._hold(deal, line)
                continue
            if not deal.first and not self.is_past_the_first:
                deal = self._begin(self._without_header(deal.lines, deal.is_one_line(line)))
            elif deal.ends_before(line):
                deal = yield from self._finish(deal, deal.end)
            deal.add(line)
            if gap := deal.gap_where_it_ran_on():
                deal = yield from self._finish(deal, gap)
        self.last = deal

    def end(self) -> Iterator[Entry]:
        """Yields the last deal, if there is one, now that no more lines will come."""
        if self.last.first:
            self._refuse_trailing_settings(self.last.trailing_lines())
            yield self._entry(self.last.lines)
        else:
            refuse_cards_in_words(self.last.lines)

    def last_so_far(self) -> Entry | None:
        """The last deal as it would be if another followed. None while a rule under its cards may be for either."""
        own, rest = self.last.cut(self.last.end)
        is_open = bool(rest) and rest[0].kind is not Kind.BLANK and any(map(_is_a_rule, rest))
        return self._entry(own) if self.last.first and not is_open else None

    def _begin(self, lines: list[Line]) -> _PendingDeal:
        deal = _PendingDeal(self.overrides.get("decks") or self.touching.get("decks") or self.header.get("decks", 1))
        for line in lines:
            deal.add(line)
        deal.decks = self.overrides.get("decks") or deal.decks
        return deal

    def _hold(self, deal: _PendingDeal, line: Line) -> None:
        is_long = len(deal.lines) - deal.end > LONGEST_GAP
        if line.kind is Kind.PROSE and is_long and not _is_a_rule(line):
            self.left_out.add(line.number, line.text)
        elif line.kind not in (Kind.BLANK, Kind.COMMENT):
            deal.add(line)
        elif not deal.lines or deal.lines[-1].kind is not line.kind:
            if is_long and deal.lines[-1].kind in (Kind.BLANK, Kind.COMMENT):
                deal.lines[-1] = deal.lines[-1]._replace(kind=Kind.BLANK)
            else:
                deal.add(line._replace(text=""))

    def _without_header(self, top: list[Line], before_one_line: bool) -> list[Line]:
        """Takes out the settings for the whole file (above a blank line or a one-line deal), and returns the rest."""
        apart = max((index for index, line in enumerate(top) if line.kind is Kind.BLANK), default=0)
        touching = [line for line in top[apart:] if _is_a_rule(line)]
        self.header = self._settings_in(top[:apart])
        names = {line.name for line in touching}
        is_written = any(line.kind is Kind.TITLE for line in top[apart:]) and any(
            map(names.issuperset, _WRITTEN_SETTINGS)
        )
        is_shared = before_one_line and not is_written and not (self.header and names & {"game", *self.header})
        if is_shared:
            self.touching = self._settings_in(touching)
        elif touching and not is_written:
            self.first_deals_own = next((line for line in touching if line.kind is Kind.SETTING), None)
            self.doubted_statements = [
                one.doubted() for line in touching if line.kind is Kind.PROSE and (one := statement_in(line))
            ]
        return [line for n, line in enumerate(top) if not _is_a_rule(line) or (n >= apart and not is_shared)]

    def _settings_in(self, lines: list[Line]) -> Settings:
        sections = DealSections(self.left_out)
        for line in lines:
            if _is_a_rule(line):
                sections.add(line)
        self.statements += sections.statements
        return sections.settings

    def _finish(self, deal: _PendingDeal, gap: int) -> Generator[Entry, None, _PendingDeal]:
        finished, rest = deal.cut(gap)
        top = list(takewhile(lambda line: line.kind not in OF_A_DEAL, rest))
        if top and all(map(_is_a_rule, top)):
            self.between_two = self.between_two or top[0]
        self.is_past_the_first = True
        yield self._entry(finished)
        return self._begin(rest)

    def _entry(self, lines: list[Line]) -> Entry:
        start = next((line.number for line in lines if line.kind in OF_A_DEAL), lines[0].number)
        if (own := self.first_deals_own) and not any(_is_a_rule(line) or '"rules"' in line.text for line in lines):
            advice = "a blank line after them makes them hold for all"
            self.left_out.remark("header", f"the settings from line {own.number} are the first deal's alone ({advice})")
        settings = self.header if _names_its_game(lines) else {**self.header, **self.touching}
        doubted_statements = [doubt for doubt in self.doubted_statements if doubt.line.number < lines[0].number]
        return Entry(start, lines, StatedRules(settings, self.statements + doubted_statements))

    def _refuse_trailing_settings(self, last: list[Line]) -> None:
        """Raises if settings follow the last deal, as earlier ones may then have gone to the wrong deal."""
        if self.between_two and any(map(_is_a_rule, last)):
            advice = "put each deal's settings above it, or a blank line between the deals"
            raise self.between_two.error(f"this setting may be for the deal above it or the one below; {advice}")


def _is_a_partial_move(line: Line) -> bool:
    return line.kind is Kind.MOVES and any(map(partial_move_from, line.words))


def _names_its_game(lines: list[Line]) -> bool:
    return any(line.kind is Kind.SETTING and line.name == "game" for line in lines)

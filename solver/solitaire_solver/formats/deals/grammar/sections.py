"""Sorts the lines of one deal into settings, title, cards and moves, and reports any that it skips."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from math import inf
from typing import Any

from ....games.registry import SETTINGS
from ....support.errors import ErrorKind, InputError, printable, quoted
from ...text.labels import bare, may_reverse, without_from_its_end
from ...text.lines import OF_A_DEAL, OF_MOVES, Kind, Line
from ...text.moves import (
    NOTATION,
    SINGLE_WORDS,
    are_typed_moves,
    is_numbered,
    is_of_moves_not_made,
    may_head_moves,
    moves_a_card,
    moves_in,
)
from ...text.settings import has_a_word_of_rules, setting_value, takes
from ...text.skipped_lines import SkippedLines
from ...text.words import CARD_BACK, card_from
from ..layouts.draft import MovesKind
from ..layouts.typed import maybe_in_reverse, not_a_pile
from .classifying import MOVE_HEADINGS
from .rules_in_words import RuleStatement, StatedRules, statement_in

_EXACT_MOVE = r"(?i)\b(10|[2-9AJQKT])[CDHS] (w|[tr]\d) (t\d|f\d*)\b"
_A_CARD = r"(?i)(?<![a-z])((10|[2-9JQKT])[CDHS]\b|(?-i:A[CDHS])\b|[tr]\d\b)|[♠♥♦♣]"
_A_NUMBER = r"(?i)\bms\d|greenfelt\.net|klondike-?solver|^[\W\d]*$"
_BACKS = "a card that is face down is `??`: write `stock: 24`, and the columns as `1: KC`, `2: ?? JD` and so on"


def is_surely_moves(line: Line) -> bool:
    """Whether the line is certainly moves. A lone `draw` or `deal` may be a heading over cards."""
    return line.kind is Kind.MOVES and (line.label == "moves" or any(map(moves_a_card, line.words)))


@dataclass
class DealSections:
    left_out: SkippedLines
    settings: dict[str, Any] = field(default_factory=dict)
    statements: list[RuleStatement] = field(default_factory=list)
    title: str | None = None
    title_line: Line | None = None  # None if the line is already named in the warning
    cards: list[Line] = field(default_factory=list)
    moves: list[str] = field(default_factory=list)
    unread_move: InputError | None = None  # raised only if the moves are to be played
    moves_heading: str | None = None
    moves_kind: MovesKind = MovesKind.PLAYED
    unsure: Line | None = None
    unordered: list[Line] = field(default_factory=list)

    def stated_rules(self) -> StatedRules:
        """The settings and statements of this deal. One among the moves is doubted, as `Turn one` may count turns."""
        end = self.cards[-1].number if self.cards and self.moves else inf
        return StatedRules(self.settings, [one if one.line.number <= end else one.doubted() for one in self.statements])

    def sort(self, lines: Iterable[Line]) -> None:
        lines = [line for line in lines if line.kind not in (Kind.BLANK, Kind.COMMENT)]
        first = _start_of_moves(lines)
        if 0 < first < len(lines) and _may_head_moves(lines[first - 1]):
            self.moves_heading = lines.pop(first := first - 1).text
        for above, line in pairwise([None, *lines[:first]]):
            assert line
            self.add(_with_label_above(above, line) if above and line.kind is Kind.CARDS and not line.name else line)
        for line in lines[first:]:
            self._add_among_moves(line)

    def add(self, line: Line) -> None:
        if CARD_BACK in line.text and line.kind is not Kind.TITLE:
            raise line.error(_BACKS)
        if line.label and line.label != line.name and line.kind is not Kind.PROSE:
            self._check_label(line)
        if line.kind in OF_A_DEAL:
            self.cards.append(line)
        elif line.kind is Kind.SETTING:
            self._add_setting(line)
        elif line.kind is Kind.UNSURE:
            self.unsure = line._replace(words=[*self.unsure.words, *line.words]) if self.unsure else line
        elif line.kind is Kind.UNORDERED:
            self.unordered.append(line)
        elif line.kind is Kind.TITLE:
            if self.title_line and line.words[0] != self.title:
                self.left_out.add(self.title_line.number, self.title_line.text)
            self.title, self.title_line = line.words[0] or None, line
        elif line.kind is Kind.MOVES and any(map(moves_a_card, line.words)):
            raise line.error("these moves have no deal before them")
        elif line.words or line.kind not in (Kind.MOVES, Kind.HEADING):
            self._add_prose(line)

    def set(self, name: str, value: Any, line: Line) -> None:
        if self.settings.setdefault(name, value) != value:
            raise line.error(f"{name.replace('_', '-')} is set twice, to different values")

    def _check_label(self, line: Line) -> None:
        """Checks what a label says beyond the name of its pile or setting, as in `stock (draw 1):`."""
        label = without_from_its_end(line.label or "") if line.name == "stock" else line.label or ""
        if line.kind in (Kind.CARDS, Kind.HEADING) and line.name != "waste" and may_reverse(label, line.name):
            raise maybe_in_reverse(line)  # a waste is checked once it is whole, as one card has no order
        if not re.fullmatch(r"turn \d+", label):  # `turn 3:` numbers a move
            self._add_statement(
                statement_in(line, label.replace(bare(label), "") if line.kind is Kind.SETTING else label)
            )

    def _add_statement(self, statement: RuleStatement | None) -> None:
        if statement:
            statement.require_a_setting_for_it()
            self.statements.append(statement)

    def _add_setting(self, line: Line) -> None:
        name, word = line.name or "", " ".join(line.words)
        if not takes(name, word) and (statement := statement_in(line, line.text)) and statement.is_plain:
            self._add_statement(statement)  # such as `Game: Klondike draw 1`
            return
        try:
            value = setting_value(name, word)
            if name in SETTINGS:
                SETTINGS[name].plain(value)
        except InputError as error:
            raise line.error(str(error)) from None
        if name == "format" and value != 1:
            raise line.error(f"format {value} is of a later release")
        self.set(name, value, line)

    def _add_prose(self, line: Line) -> None:
        """Takes the first line of prose as the title. Other prose is read as a rule, or reported as skipped."""
        if is_title := not self.cards and not self.title and bool(line.words):
            self.title = printable(line.text.strip().strip(',;\t"'))
        if self.cards and re.search(_EXACT_MOVE, line.text.partition("#")[0]):
            self._cannot_read(line, f"these moves are in a sentence; write them alone, where {NOTATION}")
        elif statement := statement_in(line):
            self._add_statement(statement)
        elif is_title and _is_no_more_than_a_title(line):
            self.title_line = line
        else:
            self.left_out.add(line.number, line.text)

    def _add_among_moves(self, line: Line) -> None:
        cards = sum(bool(card_from(word)) for word in line.words)
        if line.kind is Kind.MOVES:
            self._check_label(line)
            if line.label in MOVE_HEADINGS:
                if self.moves and line.label != self.moves_heading:
                    self._cannot_read(line, "this begins a second list of moves")
                self.moves_heading = line.label
            self.moves += line.words
        elif (line.label or "").isdigit() and are_typed_moves(line.text):
            self.moves += moves_in(line.text)
        elif line.kind is Kind.FOREIGN_MOVES or _is_draws(line) or (line.kind is Kind.CARDS and 0 < cards <= 2):
            advice = "; for several draws, write `draw 3 times`" if _is_draws(line) else ""
            fault = f"{quoted(printable(line.text[:200]))} is not in the notation that is read: {NOTATION}{advice}"
            self._cannot_read(line, fault)
        elif line.kind in (Kind.PROSE, Kind.CARDS) and cards <= 2 and _is_mistyped_move(line):
            self.moves += moves_in(line.text)
        elif line.kind in OF_A_DEAL:
            raise line.error("these cards come after the moves", ErrorKind.MANY_DEALS)
        else:
            self.add(line)

    def _cannot_read(self, line: Line, fault: str) -> None:
        self.unread_move = self.unread_move or line.error(fault)


def _with_label_above(above: Line, line: Line) -> Line:
    """Applies a label on its own line to the cards below it, unless it states a rule or names the deal."""
    if above.kind is Kind.HEADING and "col" in (above.label or "") and line.label is None:
        return line._replace(label=bare(above.label or ""))
    is_label = above.kind is Kind.PROSE and above.label and not above.words and not statement_in(above)
    if is_label and not re.search(r"\b(deal|game|klondike|solitaire)\b", above.label or ""):
        raise not_a_pile(above)
    return line


def _start_of_moves(lines: list[Line]) -> int:
    """The index of the first line of moves after the last line of cards."""
    end = None
    for index, line in enumerate(lines):
        if line.kind in OF_A_DEAL:
            end = index + 1
        elif end and is_surely_moves(line):
            break
    first = next((n for n in range(end or len(lines), len(lines)) if _begins_moves(lines[n])), len(lines))
    while end and end < first < len(lines) and _is_draws(lines[first - 1]) and lines[first].words:
        first -= 1
    return first


def _begins_moves(line: Line) -> bool:
    return line.kind in OF_MOVES or (line.kind is Kind.PROSE and (line.label or "").isdigit())


def _is_draws(line: Line) -> bool:
    """Whether the line is like `draw 2`, which may be a setting or two moves."""
    return line.name == "draw" and not re.search("[:=]", line.text)


def _may_head_moves(line: Line) -> bool:
    if line.kind is not Kind.PROSE or statement_in(line) or re.search(_A_CARD, line.text):
        return False
    if not line.words:
        return not is_of_moves_not_made(line.label or "")
    return line.label is None and len(line.words) <= 4 and may_head_moves(" ".join(line.words))


def _is_no_more_than_a_title(line: Line) -> bool:
    names_cards = re.search(_A_CARD, line.text) or re.search(_A_NUMBER, line.text)
    return line.label is None and not names_cards and not has_a_word_of_rules(line.text)


def _is_mistyped_move(line: Line) -> bool:
    """Whether the line looks like a mistyped move, which the referee will name, rather than like a sentence."""
    if is_numbered(line.text):
        return len(line.words) <= 4
    first = "".join(line.words[:1]).lower()
    begins_as_one = len(line.words) <= 4 and (first in SINGLE_WORDS or bool(card_from(first)))
    return line.label is None and (len(line.words) == 1 or begins_as_one)

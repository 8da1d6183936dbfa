"""Reads one deal, one transcript or many deals, and warns of what it left out."""

import re
from collections.abc import Iterable, Iterator

from ...games.deal import Deal
from ...games.moves import Transcript, position_after
from ...games.registry import AnyRules
from ...games.rules import Settings, settings_of
from ...support.errors import InputError
from ...support.sources import Source, text_in
from ..text.game_numbers import refuse_foreign_command
from ..text.resolving import exact_moves
from ..text.skipped_lines import SkippedLines
from .assembly import ParsedDeal, assembled
from .grammar.classifying import lines_of
from .grammar.gap import Gap
from .grammar.rules_in_words import StatedRules
from .grammar.splitting import Splitter


def parse_deal(text: str, *, rules: AnyRules | None = None) -> Deal:
    """The deal in a text of any supported format. `rules` take the place of the text's own."""
    return deal_from(text, settings_of(rules))


def read_deal(source: Source, *, rules: AnyRules | None = None) -> Deal:
    """The deal in a file, given by its path or opened in binary mode."""
    return parse_deal(text_in(source), rules=rules)


def read_transcript(source: Source) -> Transcript:
    """The deal and the moves in a transcript or a KPat game. The moves are not yet checked: see `verify`."""
    return transcript_from(text_in(source), {})


def is_formula(text: str) -> bool:
    return bool(re.search(r"(?m)^[ \t]*+(p[ \t]+cnf\s|c[ \t]+# model:)", text))


def deal_from(text: str, overrides: Settings) -> Deal:
    reading = parse_text(text, overrides, left_out := SkippedLines())
    if reading.unread_move:
        left_out.remark("moves", f"no moves were played; {reading.unread_move}")
    elif reading.moves:
        left_out.remark("moves", "the moves were not played, so this is the deal before them")
    left_out.warn()
    return reading.deal


def transcript_from(text: str, overrides: Settings, name: str = "") -> Transcript:
    reading = parse_text(text, overrides, left_out := SkippedLines())
    moves = _exact_moves(reading)
    left_out.warn(name)
    return Transcript(reading.deal, moves)


def position_from(text: str, overrides: Settings, after: int | None = None) -> tuple[Deal, Deal]:
    """The deal, and the game as it stands after its moves, or after so many."""
    reading = parse_text(text, overrides, left_out := SkippedLines())
    position = _position_in(reading, after)
    left_out.warn()
    return reading.deal, position


def deals_in(texts: Iterable[str], overrides: Settings, after: int | None) -> Iterator[tuple[int, Deal | InputError]]:
    """From lines, each game as it stands or its fault, with the line on which it begins."""
    left_out, gap = SkippedLines(), Gap()
    for start, lines, header in Splitter(overrides, left_out).entries(gap.lines_of(texts)):
        try:
            deal = _position_in(assembled(lines, header, overrides, left_out), after)
            deal.require_every_card()
        except InputError as error:
            yield start, error if str(error).startswith("line ") else InputError(f"line {start}: {error}")
        else:
            gap.end()
            yield start, deal
    gap.refuse_if_too_long()
    left_out.warn()


def parse_text(text: str, overrides: Settings, left_out: SkippedLines) -> ParsedDeal:
    if is_formula(text):
        raise InputError("this is a formula, which `verify` checks; its deal is in the comments at its top")
    try:
        return assembled(lines_of(text), StatedRules({}), overrides, left_out)
    except InputError:
        if len(text) < 1000 and "\n" not in text.strip():
            refuse_foreign_command(text.split())
        raise


def _position_in(reading: ParsedDeal, after: int | None) -> Deal:
    try:
        return reading.deal if after == 0 else position_after(reading.deal, _exact_moves(reading), after)
    except InputError as error:
        raise InputError(f"{error}; `--after 0` takes the deal before the moves") from None


def _exact_moves(reading: ParsedDeal) -> tuple[str, ...]:
    if reading.unread_move:
        raise reading.unread_move
    return tuple(exact_moves(reading.deal.solitaire, reading.moves))

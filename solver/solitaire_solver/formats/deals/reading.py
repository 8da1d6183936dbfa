"""Reads one deal from text of any format, and warns of what it left out."""

import re

from ...games.deal import Deal
from ...games.registry import AnyRules
from ...games.rules import Settings, settings_of
from ...support.errors import ErrorKind, InputError
from ...support.sources import Source
from ..text.game_numbers import refuse_foreign_command
from ..text.skipped_lines import SkippedLines
from .assembly import ParsedDeal, assembled
from .grammar.classifying import lines_of
from .grammar.rules_in_words import StatedRules
from .layouts.documents import begins_as_a_pack
from .pictures import text_of


def parse_deal(text: str, *, rules: AnyRules | None = None) -> Deal:
    """Reads the deal in a text of any supported format. `rules` replace the text's own."""
    return deal_from(text, settings_of(rules))


def read_deal(source: Source, *, rules: AnyRules | None = None) -> Deal:
    """Reads the deal in a file or a screenshot, which is given by its path or opened in binary mode."""
    return parse_deal(text_of(source, settings_of(rules)), rules=rules)


def is_formula(text: str) -> bool:
    return bool(re.search(r"(?m)^[ \t]*+(p[ \t]+cnf\s|c[ \t]+# model:)", text))


def deal_from(text: str, overrides: Settings) -> Deal:
    reading = parse_text(text, overrides, left_out := SkippedLines())
    if reading.unread_move:
        left_out.remark("moves", f"no moves were played; {reading.unread_move}")
    elif reading.moves and not reading.is_solution:
        left_out.remark("moves", "the moves were not played, so this is the deal before them")
    left_out.warn()
    return reading.deal


def parse_text(text: str, overrides: Settings, left_out: SkippedLines) -> ParsedDeal:
    if is_formula(text):
        raise InputError("this is a formula, whose deal is in the comments at its top", ErrorKind.FORMULA)
    if begins_as_a_pack(text):
        raise InputError("this is a pack of levels", ErrorKind.MANY_DEALS)
    if re.match(r"\W*+seed\W+verdict\W+length\b", text):
        raise InputError("this is a table with a row for each deal", ErrorKind.MANY_DEALS)
    try:
        return assembled(lines_of(text), StatedRules({}), overrides, left_out)
    except InputError:
        if len(text) < 1000 and "\n" not in text.strip():
            refuse_foreign_command(text.split())
        raise

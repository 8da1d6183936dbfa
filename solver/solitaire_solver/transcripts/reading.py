"""Reads a transcript in any of its forms. A deal alone is a transcript with no moves."""

import re
from typing import NamedTuple

from ..deals.deal import Deal
from ..deals.reading import LONGEST_DEAL, deal_from_json, deal_from_lines, is_json, json_from, split_off_moves
from ..deals.settings import Settings
from ..deals.text import Source, card_from, line_from, lines_from, opened, require_size
from ..errors import InputError

LONGEST_TRANSCRIPT = 1_000_000  # characters
PAGE_RECORD = '<script id="transcript" type="application/json">'


class Transcript(NamedTuple):
    deal: Deal
    moves: tuple[str, ...]


def read_transcript(source: Source) -> Transcript:
    """The deal and the moves in a text, JSON or HTML transcript. The moves are not yet checked: see `verify`."""
    return transcript_in(source, {})


def transcript_in(source: Source, overrides: Settings) -> Transcript:
    with opened(source) as file:
        return transcript_from_text(file.read(LONGEST_TRANSCRIPT + 1), overrides)


def is_formula(text: str) -> bool:
    return bool(re.search(r"(?m)^[ \t]*(p[ \t]+cnf\s|c[ \t]+# model:)", text))


def transcript_from_text(text: str, overrides: Settings) -> Transcript:
    if is_formula(text):
        raise InputError("this is a formula, which `verify` checks; its deal is in the comments at its top")
    if not re.search(r'(?im)^\W*moves\s*:|"moves"', text):
        require_size(text, LONGEST_DEAL, "one deal")
    require_size(text, LONGEST_TRANSCRIPT, "a transcript")
    if text.startswith("<!doctype html>"):
        text = text.partition(PAGE_RECORD)[2].partition("</script>")[0]
    if is_json(text):
        document = json_from(text)
        moves = document.get("moves") or []
        if not isinstance(moves, list) or not all(isinstance(move, str) for move in moves):
            raise InputError('"moves" must be a list of strings')
        return Transcript(deal_from_json(document, overrides, 1), tuple(moves_in("\n".join(moves))))
    deal, played = split_off_moves(lines_from(text))
    require_size("\n".join(line.text for line in deal), LONGEST_DEAL, "one deal")
    listed = "\n".join(line.text for line in played).partition(":")[2]
    return Transcript(deal_from_lines(deal, overrides), tuple(moves_in(listed)))


def moves_in(text: str) -> list[str]:
    """Moves in standard form, whatever their case, numbers and separators. Anything else is left for the referee."""
    moves: list[str] = []
    for line in text.splitlines():
        words = line_from(0, re.sub(r"^\W*\d+(-\d+)?([.):]|[\s,;]+(?=\S))", "", line).replace(":", " ")).words
        rest = " ".join(card_from(word) or word.lower() for word in words)
        while rest:
            one = re.match(r"draw (?:x ?(\d\d?)|(\d\d?) times)\b|(draw|redeal|deal|\S\S \S+ \S+|.+?)(?: |$)", rest)
            assert one
            moves += [one[3]] if one[3] else ["draw"] * int(one[1] or one[2])
            rest = rest[one.end() :].strip()
    return moves

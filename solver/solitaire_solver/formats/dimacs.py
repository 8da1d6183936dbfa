"""Reads and writes a formula as DIMACS. The comments hold the deal, the model's number and its refinements."""

import re
import warnings
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..games.deal import Deal
from ..games.klondike.cpsat.formula import Formula
from ..games.klondike.cpsat.walk import COLOURS, Departure, Fence, Jump, LeadChange, Refinement
from ..games.rules import Settings
from ..support.errors import InputError, quoted
from ..support.limits import require_size
from .deals.reading import deal_from
from .deals.writing import format_deal

MODEL = 1  # if a deal's clauses change, give them a new number, and keep the old model for `verify`
LONGEST_FORMULA = 50_000_000  # characters

_COLOURS = {"black": COLOURS[:1], "red": COLOURS[1:], "either": COLOURS}
_CARD, _HEIGHTS = "[2-9ATJQK][CDHS]", "((?: (?:1[0-3]|[0-9])){4})"
_TIE = re.compile(f"tie of (black|red|either) suits (after|before) ({_CARD}|the start)")
_JUMP = re.compile(f"no jump after((?: {_CARD})*) from{_HEIGHTS} to ({_CARD}) with{_HEIGHTS}")
_FENCE = re.compile(f"fence from{_HEIGHTS} to{_HEIGHTS} after ({_CARD}|the start)")
_NOTE = re.compile(r"# (model|refinement): (.*)")


class FormulaFile(NamedTuple):
    deal: Deal
    refinements: list[Refinement]
    header: tuple[int, int]  # the counts of variables and clauses that the file states
    clauses: list[list[int]]


def numbered_clauses(formula: Formula) -> list[list[int]]:
    return [[literal if literal > 0 else -~literal for literal in clause] for clause in formula.clauses()]


def write(deal: Deal, refinements: Iterable[Refinement], formula: Formula) -> str:
    clauses = numbered_clauses(formula)
    return _text(FormulaFile(deal, list(refinements), (formula.variables, len(clauses)), clauses))


def is_as_written(text: str) -> bool:
    """Whether the text is one of our formulas, exactly as it was written."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return _text(file := read(text, {})) == text and file.header[1] == len(file.clauses)
    except InputError:
        return False


def _text(file: FormulaFile) -> str:
    deal, refinements, (variables, count), _ = file
    comments = [
        "# Every win of this deal satisfies the clauses below. If nothing does, the deal is lost.",
        "# `solitaire-solve verify` checks that they are this deal's, and refutes them.",
        f"# model: {MODEL}",
        *format_deal(deal).splitlines(),
        *(f"# refinement: {_in_words(refinement)}" for refinement in refinements),
    ]
    clauses = [" ".join(map(str, [*clause, 0])) for clause in file.clauses]
    return "\n".join([*(f"c {line}" for line in comments), f"p cnf {variables} {count}", *clauses, ""])


def _in_words(refinement: Refinement) -> str:
    if isinstance(refinement, Jump):
        gone, heights, (card, next_heights) = refinement
        return " ".join(map(str, ["no jump after", *gone, "from", *heights, "to", card, "with", *next_heights]))
    if isinstance(refinement, Fence):
        last, lows, highs = refinement
        return " ".join(map(str, ["fence from", *lows, "to", *highs, "after", last or "the start"]))
    colour = next(name for name, colours in _COLOURS.items() if colours == refinement.colours)
    return f"tie of {colour} suits {'after' if refinement.forward else 'before'} {refinement.card or 'the start'}"


def _refinement_from(words: str) -> Refinement:
    if tie := _TIE.fullmatch(words):
        return LeadChange(None if tie[3] == "the start" else tie[3], _COLOURS[tie[1]], tie[2] == "after")
    if jump := _JUMP.fullmatch(words):
        before, after = (tuple(map(int, heights.split())) for heights in jump.group(2, 4))
        return Jump(tuple(jump[1].split()), before, Departure(jump[3], after))
    if fence := _FENCE.fullmatch(words):
        lows, highs = (tuple(map(int, heights.split())) for heights in fence.group(1, 2))
        return Fence(None if fence[3] == "the start" else fence[3], lows, highs)
    raise InputError(f"{quoted(words)} is no refinement")


def read(text: str, overrides: Settings) -> FormulaFile:
    require_size(len(text), LONGEST_FORMULA, "a formula")
    comments, refinements, literals, header = list[str](), list[Refinement](), list[int](), None
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        try:
            if line.startswith("c"):
                comments += [""] * (number - 1 - len(comments)) + [line[1:].strip()]
                refinements += _refinements_in(" ".join(comments[-1].split()))
            elif sizes := re.fullmatch(r"p\s+cnf\s+([0-9]{1,9})\s+([0-9]{1,9})", line) if not header else None:
                header = int(sizes[1]), int(sizes[2])
            else:
                literals += _numbers_in(line)
        except InputError as error:
            raise error.within(f"line {number}") from None
    if not header:
        raise InputError("the formula has no line `p cnf VARIABLES CLAUSES`")
    return FormulaFile(deal_from("\n".join(comments).rstrip(), overrides), refinements, header, [*_split(literals)])


def _refinements_in(comment: str) -> list[Refinement]:
    note = _NOTE.fullmatch(comment)
    if note and note[1] == "model" and note[2] != str(MODEL):
        raise InputError(f"model {quoted(note[2])} is of a later release")
    return [_refinement_from(note[2])] if note and note[1] == "refinement" else []


def _numbers_in(line: str) -> list[int]:
    try:
        return [int(word) for word in line.split()]
    except ValueError:
        raise InputError(f"{quoted(line)} is neither a comment nor a clause") from None


def _split(literals: list[int]) -> Iterator[list[int]]:
    if literals and literals[-1]:
        raise InputError("the formula is cut short: its last clause does not end in 0")
    start = 0
    while start < len(literals):
        end = literals.index(0, start)
        yield literals[start:end]
        start = end + 1

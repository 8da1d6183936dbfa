"""Transcripts before the referee, and the formulas of losses before a checker."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from solitaire_solver.formats.deals.reading import is_formula, transcript_from
from solitaire_solver.formats.pages.page import Page
from solitaire_solver.formats.source import DealSource
from solitaire_solver.formats.text.narration import length_words, with_points
from solitaire_solver.formats.transcripts.overwriting import keep_all_but_a_page_of, require_a_page
from solitaire_solver.formats.transcripts.writing import played_fields
from solitaire_solver.games.moves import Transcript, verify
from solitaire_solver.games.outcomes import length_of
from solitaire_solver.games.result import deal_fields
from solitaire_solver.games.rules import Settings
from solitaire_solver.support.errors import InputError
from solitaire_solver.support.files import Check, write_text
from solitaire_solver.support.limits import LONGEST_TRANSCRIPT, Limits
from solitaire_solver.support.reporter import Reporter
from solitaire_solver.support.sources import opened, source_of


class Finding(NamedTuple):
    holds: bool | None  # None if a limit stopped the check
    sentence: str
    fields: dict[str, Any]


def run(
    files: Sequence[str], given: DealSource, limits: Limits, output: Path | None, force: bool, reporter: Reporter
) -> Iterator[Finding]:
    """`given` has only settings. A file that cannot be read is an error for the audience."""
    if output and len(files) > 1:
        raise InputError("-o writes the page of one transcript")
    if output:
        require_a_page(output)
    for file in files:
        name = file if len(files) > 1 else ""
        label = f"{name}: " if name else ""
        try:
            with opened(source_of(file)) as stream:
                if not is_formula(text := stream.read(LONGEST_TRANSCRIPT + 1)):
                    game = transcript_from(text, given.settings, name)
                    check = partial(keep_all_but_a_page_of, game, output, file, text) if output and not force else None
                    found = _of_a_game(game, output, check)
                elif output:
                    raise InputError("a formula has no moves to replay, so -o has nothing to write")
                else:
                    found = _of_a_formula(text, stream, given.settings, limits)
        except InputError as error:
            reporter.error(f"{label}{error}")
        else:
            yield Finding(found.holds, label + found.sentence, found.fields | {"file": file})


def _of_a_game(game: Transcript, output: Path | None, check: Check) -> Finding:
    (deal, moves), found = game, verify(*game)
    sentence = f"A legal win in {length_words(moves)}." if found.won else f"Not a win: {found.reason}."
    sentence = with_points(sentence, deal, found.points)
    if output:
        legal = moves[: found.illegal_move - 1] if found.illegal_move else moves
        write_text(output, str(Page(deal, legal, sentence, played_fields(deal, moves))), check)
    return Finding(found.won, sentence, deal_fields(deal) | {"length": length_of(moves)} | asdict(found))


def _of_a_formula(start: str, rest: TextIO, overrides: Settings, limits: Limits) -> Finding:
    from solitaire_solver.analysis.klondike import loss_proofs as losses
    from solitaire_solver.formats import dimacs

    file = dimacs.read(start + rest.read(dimacs.LONGEST_FORMULA), overrides)
    proved, reason = losses.check(file, limits)
    sentences = {
        True: "A proved loss: the clauses are those of the deal, and a checked proof refutes them.",
        False: f"Not a proof: {reason}.",
        None: f"Not checked: {reason}.",
    }
    fields = {"proved": proved, "clauses": len(file.clauses), "reason": reason}
    return Finding(proved, sentences[proved], deal_fields(file.deal) | fields)

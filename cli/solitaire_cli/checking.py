"""Checks what a file claims: the win of a transcript or of each deal in a list, or the loss of a formula."""

from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, TextIO, TypeAlias

from solitaire_solver import Deal, Verdict, solve
from solitaire_solver.formats.deals.assembly import ParsedDeal
from solitaire_solver.formats.deals.reading import is_formula, parse_text
from solitaire_solver.formats.pages.page import Page
from solitaire_solver.formats.text.narration import length_words, with_points
from solitaire_solver.formats.text.skipped_lines import SkippedLines
from solitaire_solver.formats.transcripts.listings import Listing, are_json_rows, listing_in
from solitaire_solver.formats.transcripts.many import games_in
from solitaire_solver.formats.transcripts.overwriting import keep_all_but_a_page_of
from solitaire_solver.formats.transcripts.reading import moves_of
from solitaire_solver.formats.transcripts.writing import played_fields
from solitaire_solver.games.moves import Transcript, verify
from solitaire_solver.games.outcomes import length_of
from solitaire_solver.games.result import deal_fields
from solitaire_solver.games.rules import Settings
from solitaire_solver.support.errors import InputError
from solitaire_solver.support.files import Check, write_text
from solitaire_solver.support.limits import LONGEST_TRANSCRIPT, Limits
from solitaire_solver.support.sources import bounded_lines, opened, source_of


class Finding(NamedTuple):
    holds: bool | None  # None if a limit stopped the check
    sentence: str
    fields: dict[str, Any]


Findings: TypeAlias = Iterator[Finding | InputError]


def findings_in(file: str, name: str, settings: Settings, limits: Limits, output: Path | None, force: bool) -> Findings:
    """One for each deal of the file, or its error. `name` is for warnings, and `output` for a transcript's page."""
    try:
        yield from _check_file(file, name, settings, limits, output, force)
    except InputError as error:
        yield error


def _check_file(file: str, name: str, settings: Settings, limits: Limits, output: Path | None, force: bool) -> Findings:
    with opened(source_of(file)) as stream:
        listing = listing_in(stream)
        text = "" if listing else stream.read(LONGEST_TRANSCRIPT + 1)
        if are_json_rows(text):
            start = (text + stream.readline(LONGEST_TRANSCRIPT)).splitlines(keepends=True)
            listing = Listing("line", chain(start, bounded_lines(stream)))
        if listing:
            if output:
                raise InputError("-o writes the page of one transcript, and this has many deals")
            yield from _check_each(listing, settings, limits)
        elif is_formula(text):
            if output:
                raise InputError("a formula has no moves to replay, so -o has nothing to write")
            yield _check_formula(text, stream, settings, limits)
        else:
            parsed = parse_text(text, settings, skipped := SkippedLines())
            game = Transcript(parsed.deal, moves_of(parsed))
            skipped.warn(name)
            check = partial(keep_all_but_a_page_of, game, output, file, text) if output and not force else None
            yield (
                _check_by_solving(game.deal, limits)
                if _is_bare(parsed) and not output
                else _check_game(game, output, check)
            )


def _check_each(listing: Listing, settings: Settings, limits: Limits) -> Findings:
    number = 0
    for number, parsed in games_in(listing.lines, settings):
        if isinstance(parsed, InputError):
            yield parsed
            continue
        try:
            game = Transcript(parsed.deal, moves_of(parsed))
            found = _check_by_solving(game.deal, limits) if _is_bare(parsed) else _check_game(game, None, None)
        except InputError as error:
            yield error.within(f"{listing.unit} {number}")
        else:
            sentence = f"{listing.unit} {number}: {found.sentence}"
            yield Finding(found.holds, sentence, found.fields | {listing.unit: number})
    if not number:
        raise InputError("there is no deal in it")


def _is_bare(parsed: ParsedDeal) -> bool:
    return parsed.is_solution and not parsed.moves


def _check_by_solving(deal: Deal, limits: Limits) -> Finding:
    """A level or a row of the solver's may have no moves, and then a win is sought for the referee."""
    result = solve(deal, limits=limits)
    if result.verdict.is_win:
        found = _check_game(Transcript(deal, result.moves or ()), None, None)
        return found._replace(sentence=f"No moves are given, so a search found some. {found.sentence}")
    holds, reason = None if result.verdict is Verdict.UNKNOWN else False, f"no moves are given, and {result.reason}"
    fields = _check_game(Transcript(deal, ()), None, None).fields | {"won": holds, "reason": reason}
    return Finding(holds, f"{'Not checked' if holds is None else 'Not a win'}: {reason}.", fields)


def _check_game(game: Transcript, output: Path | None, check: Check) -> Finding:
    (deal, moves), found = game, verify(*game)

    def sentence(as_numbered: bool = False) -> str:
        words = f"A legal win in {length_words(moves, as_numbered)}." if found.won else f"Not a win: {found.reason}."
        return with_points(words, deal, found.points)

    if output:
        legal = moves[: found.illegal_move - 1] if found.illegal_move else moves
        write_text(output, str(Page(deal, legal, sentence(as_numbered=True), played_fields(deal, moves))), check)
    return Finding(found.won, sentence(), deal_fields(deal) | {"length": length_of(moves)} | asdict(found))


def _check_formula(start: str, rest: TextIO, overrides: Settings, limits: Limits) -> Finding:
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

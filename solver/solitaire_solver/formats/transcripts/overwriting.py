"""Which files a transcript or a page may replace: the solver's own answers, and a page of the same game."""

from pathlib import Path

from ...games.moves import Transcript
from ...support.overwriting import has_content, refusal, refuse_inputs
from ...support.sources import is_piped, opened, text_in
from ..deals.reading import is_formula
from .authorship import answered_in, game_in, is_a_page_of


def keep_all_but_an_answer(output: Path, source: str | None, piped: str = "") -> None:
    """Raises unless the file is empty or the solver's answer. `piped` is input that may have come from it."""
    if (text := _existing_text(output, source, piped)) and not _is_an_answer(output, text):
        raise refusal(output, "is not as the solver wrote it, and may be the only copy of what it holds")


def keep_all_but_an_answer_to_the_same(output: Path, transcript: str, source: str | None, piped: str) -> None:
    """Raises unless the file is empty, or the solver's answer for the same deal and rules as `transcript`."""
    if (text := _existing_text(output, source, piped)) and text != transcript:
        if not (old := answered_in(text)):
            raise refusal(output, "is not as the solver wrote it, and may be the only copy of what it holds")
        if not (new := game_in(transcript)) or old.solitaire != new.deal.solitaire:
            raise refusal(output, "is the transcript of another deal, or under other rules")


def keep_all_but_a_page_of(game: Transcript, output: Path, source: str | None, text_of_it: str) -> None:
    text = _existing_text(output, source, text_of_it if is_piped(source) else "")
    if text and not is_a_page_of(game, text) and not _is_an_answer(output, text):
        raise refusal(output, "is no page of this game, and may be the only copy of what it holds")


def _existing_text(output: Path, source: str | None, piped: str) -> str:
    """The text of the output file. Raises if that file is also the input."""
    refuse_inputs(output, source)
    if not has_content(output):
        return ""
    if (text := text_in(output, is_input=False)).strip() and text.strip() in piped:
        raise refusal(output, "is the input")
    return text


def _is_an_answer(path: Path, start: str) -> bool:
    if not is_formula(start):
        return bool(answered_in(start))
    from .. import dimacs

    with opened(path) as file:
        return dimacs.is_as_written(file.read(dimacs.LONGEST_FORMULA + 1))

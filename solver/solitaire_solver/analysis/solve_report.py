"""The verdict on one game as it stands, and a win."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from ..formats.source import DealSource
from ..formats.text.narration import heading, headline, move_list
from ..games.deal import Deal
from ..games.outcomes import Verdict
from ..games.registry import require_feature
from ..games.result import Result
from ..games.solve import Backend, Goal, solve
from ..support.files import write_text
from ..support.limits import Budget, Limits
from ..support.overwriting import has_content
from ..support.reporter import Reporter
from .other_draw import OtherDraw, other_draw

SECONDS_TO_EXPLAIN = 0.25  # `analyze` takes its time


@dataclass(frozen=True)
class SolveReport:
    result: Result
    marked: tuple[str, ...]  # the cards that the cause of a loss names
    had_moves: bool
    start_verdict: Verdict | None  # of the deal before those moves, if they have led to a loss
    is_in_a_file: bool  # the win
    other_draw: OtherDraw | None = None

    def fields(self) -> dict[str, Any]:
        from ..formats.transcripts.writing import transcript_fields

        start = {"start_verdict": self.start_verdict} if self.start_verdict else {}
        return transcript_fields(self.result) | start | (self.other_draw.fields() if self.other_draw else {})

    def heading(self) -> str:
        return heading(self.result.deal)

    def board(self) -> list[str]:
        return self.result.deal.solitaire.board(self.marked)

    def headline(self) -> str:
        return headline(self.result, self.other_draw.words() if self.other_draw else "")

    def steps(self) -> list[str]:
        return [] if self.is_in_a_file else move_list(self.result.deal, self.result.moves or ())

    def of_the_moves(self) -> str:
        if self.start_verdict is None:
            state = "The game is won already" if self.result.length == 0 else "This is for the game after its moves"
            return f"{state}; `--after 0` solves its deal."
        if self.start_verdict.is_win:
            return "The deal could have been won; `analyze` names the move that lost it."
        if self.start_verdict is Verdict.UNKNOWN:
            return "A limit left open whether the deal could have been won; `analyze` takes a longer look."
        return "The deal could not have been won either; `analyze` says why."


@contextmanager
def run(
    given: DealSource,
    goal: Goal,
    backend: Backend,
    limits: Limits,
    output: Path | None,
    force: bool,
    reporter: Reporter,
    seconds_to_explain: float = SECONDS_TO_EXPLAIN,
) -> Iterator[SolveReport]:
    """The file is written when the answer has been shown, so that a failure of either costs only itself."""
    start, deal = given.position()
    check = partial(_require_an_answer, output, given) if output and not force else None
    if check:
        check()  # before any search
    format = _format_of(output, deal) if output else None
    result, marked = solve(deal, goal=goal, backend=backend, limits=limits), tuple[str, ...]()
    if result.verdict is Verdict.UNWINNABLE and result.optimal is not False:
        result, marked = _explained(result, limits, seconds_to_explain)
    start_verdict = None if deal is start else _verdict_before(result, start, limits)
    is_lost = result.verdict is Verdict.UNWINNABLE
    other = other_draw(deal, given.at_the_other_draw(), limits, result.seconds) if is_lost else None
    try:
        yield SolveReport(result, marked, deal is not start, start_verdict, format not in (None, "formula"), other)
    finally:
        if output and format:
            from ..formats.transcripts.writing import format_transcript

            text = _formula(result, limits, reporter) if format == "formula" else format_transcript(result, format)
            write_text(output, text, check)


def _require_an_answer(output: Path, given: DealSource) -> None:
    if has_content(output):
        from ..formats.transcripts.overwriting import keep_all_but_an_answer

        keep_all_but_an_answer(output, given.file, given.piped)


def _format_of(output: Path, deal: Deal) -> str:
    from ..formats.transcripts.writing import format_of

    if format_of(output) == "formula":
        require_feature(deal.rules, "cpsat", "a formula")
    return format_of(output)


def _verdict_before(result: Result, start: Deal, limits: Limits) -> Verdict | None:
    """Of the deal of a game that is lost, in the time that is left."""
    if result.verdict not in (Verdict.UNWINNABLE, Verdict.LOST):
        return None
    seconds = limits.seconds - result.seconds
    return solve(start, limits=replace(limits, seconds=seconds)).verdict if seconds > 0 else Verdict.UNKNOWN


def _explained(result: Result, limits: Limits, seconds: float) -> tuple[Result, tuple[str, ...]]:
    """With the cause of the loss, if one is quickly found, and the cards that it names."""
    budget = Budget(replace(limits, seconds=min(limits.seconds, seconds)))
    cause = result.deal.solitaire.cause_of_loss(budget)
    return (replace(result, reason=cause.reason), cause.marked) if cause and cause.kind != "searched" else (result, ())


def _formula(result: Result, limits: Limits, reporter: Reporter) -> str:
    from .klondike.loss_proofs import formula_of

    text, shortfall = formula_of(result, limits)
    if result.verdict.is_win:
        reporter.warn("the deal is winnable, so its formula has a solution and proves no loss")
    elif shortfall:
        reporter.warn(f"the formula is not fully refined, as {shortfall}; it may have a solution")
    return text

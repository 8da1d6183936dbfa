"""The text that `analyze` prints for an analysis or a review."""

from collections.abc import Iterator
from textwrap import fill

from solitaire_solver import Verdict
from solitaire_solver.analysis.analysis_report import AnalysisReport
from solitaire_solver.analysis.klondike.outcome import outcome_of_a_loss_among
from solitaire_solver.analysis.remarks import most_costly, remarks_on
from solitaire_solver.formats.text.narration import action_words, move_list
from solitaire_solver.games.moves import deal_after

from .display import Terminal, bold, in_colour, show, show_the_other_draw

MOST_PRINTED = 3  # the errors that are printed; the JSON has them all


def show_analysis(report: AnalysisReport, terminal: Terminal) -> None:
    analysis = report.analysis
    show(bold(analysis.deal.heading), *(_verdicts if analysis.review is None else _review)(report))
    show_the_other_draw(report.other_draw)
    if analysis.limit:
        terminal.warn(f"{analysis.limit} in some search, so this may be incomplete")


def _verdicts(report: AnalysisReport) -> Iterator[str]:
    analysis = report.analysis
    if report.moves:
        yield f"After {len(report.moves)} moves:"
    board = deal_after(analysis.deal, report.moves).solitaire.board(analysis.cause.marked if analysis.cause else ())
    yield from ("", *board, "", in_colour(report.headline(), analysis.verdict), *_about_the_game(report))
    if analysis.options and not analysis.losing_move and not report.is_won():
        yield ""
        for move, verdict in analysis.options.items():
            mark = "  <- throws the win away" if analysis.verdict.is_win and verdict == "unwinnable" else ""
            yield f"  {move:10} {action_words(move):42} {in_colour(verdict + mark, verdict)}"


def _about_the_game(report: AnalysisReport) -> Iterator[str]:
    """Yields the lines that say how hard the deal is, and which move lost the game."""
    analysis, moves = report.analysis, report.moves
    if analysis.difficulty and analysis.rating is None:
        yield f"The deal is {analysis.difficulty} for a casual player."
    elif analysis.difficulty:
        rated = f"it rates {analysis.rating:g} out of 100"
        yield f"The deal is {analysis.difficulty} for a player who cannot see the hidden cards; {rated}."
    if number := analysis.losing_move:
        yield f"\nMove {number} threw the win away: {action_words(moves[number - 1])}. These would have kept it:"
        yield from (f"  {action_words(move)}" for move in analysis.better_moves)
        yield "\nA win from there:"
        yield from move_list(analysis.deal, moves[: number - 1] + analysis.instead, number)
    elif analysis.lost_among:
        yield outcome_of_a_loss_among(*analysis.lost_among).text
    elif moves and analysis.verdict is Verdict.UNWINNABLE:
        yield "No move is shown to have lost it: the deal was lost from the start, or a limit was reached."


def _review(report: AnalysisReport) -> Iterator[str]:
    """Yields a review: the table as its player saw it, and the moves that mattered most."""
    analysis, remarks = report.analysis, remarks_on(report.analysis, report.moves)
    table = deal_after(analysis.deal, report.moves).solitaire.table()
    yield from ("", in_colour(report.headline(), analysis.verdict), "", *table, "")
    costliest = most_costly(analysis.review or ())[:MOST_PRINTED]
    printed = {analysis.outcome and analysis.outcome.move, analysis.losing_move, *costliest}
    for remark in (one for one in remarks if one.number in printed):
        yield f"{bold(f'Move {remark.number}, {remark.kind}: ')}{action_words(report.moves[remark.number - 1])}."
        yield from (fill(remark.words, 100, initial_indent="  ", subsequent_indent="  "), "")
    if lesser := sorted(set(most_costly(analysis.review or ())) - printed):
        yield from (
            fill(f"Smaller errors: {'moves' if lesser[1:] else 'move'} {', '.join(map(str, lesser))}.", 100),
            "",
        )
    if analysis.reason:
        yield f"The last position is {analysis.verdict}: {analysis.reason}."
    yield fill(report.account(), 100)

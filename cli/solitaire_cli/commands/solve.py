from functools import partial
from typing import TYPE_CHECKING, Any

import click

from solitaire_solver import Limits, Result, Verdict
from solitaire_solver.analysis.solve_report import SolveReport, solve_report
from solitaire_solver.formats.text.narration import move_list
from solitaire_solver.games.registry import require_backend

from ..arguments import DealArguments
from ..display import Terminal, bold, in_colour, show, show_json, show_the_other_draw
from ..options import (
    OUTPUT,
    after_option,
    deal_options,
    force_option,
    goal_in,
    json_option,
    limits_in,
    search_options,
    threads_option,
)
from ..status import status_of

if TYPE_CHECKING:
    from pathlib import Path


@click.command("solve")
@deal_options
@after_option
@search_options
@threads_option
@click.option("-o", "--output", type=OUTPUT, help="A transcript (.txt, .json), replay (.html) or formula (.cnf).")
@force_option
@json_option
def command(**options: Any) -> int:
    """Say whether a deal can be won, and show how.

    Of a transcript or a saved game, it answers for the position after the moves.

    Exits with 0 if it is winnable, 1 if not, 2 on bad input, and 3 if a limit left it unknown.

    \b
    Examples:
      solitaire-solve deal.txt
      solitaire-solve '#ms24'
      solitaire-solve --seed 24 --draw 1 --passes 1 --max-score
      solitaire-solve --seed 24 --shortest -o win.html
      solitaire-solve --seed 7 -o loss.cnf
      solitaire-solve --game moojub --seed 2 --play free
    """
    arguments, terminal, output = DealArguments(options), Terminal(), options["output"]
    goal, limits, source = goal_in(options), limits_in(options), arguments.source
    start, position = source.position()
    check = partial(_require_an_answer, output, arguments) if output and not options["force"] else None
    if check:
        check()  # so that a refusal does not waste a search
    if is_formula := output and output.suffix.lower() == ".cnf":
        require_backend(position.rules, "cpsat", "a formula")
    report = solve_report(start, position, source.at_the_other_draw, goal, options["backend"], limits)
    try:
        show_json(report.fields()) if options["as_json"] else _show(report, with_steps=not output or is_formula)
    finally:  # the file is written even if printing fails
        if output:
            from solitaire_solver.support.files import write_text

            write_text(output, _output_text(report.result, output, limits, terminal), check)
    return status_of(report.result.verdict)


def _show(report: SolveReport, with_steps: bool) -> None:
    result = report.result
    board = result.deal.solitaire.board(report.marked)
    show(bold(result.deal.heading), "", *board, "", in_colour(report.headline(), result.verdict))
    show_the_other_draw(report.other_draw)
    if with_steps and result.moves:
        show("", *move_list(result.deal, result.moves))
    if report.had_moves:
        show(_about_the_moves(report))


def _about_the_moves(report: SolveReport) -> str:
    if report.start_verdict is None:
        state = "The game is won already" if report.result.length == 0 else "This is for the game after its moves"
        return f"{state}; `--after 0` solves its deal."
    if report.start_verdict.is_win:
        return "The deal could have been won; `analyze` names the move that lost it."
    if report.start_verdict is Verdict.UNKNOWN:
        return "A limit left open whether the deal could have been won; `analyze` takes a longer look."
    return "The deal could not have been won either; `analyze` says why."


def _require_an_answer(output: "Path", arguments: DealArguments) -> None:
    from solitaire_solver.support.overwriting import has_content

    if has_content(output):
        from solitaire_solver.formats.transcripts.overwriting import keep_all_but_an_answer

        keep_all_but_an_answer(output, arguments.file, arguments.piped)


def _output_text(result: Result, output: "Path", limits: Limits, terminal: Terminal) -> str:
    from solitaire_solver.formats.transcripts.writing import format_of, format_transcript

    if format_of(output) != "formula":
        return format_transcript(result, format_of(output))
    from solitaire_solver.analysis.klondike.loss_proofs import formula_of

    text, shortfall = formula_of(result, limits)
    if result.verdict.is_win:
        terminal.warn("the deal is winnable, so its formula has a solution and proves no loss")
    elif shortfall:
        terminal.warn(f"the formula is not fully refined, as {shortfall}; it may have a solution")
    return text

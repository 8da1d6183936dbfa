import json
from collections.abc import Iterator
from typing import Any

import click

from solitaire_solver import Analysis, Deal, Verdict, analyze
from solitaire_solver.replay import referee_after
from solitaire_solver.results import deal_fields
from solitaire_solver.transcripts.narration import action_words

from .. import display
from ..options import deal_options, json_option, limit_options, limits_in, transcript_from
from ..status import status_of


@click.command("analyze")
@deal_options
@limit_options
@json_option
def command(**options: Any) -> int:
    """Show which moves still win, which move lost, and why.

    FILE is a deal, a position, or a transcript of a game, finished or not. The exit status is that of the last
    position: 0 winnable, 1 unwinnable, 3 unknown.

    \b
    Examples:
      solitaire-solve analyze --seed 24
      solitaire-solve analyze game.txt
    """
    deal, moves = transcript_from(options)
    analysis = analyze(deal, moves, limits=limits_in(options))
    if options["as_json"]:
        click.echo(json.dumps(_fields(analysis)))
    else:
        display.show(*_report(analysis, moves))
        if analysis.limit:
            click.echo(f"Warning: {analysis.limit} in some search, so this may be incomplete", err=True)
    return status_of(analysis.verdict)


def _fields(analysis: Analysis) -> dict[str, Any]:
    cause = analysis.cause
    return deal_fields(analysis.deal) | {
        "verdict": analysis.verdict,
        "reason": analysis.reason,
        "options": [{"move": move, "verdict": verdict} for move, verdict in analysis.options.items()],
        "losing_move": analysis.losing_move,
        "better_moves": analysis.better_moves,
        "instead": analysis.instead,
        "cause": cause and {"kind": cause.kind, "blockers": cause.blockers, "remedies": cause.remedies},
        "difficulty": analysis.difficulty,
        "rating": analysis.rating,
        "limit": analysis.limit,
    }


def _report(analysis: Analysis, moves: tuple[str, ...]) -> Iterator[str]:
    deal, referee = analysis.deal, referee_after(analysis.deal, moves)
    yield from (display.heading(deal), *[f"After {len(moves)} moves:"] * bool(moves), "")
    yield from Deal(referee.position(), deal.rules).solitaire.board(analysis.cause.marked if analysis.cause else ())
    verdict = "Won" if referee.is_won() else analysis.verdict.capitalize()
    yield from (
        "",
        display.in_colour(f"{verdict}: {analysis.reason}." if analysis.reason else f"{verdict}.", analysis.verdict),
    )
    if analysis.difficulty:
        rated = f"it rates {analysis.rating:g} out of 100"
        yield f"The deal is {analysis.difficulty} for a player who cannot see the hidden cards; {rated}."
    if number := analysis.losing_move:
        yield from (
            "",
            f"Move {number} threw the win away: {action_words(moves[number - 1])}. These would have kept it:",
        )
        yield from (f"  {action_words(move)}" for move in analysis.better_moves)
        yield from ("", "A win from there:", *display.move_list(deal, moves[: number - 1] + analysis.instead, number))
    elif moves and analysis.verdict is Verdict.UNWINNABLE:
        yield "No move is shown to have lost it: the deal was lost from the start, or a limit was reached."
    if analysis.options and not analysis.losing_move and not referee.is_won():
        yield ""
        for move, verdict in analysis.options.items():
            mark = "  <- throws the win away" * (analysis.verdict.is_win and verdict is Verdict.UNWINNABLE)
            yield f"  {move:10} {action_words(move):42} {display.in_colour(verdict + mark, verdict)}"

from typing import Any

import click

from solitaire_solver import Verdict
from solitaire_solver.analysis.klondike.hint_report import hint_report
from solitaire_solver.formats.text.narration import chance_rows

from ..arguments import DealArguments
from ..display import Terminal, bold, show, show_json
from ..options import game_options, json_option, left_option, limit_options, limits_in
from ..scan_text import notes_on_the_last_of, remarks_on


@click.command("hint")
@game_options
@left_option
@limit_options
@json_option
def command(**options: Any) -> None:
    """Rank the moves of a Klondike game in which some cards are `??`.

    A win chance is how often the `best` player of `strategy` goes on to win after that move.
    Of a game number or a transcript it knows only what has shown; of a position, every card that is given.

    \b
    Examples:
      solitaire-solve hint position.txt
      solitaire-solve hint shot.png --draw 3 --left-to-draw 12
      solitaire-solve hint game.mp4
      solitaire-solve hint position.txt --draw 1 --json
    """
    given = DealArguments(options)
    for note in notes_on_the_last_of(given.recording) if given.recording else ():
        Terminal().note(note)
    report = hint_report(given.source, limits_in(options))
    if options["as_json"]:
        show_json(report.fields)
        return
    if report.hint.reason:
        Terminal().warn(f"{report.hint.reason}, so the advice is rough")
    rows = [] if report.is_over else chance_rows(report.hint.options, report.hint.mean_points)
    if report.hint.verdict is Verdict.UNWINNABLE and not report.seen.piles.is_fresh():
        rows.append("`play --undo` leads you from a restart.")
    rows += [] if given.recording else remarks_on(given.content, report.fields["unsure"])
    show(bold(report.heading), "", *report.seen.solitaire.board(), "", *report.lines, "", *rows)

from typing import Any

import click

from solitaire_solver.analysis.klondike import hint_report as hint

from ..display import Terminal, bold, show, show_json
from ..options import deal_options, given_in, json_option, limit_options, limits_in


@click.command("hint")
@deal_options
@limit_options
@json_option
def command(**options: Any) -> None:
    """Rank the moves of a Klondike game in which some cards are `??`.

    A win chance is how often the `best` player of `strategy` goes on to win after that move.
    Of a game number or a transcript it knows only what has shown; of a position, every card that is given.

    \b
    Examples:
      solitaire-solve hint position.txt
      solitaire-solve hint position.txt --draw 1 --json
    """
    found = hint.run(given_in(options), limits_in(options))
    if options["as_json"]:
        show_json(found.fields)
        return
    if found.limit:
        Terminal().warn(f"{found.limit}, so the advice is rough")
    show(bold(found.heading), "", *found.board, "", found.advice, "", *found.rows)

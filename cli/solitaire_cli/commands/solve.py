from typing import Any

import click

from solitaire_solver.analysis import solve_report as solve

from ..display import Terminal, bold, in_colour, show, show_json, show_the_other_draw
from ..options import (
    OUTPUT,
    after_option,
    deal_options,
    force_option,
    given_in,
    goal_in,
    json_option,
    limits_in,
    search_options,
    threads_option,
)
from ..status import status_of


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
    asked = goal_in(options), options["backend"], limits_in(options), options["output"], options["force"]
    with solve.run(given_in(options), *asked, Terminal()) as answer:
        if options["as_json"]:
            show_json(answer.fields())
        else:
            show(bold(answer.heading()), "", *answer.board(), "", in_colour(answer.headline(), answer.result.verdict))
            show_the_other_draw(answer.other_draw)
            if steps := answer.steps():
                show("", *steps)
            if answer.had_moves:
                show(answer.of_the_moves())
    return status_of(answer.result.verdict)

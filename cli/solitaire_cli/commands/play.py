from typing import Any

import click

from solitaire_cli.playing import starting as play

from ..arguments import DealArguments
from ..display import show, show_json
from ..options import OUTPUT, force_option, game_options, json_option, left_option, limit_options, limits_in
from ..prompt import asker, piped_line
from ..status import NO, UNKNOWN, YES

_STATUSES = {"win": YES, "playing": YES, "lost": NO, "unknown": UNKNOWN}


@click.command("play")
@game_options
@click.option("--undo", is_flag=True, help="Your game can take moves back: win whenever the deal can be won.")
@click.option("--warn", is_flag=True, help="In practice, say so when a move throws the win away.")
@click.option("-o", "--output", type=OUTPUT, help="Save a transcript (.txt, .json) after every step.")
@force_option
@left_option
@limit_options
@json_option
def command(**options: Any) -> int:
    """Be led through a game of Klondike, giving only the cards that turn up; or practise on a known deal.

    With no FILE it asks for the seven face-up cards. FILE is a screenshot or several, a video, or a position or a
    transcript with `??` for the cards not seen. A deal with every card known is for practice. `help` at the prompt
    lists what to type.

    \b
    Examples:
      solitaire-solve play --undo -o game.txt
      solitaire-solve play shot.png --undo
      solitaire-solve play game.txt --undo -o game.txt
      solitaire-solve play --seed 24 --warn
      solitaire-solve play --game moojub --seed 2
      solitaire-solve play table.txt --undo --json
    """
    asked = (
        DealArguments(options),
        options["undo"],
        options["warn"],
        limits_in(options),
        options["output"],
        options["force"],
    )
    if options["as_json"]:
        for message in play.converse(*asked, iter(piped_line, None)):
            show_json(message)
        return _STATUSES[message["status"]]
    session = play.run(*asked, show, lambda question: asker(list)(question))
    ask = asker(session.completions)
    try:
        session.open()
        while not session.is_over() and (line := ask(session.question())) is not None:
            session.take(line)
    finally:
        session.close()
    return _STATUSES[session.status()]

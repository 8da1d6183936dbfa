from typing import Any

import click

from solitaire_cli.playing import starting as play
from solitaire_solver import Deal, InputError
from solitaire_solver.analysis.klondike.hints import seen_by_then
from solitaire_solver.formats.puzzles import puzzles_from
from solitaire_solver.games.deal import require_klondike
from solitaire_solver.games.moves import position_after

from ..arguments import DealArguments
from ..display import show, show_json
from ..options import (
    OUTPUT,
    Options,
    after_option,
    force_option,
    game_options,
    json_option,
    left_option,
    limit_options,
    limits_in,
)
from ..playing.practice import Coaching
from ..playing.puzzles import ask_puzzles
from ..prompt import asker, piped_line
from ..status import NO, UNKNOWN, YES

_STATUSES = {"win": YES, "playing": YES, "lost": NO, "unknown": UNKNOWN}


@click.command("play")
@game_options
@click.option("--undo", is_flag=True, help="Your game can take moves back: win whenever the deal can be won.")
@click.option("--warn", is_flag=True, help="In practice, say so when a move is a mistake by what you have seen.")
@click.option("--peek", is_flag=True, help="In practice, let `hint` and --warn know the hidden cards.")
@click.option("-o", "--output", type=OUTPUT, help="Save a transcript (.txt, .json) after every step.")
@after_option
@force_option
@left_option
@limit_options
@json_option
def command(**options: Any) -> int:
    """Be led through a game of Klondike, giving only the cards that turn up; or practise on a known deal.

    With no FILE it asks for the seven face-up cards. FILE is a screenshot or several, a video, or a position or a
    transcript with `??` for the cards not seen. A deal with every card known is for practice. `help` at the prompt
    lists what to type. With a file of puzzles, or a game and --after, it asks for one move and grades it.

    \b
    Examples:
      solitaire-solve play --undo -o game.txt
      solitaire-solve play shot.png --undo
      solitaire-solve play game.txt --undo -o game.txt
      solitaire-solve play --seed 24 --warn
      solitaire-solve play game.txt --after 12
      solitaire-solve play --game moojub --seed 2
      solitaire-solve play table.txt --undo --json
    """
    if puzzles := _puzzles_in(given := DealArguments(options), options):
        return YES if ask_puzzles(puzzles, limits_in(options), show, asker(list)) else NO
    asked = (
        given,
        options["undo"],
        Coaching(options["warn"], options["peek"]),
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


def _puzzles_in(given: DealArguments, options: Options) -> list[tuple[Deal, str | None]]:
    if given.file in (None, "-"):
        puzzles = []
    elif given.after is None:
        puzzles = puzzles_from(given.content, given.settings) if isinstance(given.content, str) else []
    else:
        deal, moves = given.source.transcript()
        require_klondike(position_after(deal, moves, given.after), "a puzzle")
        puzzles = [(seen_by_then(deal, moves[: given.after]), None)]
    if given.after is not None and not puzzles:
        raise InputError("--after goes with a file of a game")
    if puzzles and any(options[name] for name in ("undo", "warn", "peek", "output", "as_json")):
        raise InputError("a puzzle is one move, so it takes none of --undo, --warn, --peek, -o and --json")
    return puzzles

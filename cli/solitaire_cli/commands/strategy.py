import json
from typing import Any

import click

from solitaire_solver import InputError
from solitaire_solver.studies.tournament.players import PLAYERS, SECONDS_A_MOVE
from solitaire_solver.studies.tournament.run import TournamentOptions, run_tournament

from ..arguments import DealArguments
from ..display import Terminal
from ..options import (
    OUTPUT,
    after_option,
    force_option,
    json_option,
    rule_options,
    shuffle_option,
    worker_options,
)
from ..output_options import workers_in
from ..standings import remarks_on, share
from ..status import BAD_INPUT, YES


@click.command("strategy")
@click.argument("file", type=click.Path(readable=False), metavar="A..B|FILE")
@click.option(
    "--player",
    "players",
    metavar="NAME",
    multiple=True,
    shell_complete=lambda _, __, typed: [name for name in PLAYERS if name.startswith(typed)],
    help=f"{', '.join(PLAYERS)}, or your own module:function. Each is compared with the first.  [default: ours]",
)
@click.option(
    "--each-tip", is_flag=True, help="Measure each tip by playing `tips` without it; or `guide`, if that is a --player."
)
@shuffle_option
@after_option
@rule_options
@click.option(
    "-o", "--output", type=OUTPUT, help="Write a row for each game to this .jsonl or .csv file, or resume it."
)
@click.option("--moves", is_flag=True, help="Put the moves in each row, for `analyze`.")
@click.option(
    "--time-limit",
    type=float,
    default=SECONDS_A_MOVE,
    metavar="SECONDS",
    show_default=True,
    help="For each move of your own player.",
)
@force_option
@worker_options
@json_option
def command(**options: Any) -> int:
    """Measure players who cannot see hidden cards, on the same seeds or the same file of deals.

    Your own player is a function in a module of the current folder. It takes the view and the list of legal moves, and
    gives one of them, or None to give up.

    \b
    Examples:
      solitaire-solve strategy 1..200
      solitaire-solve strategy 1..10000 --each-tip
      solitaire-solve strategy 1..1000 --player tips --player my_module:choose --moves -o games.jsonl
      solitaire-solve strategy deals.txt --player best
    """
    if options["moves"] and not options["output"]:
        raise InputError("--moves needs -o, the file for the games")
    asked = TournamentOptions(*(options[name] for name in TournamentOptions._fields))
    deals = DealArguments(options).many(terminal := Terminal())
    for rules, rows in run_tournament(deals, asked, workers_in(options), terminal).items():
        if not options["as_json"]:
            click.echo(f"{rules}: {rows[0]['games']:,} deal{'' if rows[0]['games'] == 1 else 's'}, with 95% intervals")
        for row in rows:
            click.echo(json.dumps(row) if options["as_json"] else _described(row))
    return BAD_INPUT if terminal.had_an_error else YES


def _described(row: dict[str, Any]) -> str:
    text = f"  {row['player']:24} {row['wins']:7,} wins  {share(row['win_rate'], row['interval'])}   "
    if scoring := row["rules"].get("scoring"):
        text += (
            f"{row['mean_score']:5.2f} cards, {row['mean_points']:.2f} {'dollars' if scoring == 'vegas' else 'points'} "
        )
        text += "({:.2f} to {:.2f})   ".format(*row["points_interval"])
    return "\n      ".join([f"{text}{row['seconds']:.3f} s a game", *remarks_on(row).values()])

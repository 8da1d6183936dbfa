"""Whether the first move of `hint`, followed from bare positions, wins every winnable deal; and in how many moves."""

import os
from statistics import mean
from time import process_time
from typing import NamedTuple

import click

from solitaire_solver import Deal, Game, Rules, format_deal, hint, numbered_deal, parse_deal, solve
from solitaire_solver.games.outcomes import length_of
from solitaire_solver.support.workers.in_order import in_order

from .running import as_options, print_header, print_row, quantile, rules_option

MOST_MOVES = 1000


class Followed(NamedTuple):
    won: bool
    length: int
    solvers_length: int
    seconds: list[float]  # of each hint


def followed(deal: Deal) -> Followed | None:
    """None if the deal cannot be won. Each hint is handed only the text of its position."""
    if not (result := solve(deal)).verdict.is_win:
        return None
    game, seconds = Game(deal), []
    while not game.won and len(game.moves) < MOST_MOVES:
        position, started = parse_deal(format_deal(Deal(game.position.piles, deal.rules))), process_time()
        plan = hint(position).plan
        seconds.append(process_time() - started)
        if not plan:
            break
        game.play(plan[0])
    return Followed(game.won, length_of(game.moves), result.length or 0, seconds)


@click.command(help=__doc__)
@click.option("--deals", default=1000, show_default=True)
@click.option("--first", default=1, show_default=True)
@click.option("--jobs", default=os.cpu_count())
@rules_option([Rules(3), Rules(1), Rules(3, 3)])
def main(deals: int, first: int, jobs: int, rule_sets: list[Rules]) -> None:
    print_header("rules", "winnable", "won", "moves", "moves of `solve`", "ms a hint: median", "mean", "slowest")
    for rules in rule_sets:
        dealt = (numbered_deal(seed, rules=rules) for seed in range(first, first + deals))
        games = list(filter(None, in_order(followed, dealt, jobs)))
        lengths = mean(game.length for game in games), mean(game.solvers_length for game in games)
        seconds = [one for game in games for one in game.seconds]
        times = (f"{1000 * time:.1f}" for time in (quantile(seconds, 0.5), mean(seconds), max(seconds)))
        counts = len(games), sum(game.won for game in games)
        print_row(f"`{as_options(rules)}`", *counts, *(f"{length:.1f}" for length in lengths), *times)


if __name__ == "__main__":
    main()

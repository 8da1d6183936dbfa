"""Packs of levels, and how players who have no part in the rating fare on them: python -m benchmarks.levels"""

import json
from functools import partial
from itertools import pairwise
from random import Random
from statistics import mean

import click

from solitaire_solver import Deal, Limits, Rules, numbered_deal, rate, solve
from solitaire_solver.batch.workers import in_order
from solitaire_solver.klondike.players.best import best_player
from solitaire_solver.klondike.players.simple import tips_player
from solitaire_solver.klondike.players.view import Dealer, Player

from .running import print_header, print_row, product

FIRST = 80_000_000  # no seed from here on was used in tuning
TIPS_GAMES, BEST_GAMES = 20, 2  # on each level


def won(player: Player, games: int, deal: Deal) -> float:
    return mean(Dealer(*deal.klondike()).play_out(player, Random(game)) for game in range(games))


def by_thirds(shares: list[float]) -> str:
    cuts = [len(shares) * third // 3 for third in range(4)]
    return ", ".join(f"{mean(shares[start:end]):.1%}" for start, end in pairwise(cuts))


def lower_bound(deal: Deal) -> int:
    return solve(deal, goal="shortest", limits=Limits(seconds=3)).lower_bound or 0


def pack(draw: int, count: int, jobs: int) -> None:
    made = product(f"generate --levels {count} --seed {FIRST} --draw {draw} --jobs {jobs}")
    levels = json.loads(made.output)["levels"]
    deals = [numbered_deal(int(level["seed"]), rules=Rules(draw)) for level in levels]
    bounds = in_order(lower_bound, deals, jobs)
    over = mean(level["par"] / bound - 1 for level, bound in zip(levels, bounds, strict=True))
    players = partial(won, tips_player, TIPS_GAMES), partial(won, best_player, BEST_GAMES)
    thirds = [by_thirds(list(in_order(player, deals, jobs))) for player in players]
    print_row(draw, f"{made.seconds:.1f}", f"{levels[0]['rating']} to {levels[-1]['rating']}", f"{over:.1%}", *thirds)


def ratings(count: int) -> None:
    deals = (numbered_deal(seed) for seed in range(FIRST, FIRST + count))
    rated = sorted(rate(deal) for deal in deals if solve(deal).verdict.is_win)
    tenths = [rated[len(rated) * tenth // 10] for tenth in (1, 5, 9)]
    print(f"{len(rated)} winnable deals at draw 3; 10%, 50% and 90% are below {tenths}")
    print(f"The commonest rating is that of {max(map(rated.count, set(rated))) / len(rated):.1%}")


@click.command(help=__doc__)
@click.option("--levels", default=100, show_default=True)
@click.option("--jobs", default=2, show_default=True)
def main(levels: int, jobs: int) -> None:
    print_header("draw", "seconds", "ratings", "par over the bound", "won by `tips`", "won by `best`")
    for draw in (3, 1):
        pack(draw, levels, jobs)
    ratings(20 * levels)


if __name__ == "__main__":
    main()

"""Packs of levels, and how players who have no part in the rating fare on them: python -m benchmarks.levels"""

import json
from functools import partial
from itertools import pairwise
from random import Random
from statistics import mean

import click

from solitaire_solver import Deal, Limits, Rules, numbered_deal, rate, solve
from solitaire_solver.games.klondike.hidden.view import Dealer, Player
from solitaire_solver.games.klondike.players.best import best_player
from solitaire_solver.games.klondike.players.simple import tips_player
from solitaire_solver.support.workers.in_order import in_order
from tests.support.helpers import piles_and_rules

from .running import print_header, print_row, product

FIRST = 81_000_000  # no seed from here on was used in tuning
TIPS_GAMES, BEST_GAMES = 5, 1  # on each level


def won(player: Player, games: int, deal: Deal) -> float:
    return mean(Dealer(*piles_and_rules(deal)).play_out(player, Random(game)) for game in range(games))


def by_thirds(shares: list[float]) -> list[float]:
    cuts = [len(shares) * third // 3 for third in range(4)]
    return [mean(shares[start:end]) for start, end in pairwise(cuts)]


def over_packs(thirds: list[list[float]]) -> str:
    falling = sum(first > second > third for first, second, third in thirds)
    return ", ".join(f"{mean(shares):.1%}" for shares in zip(*thirds, strict=True)) + f"; falls in {falling}"


def lower_bound(deal: Deal) -> int:
    return solve(deal, goal="shortest", limits=Limits(seconds=3)).lower_bound or 0


def packs(draw: int, count: int, levels: int, jobs: int) -> None:
    firsts = range(FIRST, FIRST + 100_000 * count, 100_000)
    runs = [product(f"generate --levels {levels} --seed {first} --draw {draw} --jobs {jobs}") for first in firsts]
    made = [json.loads(run.output)["levels"] for run in runs]
    deals = [[numbered_deal(int(level["seed"]), rules=Rules(draw)) for level in pack] for pack in made]
    bounds = in_order(lower_bound, deals[0], jobs)
    over = mean(level["par"] / bound - 1 for level, bound in zip(made[0], bounds, strict=True))
    players = partial(won, tips_player, TIPS_GAMES), partial(won, best_player, BEST_GAMES)
    wins = [over_packs([by_thirds(list(in_order(player, pack, jobs))) for pack in deals]) for player in players]
    print_row(draw, f"{max(run.seconds for run in runs):.1f}", f"{over:.1%}", *wins)


def ratings(count: int) -> None:
    deals = (numbered_deal(seed) for seed in range(FIRST, FIRST + count))
    rated = sorted(rate(deal) for deal in deals if solve(deal).verdict.is_win)
    tenths = [rated[len(rated) * tenth // 10] for tenth in (1, 5, 9)]
    print(f"{len(rated)} winnable deals at draw 3; 10%, 50% and 90% are below {tenths}")
    print(f"The commonest rating is that of {max(map(rated.count, set(rated))) / len(rated):.1%}")


@click.command(help=__doc__)
@click.option("--packs", "count", default=5, show_default=True, help="The pars are checked in the first.")
@click.option("--levels", default=100, show_default=True)
@click.option("--jobs", default=2, show_default=True)
def main(count: int, levels: int, jobs: int) -> None:
    print_header("draw", "worst seconds", "par over the bound", "won by `tips`", "won by `best`")
    for draw in (3, 1):
        packs(draw, count, levels, jobs)
    ratings(20 * levels)


if __name__ == "__main__":
    main()

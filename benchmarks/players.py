"""The players as baselines, the tips and the grades: python -m benchmarks.players"""

from random import Random
from statistics import mean

import click

from solitaire_solver import numbered_deal
from solitaire_solver.games.klondike.difficulty import GRADES
from solitaire_solver.games.klondike.hidden.view import Dealer
from solitaire_solver.games.klondike.players.simple import tips_player
from tests.support.helpers import piles_and_rules

from .running import print_header, print_row, product, seeds

FIRST = 60_000_000  # no seed from here on was used in tuning
OUTSIDE = "benchmarks.outside_tips:choose"


def baselines(deals: int, jobs: int) -> None:
    print_header("rules", "player", "% won", "% of the winnable", "cards", "ms a game", "points over `tips`")
    players = " ".join(f"--player {name}" for name in ("tips", "random", "guide", "quick", "best", OUTSIDE))
    for draw in (3, 1):
        for row in product(f"strategy {seeds(FIRST, deals)} {players} --draw {draw} --jobs {jobs} --json").rows():
            won = "{:.2%} ({:.2%}–{:.2%})".format(row["win_rate"], *row["interval"])
            gain = "{:+.2%} ({:+.2%} to {:+.2%})".format(row["gain"], *row["gain_interval"]) if row["gain_over"] else ""
            more = f"{row['winnable_share']:.1%}", f"{row['mean_score']:.1f}", f"{1000 * row['seconds']:.1f}", gain
            print_row(f"`--draw {draw}`", f"`{row['player']}`", *(cell.replace("%", "") for cell in (won, *more)))
        print_row(f"`--draw {draw}`", "the solver", f"{100 * row['winnable'] / deals:.2f}", "100", "", "", "")


def grades(deals: int) -> None:
    print_header("grade", "share of all deals", "deals a second", "won by `tips`")
    for grade in GRADES:
        made = product(f"generate --count {deals} --seed {FIRST} --difficulty {grade} --jobs 1 --json")
        found = [int(row["seed"]) for row in made.rows()]
        won = mean(Dealer(*piles_and_rules(numbered_deal(seed))).play_out(tips_player, Random(0)) for seed in found)
        print_row(grade, f"{deals / (found[-1] - FIRST + 1):.0%}", f"{deals / made.seconds:.0f}", f"{won:.1%}")


@click.command(help=__doc__)
@click.option("--deals", default=10_000, show_default=True, help="Tips and grades get fewer.")
@click.option("--jobs", default=1, show_default=True)
def main(deals: int, jobs: int) -> None:
    baselines(deals, jobs)
    print(product(f"strategy {seeds(FIRST, deals // 2)} --each-tip --jobs {jobs}").output, flush=True)
    print(
        product(f"strategy {seeds(FIRST, 3 * deals // 10)} --player guide --each-tip --jobs {jobs}").output, flush=True
    )
    grades(deals // 10)


if __name__ == "__main__":
    main()

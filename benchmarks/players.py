"""The players, the tips, the win chances and the grades, at draw 3: python -m benchmarks.players"""

from collections import defaultdict
from random import Random
from statistics import mean

import click

from solitaire_solver import Deal, hint, numbered_deal
from solitaire_solver.batch.workers import in_order
from solitaire_solver.klondike.players.best import best_player
from solitaire_solver.klondike.players.difficulty import GRADES
from solitaire_solver.klondike.players.simple import tips_player
from solitaire_solver.klondike.players.view import Dealer, View

from .running import print_header, print_row, product, seeds

FIRST = 60_000_000  # no seed from here on was used in tuning
HINTS_A_GAME = 3


def hinted_game(seed: int) -> tuple[list[float], bool]:
    """The top win chance at a few points of a game that `best` plays, and whether it won."""
    views: list[View] = []

    def watched(view: View, random: Random) -> list[str]:
        if "??" not in view.position.stock and len(view.unseen()) > 1 and (moves := best_player(view, random)):
            views.append(view)
            return moves
        return best_player(view, random)

    won = Dealer(*numbered_deal(seed, shuffle="solvitaire").klondike()).play_out(watched, Random(0))
    # Each point has the same chance to be picked, so that short, lost games are not counted more.
    random = Random(seed)
    picked = [view for view in views if random.random() < HINTS_A_GAME / 21]
    return [max(hint(Deal(view.position, view.rules)).options.values()) for view in picked], won


def win_chances(games: int, jobs: int) -> None:
    bands = defaultdict(list)
    for chances, won in in_order(hinted_game, range(FIRST + 100_000, FIRST + 100_000 + games), jobs):
        for chance in chances:
            bands[min(3, int(4 * chance))].append((chance, won))
    print_header("hints", "mean win chance", "games then won")
    for _, band in sorted(bands.items()):
        print_row(len(band), *(f"{mean(values):.0%}" for values in zip(*band, strict=True)))


def grades(deals: int) -> None:
    print_header("grade", "share of all deals", "deals a second", "won by `tips`")
    for grade in GRADES:
        made = product(f"generate --count {deals} --seed {FIRST} --difficulty {grade} --jobs 1 --json")
        found = [int(row["seed"]) for row in made.rows()]
        won = mean(Dealer(*numbered_deal(seed).klondike()).play_out(tips_player, Random(0)) for seed in found)
        print_row(grade, f"{deals / (found[-1] - FIRST + 1):.0%}", f"{deals / made.seconds:.0f}", f"{won:.1%}")


@click.command(help=__doc__)
@click.option("--deals", default=2000, show_default=True, help="For `best`; the quick players get 2.5 times as many.")
@click.option("--jobs", default=1, show_default=True)
def main(deals: int, jobs: int) -> None:
    print(product(f"strategy {seeds(FIRST, deals)} --jobs {jobs}").output, flush=True)
    print(product(f"strategy {seeds(FIRST, 5 * deals // 2)} --each-tip --jobs {jobs}").output, flush=True)
    grades(deals // 2)
    win_chances(deals // 8, jobs)


if __name__ == "__main__":
    main()

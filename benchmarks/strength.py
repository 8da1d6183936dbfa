"""`best` and `quick` under several rules, and what players earn in Vegas: python -m benchmarks.strength"""

from functools import partial
from statistics import mean
from typing import Any

import click

from solitaire_solver import Guide, Rules, numbered_deal, solve
from solitaire_solver.support.workers.in_order import in_order
from tests.support.client import Client

from .running import VEGAS, as_options, print_header, print_row, product, seeds

FIRST = 60_000_000  # no seed from here on was used in tuning
MAIN_RULES = "--draw 3", "--draw 1"
OTHER_RULES = [
    *("--draw 3 --no-worry-back", "--draw 1 --no-worry-back", "--draw 3 --spaces any", "--draw 1 --spaces any"),
    *("--draw 2", "--draw 4", "--draw 5", "--draw 3 --passes 3", "--draw 1 --passes 1"),
]


def measured(player: str, rules: str, deals: int, jobs: int) -> dict[str, Any]:
    [row] = product(f"strategy {seeds(FIRST, deals)} --player {player} {rules} --jobs {jobs} --json").rows()
    return row


def win_rates(rule_sets: tuple[str, ...], deals: int, fewer: int, jobs: int) -> None:
    print_header("rules", "player", "deals", "% won", "ms a game")
    for rules in rule_sets:
        for player, count in (("best", deals), ("quick", 5 * deals)) if rules in MAIN_RULES else (("best", fewer),):
            row = measured(player, rules, count, jobs)
            won = "{:.2f} ({:.2f}–{:.2f})".format(*(100 * share for share in (row["win_rate"], *row["interval"])))
            print_row(f"`{rules}`", f"`{player}`", f"{count:,}", won, f"{1000 * row['seconds']:.1f}")


def with_undo(rules: Rules, seed: int) -> tuple[int, int]:
    """The cards with which `play --undo` ends, and the most that there could be."""
    client = Client(numbered_deal(seed, shuffle="solvitaire", rules=rules))
    client.follow(Guide(rules, undo=True))
    return client.game.score, solve(client.deal).score or 0


def earnings(deals: int, jobs: int) -> None:
    print_header("rules", "player", "deals", "cards", "dollars, net", "% won", "ms a game")
    for rules in VEGAS:
        for player, count in (("best", deals), ("quick", deals), ("tips", deals // 5)):
            row = measured(player, as_options(rules), count, jobs)
            cards = "{:.2f} ({:.2f}–{:.2f})".format(row["mean_score"], *row["score_interval"])
            figures = f"{row['mean_points']:+.2f}", f"{100 * row['win_rate']:.1f}", f"{1000 * row['seconds']:.1f}"
            print_row(f"`{as_options(rules)}`", f"`{player}`", f"{count:,}", cards, *figures)
    print_header("with undo", "deals", "winnable", "cards of a lost deal", "ended short of the most")
    for rules in VEGAS:
        ends = list(in_order(partial(with_undo, rules), range(FIRST, FIRST + deals // 50), jobs))
        lost = [cards for cards, most in ends if most < 52]
        short = sum(cards < most for cards, most in ends)
        print_row(f"`{as_options(rules)}`", len(ends), len(ends) - len(lost), f"{mean(lost or [0]):.1f}", short)


@click.command(help=__doc__)
@click.option("--vegas", is_flag=True, help="Measure earnings in place of win rates.")
@click.option("--deals", default=10_000, show_default=True, help="For `best` under the usual rules, and in Vegas.")
@click.option("--fewer", default=300, show_default=True, help="Deals under the other rules.")
@click.option("--rules", "rule_sets", multiple=True, default=[*MAIN_RULES, *OTHER_RULES], help="Options of one set.")
@click.option("--jobs", default=2, show_default=True)
def main(vegas: bool, deals: int, fewer: int, rule_sets: tuple[str, ...], jobs: int) -> None:
    if vegas:
        earnings(deals, jobs)
    else:
        win_rates(rule_sets, deals, fewer, jobs)


if __name__ == "__main__":
    main()

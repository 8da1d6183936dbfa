"""What the players earn in Vegas, with time beside any commit's `best`: python -m benchmarks.vegas [COMMIT]"""

from contextlib import nullcontext
from functools import partial
from statistics import mean

import click

from solitaire_solver import Guide, Rules, numbered_deal, solve
from solitaire_solver.support.workers.in_order import in_order
from tests.support.client import Client

from .baseline import built
from .running import PRODUCT, VEGAS, as_options, print_header, print_row, rules_option
from .strength import FIRST, measured


def earnings(rules: Rules, deals: int, jobs: int, theirs: list[str] | None) -> None:
    for player, count in (("best", deals), ("quick", deals), ("tips", deals // 5)):
        row = measured(PRODUCT, player, as_options(rules), count, jobs)
        cards = "{:.2f} ({:.2f}–{:.2f})".format(row["mean_score"], *row["score_interval"])
        figures = cards, f"{row['mean_points']:+.2f}", f"{100 * row['win_rate']:.1f}", f"{1000 * row['seconds']:.1f}"
        print_row(f"`{as_options(rules)}`", f"`{player}`", f"{count:,}", *figures)
    if theirs:
        row = measured(theirs, "best", as_options(Rules(rules.draw, rules.passes)), 300, jobs)
        print_row("", "its `best`", 300, "", "", f"{100 * row['win_rate']:.1f}", f"{1000 * row['seconds']:.1f}")


def with_undo(rules: Rules, seed: int) -> tuple[int, int]:
    """The cards with which `play --undo` ends, and the most that there could be."""
    client = Client(numbered_deal(seed, shuffle="solvitaire", rules=rules))
    client.follow(Guide(rules, undo=True))
    return client.game.score, solve(client.deal).score or 0


@click.command(help=__doc__)
@click.argument("commit", required=False)
@click.option("--deals", default=10_000, show_default=True, help="With undo, a fiftieth as many.")
@rules_option(VEGAS)
@click.option("--jobs", default=2, show_default=True)
def main(commit: str | None, deals: int, rule_sets: list[Rules], jobs: int) -> None:
    print_header("rules", "player", "deals", "cards", "dollars, net", "% won", "ms a game")
    with built(commit) if commit else nullcontext() as theirs:
        for rules in rule_sets:
            earnings(rules, deals, jobs, theirs)
    print_header("with undo", "deals", "winnable", "cards of a lost deal", "ended short of the most")
    for rules in rule_sets:
        ends = list(in_order(partial(with_undo, rules), range(FIRST, FIRST + deals // 50), jobs))
        lost = [cards for cards, most in ends if most < 52]
        short = sum(cards < most for cards, most in ends)
        print_row(f"`{as_options(rules)}`", len(ends), len(ends) - len(lost), f"{mean(lost):.1f}", short)


if __name__ == "__main__":
    main()

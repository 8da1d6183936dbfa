"""`play --undo --json`, driven by a client that holds the real deal: python -m benchmarks.play"""

from functools import partial
from statistics import mean
from typing import NamedTuple

import click

from solitaire_solver import Rules, numbered_deal, solve
from solitaire_solver.support.workers.in_order import in_order
from tests.support.client import Client

from .running import as_options, print_header, print_row, quantile, rules_option

FIRST = 63_000_000


class Played(NamedTuple):
    is_winnable: bool
    status: str
    actions: int
    waits: list[float]


def played(rules: Rules, seed: int) -> Played:
    client = Client(numbered_deal(seed, shuffle="solvitaire", rules=rules))
    status = client.converse(f"{as_options(rules)} --undo")
    return Played(solve(client.deal).verdict.is_win, status, len(client.actions), client.waits)


def with_undo(rules: Rules, deals: int, jobs: int) -> None:
    games = list(in_order(partial(played, rules), range(FIRST, FIRST + deals), jobs))
    wins, losses = ([game for game in games if game.is_winnable == kind] for kind in (True, False))
    actions, waits = [game.actions for game in wins], [wait for game in games for wait in game.waits]
    print_row(
        f"`{as_options(rules)}`",
        f"{sum(game.status == 'win' for game in wins)} of {len(wins)}",
        f"{sum(game.status == 'lost' for game in losses)} of {len(losses)}",
        f"{mean(actions):.0f}, {quantile(actions, 0.5)}, {max(actions)}",
        f"{mean(game.actions for game in losses):.0f}",
        ", ".join(f"{quantile(waits, share):.3f}" for share in (0.5, 0.99, 1)),
    )


@click.command(help=__doc__)
@click.option("--deals", default=1000, show_default=True, help="At draw 3; the other rules get a fifth as many.")
@rules_option([Rules(), Rules(1), Rules(3, 3)])
@click.option("--jobs", default=2, show_default=True)
def main(deals: int, rule_sets: list[Rules], jobs: int) -> None:
    names = "actions to win: mean, median, most", "to a loss", "seconds a reply: median, p99, most"
    print_header("rules", "winnable and won", "lost and called so", *names)
    for rules in rule_sets:
        with_undo(rules, deals if rules == Rules() else deals // 5, jobs)


if __name__ == "__main__":
    main()

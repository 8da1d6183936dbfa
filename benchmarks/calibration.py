"""The networks' chances against the games of `best`, less the luck of the cards: python -m benchmarks.calibration"""

from random import Random

import click
import numpy as np

from solitaire_solver import Rules, numbered_deal
from solitaire_solver.games.klondike.hidden.view import Dealer
from solitaire_solver.games.klondike.players.network import Network, network_for
from solitaire_solver.training.calibration import evidence
from tests.support.helpers import piles_and_rules

from .running import VEGAS, as_options, print_header, print_row, rules_option

FEW = 30


def errors(rules: Rules, games: int) -> list[str]:
    """In each band of ten points: the result less the chance, in points, with its standard error over games."""
    network, random = network_for(Dealer(*piles_and_rules(numbered_deal(1, rules=rules))).view()), Random("check")
    assert network
    rows = np.array(
        [(game, *row) for game in range(games) for row in evidence(Network(network.weights), rules, random)]
    )
    numbers, ratings, results = rows[:, 0].astype(int), rows[:, 1], rows[:, 2]
    chances, cells = (
        ratings / (ratings + (1 - ratings) * np.exp(-rows[:, 3:] @ network.calibration[rules.is_for_money])),
        [],
    )
    for tenth in range(10):
        misses = (results - chances)[in_band := (10 * chances).astype(int) == tenth]
        if len(misses) < FEW:
            cells.append("")
            continue
        spread = np.linalg.norm(np.bincount(numbers[in_band], misses - misses.mean())) / len(misses)
        cells.append(f"{100 * misses.mean():+.1f} ± {100 * spread:.1f}")
    return cells


@click.command(help=__doc__)
@click.option("--games", default=2000, show_default=True)
@rules_option([Rules(3), Rules(1), Rules(3, 3), Rules(1, 1), *VEGAS])
def main(games: int, rule_sets: list[Rules]) -> None:
    print_header("rules", *(f"{10 * tenth}%" for tenth in range(10)))
    for rules in rule_sets:
        print_row(f"`{as_options(rules)}`", *errors(rules, games))


if __name__ == "__main__":
    main()

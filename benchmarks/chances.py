"""How well `hint`'s win chances foretell the games of `best`: python -m benchmarks.chances"""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from math import sqrt
from random import Random
from statistics import mean

import click
import numpy as np

from solitaire_solver import Deal, Rules, hint, numbered_deal
from solitaire_solver.analysis.klondike.hints import SAMPLES
from solitaire_solver.games.klondike.engine.compiled import DRAW_ON
from solitaire_solver.games.klondike.hidden.view import Dealer, Player, View
from solitaire_solver.games.klondike.players.best import best_player
from solitaire_solver.games.klondike.players.curves import CURVES, features
from solitaire_solver.games.klondike.players.network import Network, network_for
from solitaire_solver.games.klondike.players.plan_judge import free_stock_turn
from solitaire_solver.games.klondike.players.sampling import SamplingJudge
from solitaire_solver.support.workers.in_order import in_order
from solitaire_solver.training.calibration import corrected, evidence
from tests.support.helpers import piles_and_rules

from .running import VEGAS, as_options, print_header, print_row, rules_option

FITTED, CHECKED = 61_000_000, 62_000_000  # the first seeds
PICKED = 0.08  # each point of each game alike, so that short, lost games are not counted more
FEW = 30  # plans in a band, below which it gets no figure

Hints = tuple[list[float], bool]  # of one game, and whether it was won


def sampling_player(view: View, random: Random) -> list[str]:
    """`best`, as it plays where it has no network."""
    if view.unseen_count() < 2 or free_stock_turn(view):
        return best_player(view, random)
    sampler = SamplingJudge(view)
    return sampler.moves(sampler.best_plan(random))


def played(player: Player, rules: Rules, seed: int) -> tuple[list[View], bool]:
    """Some points of a game, and whether it was won."""
    views, picker = [], Random(f"points {seed}")

    def watched(view: View, random: Random) -> list[str]:
        moves = player(view, random)
        if moves and view.unseen_count() > 1 and picker.random() < PICKED:
            views.append(view)
        return moves

    dealer = Dealer(*piles_and_rules(numbered_deal(seed, shuffle="solvitaire", rules=rules)))
    return views, dealer.play_out(watched, Random(0))


def features_at(view: View) -> Iterator[tuple[float, ...]]:
    if free_stock_turn(view) != ["redeal"]:
        sampler = SamplingJudge(view)
        _, wins = sampler.evaluate(DRAW_ON if free_stock_turn(view) else sampler.best_plan(Random(0)), SAMPLES, 0)
        if any(wins):
            yield features(view, wins.count(1), len(wins))


def fitting_rows(rules: Rules, seed: int) -> list[tuple[float, ...]]:
    views, won = played(sampling_player, rules, seed)
    return [(*row, won) for view in views for row in features_at(view)]


def fit(rules: Rules, games: int, jobs: int) -> None:
    """Prints the sampler's curve, fitted by logistic regression with Newton's method."""
    rows = np.array(
        [row for game in in_order(partial(fitting_rows, rules), range(FITTED, FITTED + games), jobs) for row in game]
    )
    x, won, weights = rows[:, :-1], rows[:, -1], np.zeros(rows.shape[1] - 1)
    for _ in range(20):
        chance = 1 / (1 + np.exp(-x @ weights))
        weights += np.linalg.solve(x.T * (chance * (1 - chance)) @ x, x.T @ (won - chance))
    print(f"{rules!r}: {tuple(weights.round(3).tolist())},", flush=True)


def hinted(rules: Rules, seed: int) -> Hints:
    views, won = played(best_player, rules, seed)
    return [max(filter(None, hint(Deal(view.position, rules)).options.values()), default=0) for view in views], won


def band(games: list[Hints]) -> list[str]:
    """The cells for one band of chances. A game's hints share its ending, so the standard error is over games."""
    chances = [chance for own, _ in games for chance in own]
    won = sum(len(own) * is_won for own, is_won in games) / len(chances)
    error = sqrt(sum((len(own) * (is_won - won)) ** 2 for own, is_won in games)) / len(chances)
    return [f"{len(chances):,}", f"{mean(chances):.1%}", f"{won:.1%} ± {100 * error:.1f}"]


def check(rules: Rules, games: int, jobs: int) -> None:
    bands: defaultdict[int, list[Hints]] = defaultdict(list)
    for chances, won in in_order(partial(hinted, rules), range(CHECKED, CHECKED + games), jobs):
        tenths = [min(9, int(10 * chance)) for chance in chances]
        for tenth in set(tenths):
            bands[tenth].append(([one for one, its in zip(chances, tenths, strict=True) if its == tenth], won))
    for tenth in sorted(bands):
        print_row(f"`{as_options(rules)}`", f"{10 * tenth}–{10 * tenth + 10}%", *band(bands[tenth]))


def errors_without_luck(rules: Rules, games: int) -> list[str]:
    """For each band of ten points, the networks' luck-free results less their chances, with standard errors."""
    network, random = network_for(Dealer(*piles_and_rules(numbered_deal(1, rules=rules))).view()), Random("check")
    assert network
    rows = np.array(
        [(game, *row) for game in range(games) for row in evidence(Network(network.weights), rules, random)]
    )
    numbers, ratings, results = rows[:, 0].astype(int), rows[:, 1], rows[:, 2]
    chances, cells = corrected(ratings, rows[:, 3:] @ network.calibration[rules.is_for_money]), []
    for tenth in range(10):
        misses = (results - chances)[in_band := (10 * chances).astype(int) == tenth]
        if len(misses) < FEW:
            cells.append("")
            continue
        spread = np.linalg.norm(np.bincount(numbers[in_band], misses - misses.mean())) / len(misses)
        cells.append(f"{100 * misses.mean():+.1f} ± {100 * spread:.1f}")
    return cells


@click.command(help=__doc__)
@click.option("--fit", "fitting", is_flag=True, help="Print the sampler's curves, fitted to games on other seeds.")
@click.option("--without-luck", is_flag=True, help="Check every plan's chance, less the luck of the cards to come.")
@click.option("--games", default=5000, show_default=True, help="Under each set of rules.")
@rules_option([*CURVES, *VEGAS])
@click.option("--jobs", default=2, show_default=True)
def main(fitting: bool, without_luck: bool, games: int, rule_sets: list[Rules], jobs: int) -> None:
    if without_luck:
        print_header("rules", *(f"{10 * tenth}%" for tenth in range(10)))
        for rules in rule_sets:
            print_row(f"`{as_options(rules)}`", *errors_without_luck(rules, games))
        return
    if not fitting:
        print_header("rules", "band", "hints", "mean chance", "then won")
    for rules in rule_sets:
        if rules in CURVES:
            (fit if fitting else check)(rules, games, jobs)


if __name__ == "__main__":
    main()

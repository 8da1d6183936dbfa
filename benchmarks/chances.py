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
from solitaire_solver.games.klondike.players.plan_judge import looks_at_stock
from solitaire_solver.games.klondike.players.sampling import SamplingJudge
from solitaire_solver.support.workers.in_order import in_order
from tests.support.helpers import piles_and_rules

from .running import as_options, print_header, print_row, rules_option

FITTED, CHECKED = 61_000_000, 62_000_000  # the first seeds
PICKED = 0.08  # each point of each game alike, so that short, lost games are not counted more

Hints = tuple[list[float], bool]  # of one game, and whether it was won


def sampling_player(view: View, random: Random) -> list[str]:
    """`best`, as it plays where it has no network."""
    if view.unseen_count() < 2 or looks_at_stock(view):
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
    if looks_at_stock(view) != ["redeal"]:
        sampler = SamplingJudge(view)
        _, wins = sampler.evaluate(DRAW_ON if looks_at_stock(view) else sampler.best_plan(Random(0)), SAMPLES, 0)
        if any(wins):
            yield features(view, wins.count(1), len(wins))


def evidence(rules: Rules, seed: int) -> list[tuple[float, ...]]:
    views, won = played(sampling_player, rules, seed)
    return [(*row, won) for view in views for row in features_at(view)]


def fit(rules: Rules, games: int, jobs: int) -> None:
    """Logistic regression, by Newton's method."""
    rows = np.array(
        [row for game in in_order(partial(evidence, rules), range(FITTED, FITTED + games), jobs) for row in game]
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
    """The hints of one game share its ending, so the standard error is over games."""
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


@click.command(help=__doc__)
@click.option("--fit", "fitting", is_flag=True, help="Print the sampler's curves, fitted to games on other seeds.")
@click.option("--games", default=5000, show_default=True, help="Under each set of rules.")
@rules_option(CURVES)
@click.option("--jobs", default=2, show_default=True)
def main(fitting: bool, games: int, rule_sets: list[Rules], jobs: int) -> None:
    if not fitting:
        print_header("rules", "band", "hints", "mean chance", "then won")
    for rules in rule_sets:
        (fit if fitting else check)(rules, games, jobs)


if __name__ == "__main__":
    main()

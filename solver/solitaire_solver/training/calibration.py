"""Fits a network's ratings to the games that `best` plays with it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random

import numpy as np

from ..games.cards import PACK
from ..games.klondike.engine.compiled import RATING_ONE
from ..games.klondike.hidden.view import Dealer, View
from ..games.klondike.players.learned import NetworkJudge
from ..games.klondike.players.network import Network, corrections
from ..games.klondike.position import Position
from ..games.klondike.rules import Rules
from .examples import TrainingConfig
from .model import Array

GAMES = 3000


def calibrated(
    weights: bytes, config: TrainingConfig, games: int, seed: int, count_one: Callable[[], object]
) -> Network:
    random = Random(f"calibration {seed}")
    by_goal: dict[bool, list[tuple[float, ...]]] = {rules.is_for_money: [] for rules in config.rules}
    for rules in random.choices(list(config.rules), list(config.rules.values()), k=games):
        by_goal[rules.is_for_money] += evidence(Network(weights), rules, random)
        count_one()
    return Network(weights, tuple(_fitted(by_goal[goal]) for goal in sorted(by_goal)))


def corrected(ratings: Array, log_odds: Array) -> Array:
    """The chances that result from adding `log_odds` to those of the ratings."""
    chances: Array = ratings / (ratings + (1 - ratings) * np.exp(-log_odds))
    return chances


def _fitted(rows: list[tuple[float, ...]]) -> tuple[float, ...]:
    """Fits the calibration by logistic regression and Newton's method, starting from the rating's own log odds."""
    table = np.array(rows).reshape(-1, 5)
    ratings, results, terms, fitted = table[:, 0], table[:, 1], table[:, 2:], np.zeros(3)
    for _ in range(20):
        chances = corrected(ratings, terms @ fitted)
        curvature = terms.T * (chances * (1 - chances)) @ terms + np.eye(3)
        fitted += np.linalg.solve(curvature, terms.T @ (results - chances) - fitted)
    return tuple(fitted.tolist())


def evidence(network: Network, rules: Rules, random: Random) -> Iterator[tuple[float, ...]]:
    """Plays a game, and yields for each plan its rating, the result, and the terms to be weighed.

    The result is less the luck of each card from there on, which is nothing on average, and most of its variance.
    For money, both are shares of what was not yet sure.
    """
    start = Position.dealt(random.sample(PACK, len(PACK)))
    # With unlimited passes, `best` has gone through the stock before its first plan.
    dealer, points = Dealer(start if rules.passes else replace(start, current_pass=2), rules), []
    while (view := dealer.view()).unseen_count() > 1:
        judge = NetworkJudge(view, network)
        if not (plan := judge.best_plan(random)):
            break
        for move in judge.moves(plan):
            dealer.play(move)
        rating, sure = judge.rating(plan, 1) / RATING_ONE, judge.sure.cards / len(PACK) if rules.is_for_money else 0
        points.append((rating, _rating_of(dealer.view(), network) - rating, sure, judge.face_down))
    result = _rating_of(view, network)
    for rating, luck, sure, face_down in reversed(points):
        result -= luck
        if sure < rating < 1:
            rest = (rating - sure) / (1 - sure)
            yield rest, (result - sure) / (1 - sure), *corrections(rest, face_down)


def _rating_of(view: View, network: Network) -> float:
    """Just as the look-ahead has it for each card that may turn up."""
    return NetworkJudge(view, network).rating(b"", 0) / RATING_ONE

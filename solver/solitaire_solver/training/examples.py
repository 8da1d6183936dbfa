"""The rules that each network is trained on, and the examples that its games yield."""

from typing import NamedTuple

import numpy as np

from ..games.klondike.engine.compiled import Lookahead, Problem, play_examples
from ..games.klondike.rules import Rules
from .model import SHAPE, Array

BREADTH = 20, 12, 2000


class TrainingConfig(NamedTuple):
    games: int
    rules: dict[Rules, float]  # each with its share of them


def _limited(draw: int, for_money: dict[int | None, float], to_win: dict[int | None, float]) -> dict[Rules, float]:
    """The share of each set of rules, given that of each pass limit. A fifth of the games have no worry-back."""
    return {
        Rules(draw, passes, worry_back, scoring=scoring): share * (0.8 if worry_back else 0.2)
        for scoring, shares in (("vegas", for_money), (None, to_win))
        for passes, share in shares.items()
        for worry_back in (True, False)
    }


CONFIGS = {
    "draw-1": TrainingConfig(
        1_200_000,
        {Rules(1): 0.66, Rules(1, None, False): 0.26, Rules(1, spaces="any"): 0.05, Rules(1, None, False, "any"): 0.03},
    ),
    "draw-3": TrainingConfig(
        1_300_000,
        {Rules(3): 0.66, Rules(3, None, False): 0.22, Rules(3, spaces="any"): 0.02, Rules(3, None, False, "any"): 0.01}
        | {Rules(draw, None, worry_back): 0.015 for draw in (2, 4, 5) for worry_back in (True, False)},
    ),
    "vegas-1": TrainingConfig(800_000, _limited(1, {1: 0.6, 2: 0.02, 3: 0.04, None: 0.03}, {1: 0.16, 2: 0.05, 3: 0.1})),
    "vegas-3": TrainingConfig(
        1_200_000, _limited(3, {3: 0.6, 2: 0.02, 1: 0.02, None: 0.04}, {3: 0.26, 2: 0.04, 1: 0.02})
    ),
}


class Examples(NamedTuple):
    features: Array
    chances: Array
    wins: float  # for money, a card is its share of one


def examples_of(network: bytes, config: TrainingConfig, games: int, random: np.random.Generator) -> Examples:
    """Plays so many games, and gives their examples. `random` shuffles the deals, so none is a numbered game."""
    rules = list(config.rules)
    deals = [
        Problem(random.permutation(52).astype(np.uint8).tobytes(), rules[index])
        for index in random.choice(len(rules), games, p=list(config.rules.values()))
    ]
    player, played = Lookahead(deals[0], network, BREADTH), []
    for deal in deals:
        player.begin(deal, 24 if deal.rules.passes else 0)
        played.append(play_examples(player, int(random.integers(1 << 63))))
    features, chances, wins = zip(*played, strict=True)
    return Examples(
        np.frombuffer(b"".join(features), np.uint8).reshape(-1, 2 * SHAPE["feature_bytes"]),
        np.frombuffer(b"".join(chances), np.float32).reshape(-1, 2),
        sum(wins),
    )

"""Turns the share of samples that the search wins into a player's chance, which is lower, as the search sees all.

Each curve is logistic, and comes from `python -m benchmarks.chances --fit`.
"""

from math import exp, log

from ...cards import UNKNOWN
from ..hidden.view import View
from ..rules import Rules

# The weights of `features`, for each set of rules that has been fitted.
CURVES = {
    Rules(3): (-0.416, 0.71, -0.013, 0.007),
    Rules(1): (0.362, 0.753, -0.047, 0.004),
    Rules(3, 3): (-0.272, 0.719, -0.068, 0.001),
    Rules(1, 1): (-0.26, 1.276, 0.021, -0.043),
}


def features(view: View, wins: int, samples: int) -> tuple[float, ...]:
    """A constant, the log odds of a sample's being won, and the cards unseen in the columns and in the stock."""
    position = view.position
    in_columns = sum(column.count(UNKNOWN) for column in position.columns)
    return 1, log((wins + 0.5) / (samples - wins + 0.5)), in_columns, (position.stock + position.waste).count(UNKNOWN)


def nearest_fitted(rules: Rules) -> Rules:
    if rules.draw == 1:
        return Rules(1, 1 if rules.passes == 1 else None)
    return Rules(3, 3 if rules.passes else None)


def win_chance(view: View, wins: int, samples: int) -> float:
    if not wins:
        return 0.0
    terms = zip(CURVES[nearest_fitted(view.rules)], features(view, wins, samples), strict=True)
    return 1 / (1 + exp(-sum(weight * value for weight, value in terms)))

"""95% confidence intervals."""

from collections import Counter
from math import sqrt

Z = 1.959964
FEW = 10


def wilson(wins: int, games: int) -> tuple[float, float]:
    centre = (wins + Z * Z / 2) / (games + Z * Z)
    spread = Z * sqrt(wins * (games - wins) / games + Z * Z / 4) / (games + Z * Z)
    return max(0.0, centre - spread), min(1.0, centre + spread)


def win_interval(wins: int, unknown: int, games: int) -> tuple[float, float]:
    """The interval of a win rate. Unknowns count as losses at the low end, and as wins at the high end."""
    return wilson(wins, games)[0], wilson(wins + unknown, games)[1]


def paired_difference(gained: int, lost: int, games: int) -> tuple[float, float, float]:
    """One win rate less another on the same deals, from the games that only one side won.

    Where few games differ the usual interval is too narrow, so half a game of each kind is added (Agresti and Min).
    """
    half = 0.5 if gained + lost < FEW else 0
    centre, differing = (gained - lost) / (games + 4 * half), (gained + lost + 2 * half) / (games + 4 * half)
    spread = Z * sqrt(max(0.0, differing - centre**2) / (games + 4 * half))
    return (gained - lost) / games, max(-1.0, centre - spread), min(1.0, centre + spread)


def mean_interval(counts: Counter[int]) -> tuple[float, float, float]:
    """The mean of values that came so many times each, and its interval."""
    size = counts.total()
    mean = sum(value * times for value, times in counts.items()) / size
    spread = Z * sqrt(sum((value - mean) ** 2 * times for value, times in counts.items()) / size / max(1, size - 1))
    return mean, mean - spread, mean + spread

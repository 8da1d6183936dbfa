"""How many cards lie face down in each column.

A pattern on the backs can fool the reader alike in every column. But an app mostly spaces all its face-down cards
evenly, so the columns' lengths are a second witness: they are multiples of one step.
"""

import math
from collections import Counter
from typing import NamedTuple

from .runs import Reading
from .strips import Strip

_TRUST = 0.6  # the power to which the reader's probabilities are raised, since its errors go together
_UNTOUCHED = 3  # how much likelier than any other number a column is to have all that it was dealt
_MIRRORED = 0.02
_ERROR = 0.013  # card widths, in measuring the face-down part of a column
_UNEVEN = 0.02  # the weight of a column whose cards are spaced unlike the others'
_SQUEEZED = 0.25  # the same, if it is a long one and they are closer
_STEPS_TRIED, _KEPT_FOR_A_SUM = 3, 3

Weights = list[list[float]]  # of each number, for each column


class Counts(NamedTuple):
    weight: float
    hidden: tuple[int, ...]  # from the left of the picture
    is_mirrored: bool


def likely_counts(strips: list[Strip], readings: list[Reading]) -> list[Counts]:
    """The likeliest few for each sum, since the number of cards on the table may rule the others out."""
    lengths = [
        None if run.first_face is None else run.first_face - strip.begins
        for strip, run in zip(strips, readings, strict=True)
    ]
    steps = sorted(
        {length / number for length in lengths if length and length > _ERROR for number in range(1, len(strips))}
    )
    by_step = {
        step: [_weights(strip, length, step) for strip, length in zip(strips, lengths, strict=True)]
        for step in steps or [1]
    }
    found: list[Counts] = []
    for is_mirrored in (False, True):
        dealt = range(len(strips))[:: -1 if is_mirrored else 1]
        allowed = {step: [*map(_as_dealt, weights, dealt)] for step, weights in by_step.items()}
        tried: list[float] = []
        total: Counter[tuple[int, ...]] = Counter()
        for step in sorted(allowed, key=lambda step: -math.prod(map(sum, allowed[step]))):
            if len(tried) < _STEPS_TRIED and all(abs(math.log(step / other)) > 0.1 for other in tried):
                tried.append(step)
                total.update(_likeliest(allowed[step]))
        found += (
            Counts(weight * (_MIRRORED if is_mirrored else 1), hidden, is_mirrored) for hidden, weight in total.items()
        )
    return found


def _weights(strip: Strip, length: float | None, step: float) -> list[float]:
    def fit(number: int) -> float:
        if length is None:
            return 1
        error = _ERROR + 0.01 * length
        evenly = math.exp(-(((length - number * step) / error) ** 2) / 2)
        if 0 < length < number * step and sum(face.certainty for face in strip.faces) > 2.5:
            return evenly + _SQUEEZED
        return evenly + _UNEVEN * (1 if (number == 0) == (length < 2 * _ERROR) else 0.1)

    return [seen**_TRUST * fit(number) for number, seen in enumerate(strip.hidden)]


def _as_dealt(weights: list[float], dealt: int) -> list[float]:
    return [weight * (_UNTOUCHED if number == dealt else 1) for number, weight in enumerate(weights[: dealt + 1])]


def _likeliest(columns: Weights) -> dict[tuple[int, ...], float]:
    partial: list[tuple[float, tuple[int, ...]]] = [(1, ())]
    for weights in columns:
        longer = [
            (weight * more, (*hidden, number)) for weight, hidden in partial for number, more in enumerate(weights)
        ]
        by_sum: dict[int, list[tuple[float, tuple[int, ...]]]] = {}
        for counts in sorted(longer, reverse=True):
            by_sum.setdefault(sum(counts[1]), []).append(counts)
        partial = [counts for same in by_sum.values() for counts in same[:_KEPT_FOR_A_SUM]]
    return {hidden: weight for weight, hidden in partial}

"""How many cards lie face down in each column."""

import math
from typing import NamedTuple

from .runs import Reading
from .strips import Strip

_UNTOUCHED = 3  # how much likelier than any other number a column is to have all that it was dealt
_MIRRORED = 0.02
_ERROR = 0.012  # card widths, in measuring the face-down part of a column
_UNEVEN = 0.04  # the weight of a column whose cards are spaced unlike the others', as when it is squeezed
_KEPT_FOR_A_SUM = 4


class Counts(NamedTuple):
    weight: float
    hidden: tuple[int, ...]  # from the left of the picture
    is_mirrored: bool


def likely_counts(strips: list[Strip], readings: list[Reading]) -> list[Counts]:
    """The likeliest few for each sum, since the number of cards on the table may rule the others out."""
    weights = _with_even_spacing(strips, readings)
    found = []
    for is_mirrored in (False, True):
        partial = [Counts(_MIRRORED if is_mirrored else 1, (), is_mirrored)]
        for index, (column, reading) in enumerate(zip(weights, readings, strict=True)):
            dealt = len(strips) - 1 - index if is_mirrored else index
            # An app may wait for a tap before it turns a card up, and that one is counted too.
            most = dealt + (reading.kind == "column" and not reading.slots and not dealt)
            longer = [
                Counts(weight * column[number] * (_UNTOUCHED if number == dealt else 1), (*hidden, number), is_mirrored)
                for weight, hidden, _ in partial
                for number in range(most + 1)
            ]
            by_sum: dict[int, list[Counts]] = {}
            for counts in sorted(longer, reverse=True):
                by_sum.setdefault(sum(counts.hidden), []).append(counts)
            partial = [counts for same in by_sum.values() for counts in same[:_KEPT_FOR_A_SUM]]
        found += partial
    return found


def _with_even_spacing(strips: list[Strip], readings: list[Reading]) -> list[list[float]]:
    """An app mostly spaces all its face-down cards alike, so each column is also measured by the others."""
    lengths = {
        index: reading.first_face - strip.begins
        for index, (strip, reading) in enumerate(zip(strips, readings, strict=True))
        if reading.first_face is not None and strip.hidden[0] < 0.5
    }
    numbers = range(len(strips[0].hidden))
    steps = [length / n for index, length in lengths.items() for n in numbers[1:] if strips[index].hidden[n] > 0.01]
    fits = {
        index: [[_UNEVEN + math.exp(-(((length - n * step) / _ERROR) ** 2) / 2) for n in numbers] for step in steps]
        for index, length in lengths.items()
    }
    support = {
        index: [sum(map(math.prod, zip(fit, strips[index].hidden, strict=True))) for fit in fits[index]]
        for index in fits
    }
    weights = [strip.hidden for strip in strips]
    for index in fits if len(fits) > 2 else ():
        by_others = [math.prod(support[other][step] for other in fits if other != index) for step in range(len(steps))]
        total = sum(by_others)
        weights[index] = [
            seen * sum(fit[n] * weight for fit, weight in zip(fits[index], by_others, strict=True)) / total
            for n, seen in enumerate(strips[index].hidden)
        ]
    return weights

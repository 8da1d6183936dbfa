"""What the reader makes of one pile, before any rule is applied. Lengths are in card widths."""

import math
from statistics import fmean
from typing import NamedTuple, Protocol

from .finding import FoundPile
from .networks import ABOVE, ACROSS, DOWN, ROW, STRIP_WIDTH, TOPS, Look, Numbers, Row, Whole
from .probability import shares, sigmoid

_SPARE = 0.003
_FAINTEST_EDGE = 0.04
_OF_A_WHOLE_CARD = 1.4  # on drawn tables, the reader is right about such a suit more often than it says


class RankAndSuit(Protocol):
    """The probability of each."""

    @property
    def ranks(self) -> tuple[float, ...]: ...
    @property
    def suits(self) -> tuple[float, ...]: ...


class Face(NamedTuple):
    """A place where a face-up card may begin."""

    at: float  # below the pile's top, as the finder has that
    certainty: float
    ranks: tuple[float, ...]  # the probability of each, from the ace
    suits: tuple[float, ...]


class Strip(NamedTuple):
    faces: list[Face]  # from the top
    begins: float
    last: dict[str, float]  # the probability that its last card is `none`, `down` or `up`
    hidden: tuple[float, ...]  # the probability of each number of face-down cards


def look_at(pile: FoundPile, below: float) -> Look:
    half = pile.width * STRIP_WIDTH / ACROSS / 2
    rows = math.ceil((ABOVE + (pile.bottom - pile.top) / pile.width + below) * DOWN / ROW)
    left, top = round(pile.x - half), round(pile.top - ABOVE * pile.width)
    box = left, top, left + round(2 * half), top + round(rows * ROW / DOWN * pile.width)
    return Look("reader", box, (STRIP_WIDTH, rows * ROW))


def strip_in(numbers: Numbers) -> Strip:
    rows = [numbers[start : start + Row.SIZE] for start in range(0, len(numbers) - Whole.SIZE, Row.SIZE)]
    whole = numbers[-Whole.SIZE :]
    faces = []
    edges = _edges([sigmoid(logit) for row in rows for logit in row[Row.FACE_EDGE]])
    uncovered = max((place for place, certainty in edges if certainty > 0.5), default=None)
    for place, certainty in edges:
        own = rows[min(round(place), len(rows) - 1) :][:2]
        ranks, suits = (
            [fmean(pair) for pair in zip(*(row[part] for row in own), strict=True)] for part in (Row.RANK, Row.SUIT)
        )
        suits = [logit * _OF_A_WHOLE_CARD for logit in suits] if place == uncovered else suits
        faces.append(Face(place * ROW / DOWN - ABOVE, certainty, shares(ranks, _SPARE), shares(suits, _SPARE)))
    begins = _edges([sigmoid(logit) for row in rows for logit in row[Row.PILE_EDGE]])[0][0] * ROW / DOWN - ABOVE
    last = dict(zip(TOPS, shares(whole[Whole.TOP], _SPARE), strict=True))
    return Strip(sorted(faces), begins, last, shares(whole[Whole.HIDDEN], 3 * _SPARE))


def _edges(halves: list[float]) -> list[tuple[float, float]]:
    """Each edge's place in rows, and its certainty, clearest first. There is always one, however faint."""
    edges: list[tuple[float, float]] = []
    left = list(halves)
    while (clearest := max(left)) > _FAINTEST_EDGE or not edges:
        peak = left.index(clearest)
        near = [index for index in range(peak - 1, peak + 2) if 0 <= index < len(left)]
        # An edge that hardly shows is spread more widely. Its slopes are its own as long as they fall.
        near += [far for far in (peak - 2, peak + 2) if 0 <= far < len(left) and left[far] < left[(far + peak) // 2]]
        weights = [left[index] + 1e-9 for index in near]
        edges.append(((fmean(near, weights) + 0.5) / 2, min(0.99, max(0.01, sum(weights)))))
        for index in near:
            left[index] = 0
    return edges

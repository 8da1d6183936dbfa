"""Gathers the finder's cells into piles. Lengths are in the picture's own pixels."""

import math
from statistics import fmean, median
from typing import NamedTuple

from .networks import CELL, FINDER_AREA, KINDS, Cell, Look, Numbers
from .probability import shares, sigmoid

Box = tuple[int, int, int, int]

_FAINTEST = -1.5  # logit
_MOST_PILES = 24
_WIDEST_GAP = 1.6  # card widths


class FoundPile(NamedTuple):
    x: float  # its middle
    top: float  # of a column's first card, or any other pile's last
    bottom: float
    width: float
    height: float  # of one card
    certainty: float  # that there is a pile at all
    kinds: dict[str, float]
    fan: tuple[float, float]  # from its last card to the one beneath
    fanned: int  # how many cards show


def look_for_piles(box: Box, area: float = FINDER_AREA) -> Look:
    """The box is widened a little, so that it scales to whole cells."""
    left, top, right, bottom = box
    step = 2 * CELL * math.sqrt((right - left) * (bottom - top) / area)
    across, down = math.ceil((right - left) / step), math.ceil((bottom - top) / step)
    widened = left, top, left + max(1, round(across * step)), top + max(1, round(down * step))
    return Look("finder", widened, (2 * CELL * across, 2 * CELL * down))


def piles_in(look: Look, numbers: Numbers) -> list[FoundPile]:
    """The piles whose cards are of the commonest size, surest first."""
    columns = look.size[0] // CELL
    near = [index for index, logit in enumerate(numbers[Cell.NEAR_ANCHOR :: Cell.SIZE]) if logit > _FAINTEST]
    groups: list[list[list[float]]] = []
    for index in sorted(near, key=lambda index: -numbers[index * Cell.SIZE + Cell.NEAR_ANCHOR]):
        cell = list(numbers[index * Cell.SIZE : (index + 1) * Cell.SIZE])
        across, down = cell[Cell.TO_ANCHOR]
        cell[Cell.TO_ANCHOR] = anchor = index % columns + 0.5 + across, index // columns + 0.5 + down
        for group in groups:
            if math.dist(anchor, group[0][Cell.TO_ANCHOR]) < 0.7 * math.exp(group[0][Cell.WIDTH]):
                group.append(cell)
                break
        else:
            groups.append([cell])
    piles = [_pile_of(group, look, numbers) for group in groups[:_MOST_PILES]]
    if not (sure := [pile for pile in piles if pile.certainty > 0.7]):
        return []
    width = median(pile.width for pile in sure)
    return [pile for pile in piles if 0.75 < pile.width / width < 1.3]


def _pile_of(group: list[list[float]], look: Look, numbers: Numbers) -> FoundPile:
    agreeing = [cell for cell in group if math.dist(cell[Cell.TO_ANCHOR], group[0][Cell.TO_ANCHOR]) < 0.6]
    weights = [sigmoid(cell[Cell.NEAR_ANCHOR]) ** 2 for cell in agreeing]
    mean = [fmean(values, weights) for values in zip(*agreeing, strict=True)]
    (x, y), width = mean[Cell.TO_ANCHOR], math.exp(mean[Cell.WIDTH])
    columns, rows = look.size[0] // CELL, look.size[1] // CELL
    column, end = min(columns - 1, max(0, int(x))), max(0, int(y))
    for row in range(end, rows):  # a plain back may be taken for felt, so a gap does not end the pile at once
        if row < end + _WIDEST_GAP * width and numbers[(row * columns + column) * Cell.SIZE + Cell.ON_CARD] > -1:
            end = row + 1
    across, down = (look.box[2] - look.box[0]) / columns, (look.box[3] - look.box[1]) / rows
    fanned = mean[Cell.FANNED]
    return FoundPile(
        x=look.box[0] + x * across,
        top=look.box[1] + (y - width / 2) * down,
        bottom=look.box[1] + max(end, y + width * (mean[Cell.HEIGHT] - 0.5)) * down,
        width=width * across,
        height=width * mean[Cell.HEIGHT] * down,
        certainty=sigmoid(group[0][Cell.NEAR_ANCHOR]),
        kinds=dict(zip(KINDS, shares(mean[Cell.KIND], 0.01), strict=True)),
        fan=(mean[Cell.FAN][0] * width * across, mean[Cell.FAN][1] * width * down),
        fanned=1 + fanned.index(max(fanned)),
    )


def box_around(piles: list[FoundPile], margin: float, size: tuple[int, int]) -> Box:
    """With a margin in card widths, as far as the picture goes."""
    room = margin * piles[0].width
    return (
        max(0, round(min(pile.x - pile.width / 2 for pile in piles) - room)),
        max(0, round(min(pile.top for pile in piles) - room)),
        min(size[0], round(max(pile.x + pile.width / 2 for pile in piles) + room)),
        min(size[1], round(max(pile.bottom for pile in piles) + room)),
    )

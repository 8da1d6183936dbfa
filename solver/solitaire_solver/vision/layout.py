"""Tells the seven columns from the other piles. They stand evenly in a row, though an empty one may show nothing."""

from itertools import combinations
from statistics import fmean, linear_regression, median
from typing import NamedTuple

from ..games.klondike.position import COLUMNS
from . import refusals
from .finding import FoundPile

_LEEWAY = 0.2  # card widths, by which a pile may miss its place


class Layout(NamedTuple):
    columns: list[FoundPile]  # from the left
    others: list[FoundPile]


def layout_of(piles: list[FoundPile], picture_width: int) -> Layout:
    if sum(pile.certainty > 0.7 for pile in piles) < 3:
        raise refusals.no_game()
    width, height = median(pile.width for pile in piles), median(pile.height for pile in piles)
    if width < refusals.NARROWEST_CARD:
        raise refusals.too_small(width)
    rows = ([pile for pile in piles if abs(pile.top - one.top) < 2 * _LEEWAY * width] for one in piles)
    row = sorted(max(rows, key=lambda row: sum(max(0, _as_a_column(pile)) for pile in row)))
    if (count := sum(_as_a_column(pile) > 0.4 and pile.bottom > pile.top + 1.3 * height for pile in row)) > COLUMNS:
        raise refusals.another_game(f"it has {count} columns, and Klondike has {COLUMNS}")
    if not (choices := _spacings(row, width)):
        raise refusals.another_game("its cards do not lie in columns")
    places = max(choices, key=lambda places: _fit(places, row, piles, width))
    if places[0] < 0.3 * width or places[-1] > picture_width - 0.3 * width:
        raise refusals.only_a_part(f"not all {COLUMNS} columns are in it")

    found = {index: pile for index, x in enumerate(places) for pile in reversed(row) if _is_at(pile, x, width)}
    pitch, first = linear_regression(list(found), [pile.x for pile in found.values()])
    top = median(pile.top for pile in found.values())
    others = [
        pile._replace(bottom=pile.top + height, width=width, height=height)
        for pile in piles
        if pile not in found.values()
    ]
    columns = []
    for index in range(COLUMNS):
        x = first + index * pitch
        pile = found.get(index, row[0]._replace(x=x, bottom=0, certainty=0))
        beneath = (
            other.top - _LEEWAY * width for other in others if abs(other.x - x) < width and other.certainty > 0.7
        )
        bottom = min([pile.bottom, *(y for y in beneath if y > top + height)])
        columns.append(FoundPile((x + pile.x) / 2, top, max(bottom, top + height), width, height, *pile[5:]))
    return Layout(columns, [pile for pile in others if not any(_overlaps(pile, column) for column in columns)])


def _as_a_column(pile: FoundPile) -> float:
    return pile.certainty * (pile.kinds["column"] - 0.25)


def _is_at(pile: FoundPile, x: float, width: float) -> bool:
    return abs(pile.x - x) < _LEEWAY * width


def _overlaps(pile: FoundPile, column: FoundPile) -> bool:
    return (
        abs(pile.x - column.x) < 0.7 * column.width
        and -0.7 * pile.height < pile.top - column.top < column.bottom - column.top - _LEEWAY * column.width
    )


def _spacings(row: list[FoundPile], width: float) -> list[list[float]]:
    """Each way to place seven columns evenly, so that two of them are piles that were found."""
    return [
        [left.x + (index - start) * pitch for index in range(COLUMNS)]
        for left, right in combinations([pile for pile in row if _as_a_column(pile) > 0], 2)
        for apart in range(1, COLUMNS)
        if 0.92 * width < (pitch := (right.x - left.x) / apart) < 2.6 * width
        for start in range(COLUMNS - apart)
    ]


def _fit(places: list[float], row: list[FoundPile], piles: list[FoundPile], width: float) -> float:
    """Mostly, how many columns are at these places. Among equals, the columns are under the middle of the table."""
    inside = (pile for pile in row if places[0] - 0.9 * width < pile.x < places[-1] + 0.9 * width)
    score = sum(
        _as_a_column(pile) if any(_is_at(pile, x, width) for x in places) else -pile.certainty / 2 for pile in inside
    )
    sure = [pile.x for pile in piles if pile.certainty > 0.7]
    return score - 0.02 * fmean([abs(places[0] - min(sure)), abs(places[-1] - max(sure))]) / width

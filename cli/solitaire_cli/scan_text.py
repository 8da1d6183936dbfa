"""A table that was read from a picture, and what to do about its doubts, in words."""

from collections.abc import Sequence

from solitaire_solver.formats.text.narration import pile_words
from solitaire_solver.vision.scan import Scan

_OPTIONS = {"draw": "--draw", "stock": "--left-to-draw"}


def table_lines(scan: Scan) -> list[str]:
    """A star follows each card that is unsure, and the name of each pile whose count is."""
    left = (
        f"not shown; it and the rest of the waste hold {scan.unseen}"
        if scan.left_to_draw is None
        else scan.left_to_draw
    )
    piles = {"w": ("waste", scan.waste), "f": ("foundations", scan.foundations)}
    piles |= {f"t{number}": (f"column {number}", cards) for number, cards in enumerate(scan.columns, 1)}
    lines = (
        f"{name + '*' * (pile in scan.unsure):13} {pile_words(cards, scan.unsure)}"
        for pile, (name, cards) in piles.items()
    )
    return [f"{'stock':13} {left}", *lines]


def remarks_on(content: object, unsure: Sequence[str]) -> list[str]:
    remarks = []
    if isinstance(content, Scan) and content.is_mirrored:
        remarks.append("This app deals from the right, so column 1 is the one at the right of the picture.")
    if options := [option for doubt, option in _OPTIONS.items() if doubt in unsure]:
        remarks.append(f"No picture shows all: give {' and '.join(options)}.")
    if set(unsure) - _OPTIONS.keys():
        remarks.append("`play` asks about what is unsure. In a saved table, correct it and delete the line `unsure:`.")
    return remarks

"""What the two networks take and give. Training and reading both go by this."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

NETWORKS = "finder", "reader"

# The finder sees the picture at about this many pixels, and gives a row of numbers for each square cell of it.
FINDER_AREA = 320 * 320
CELL = 8
KINDS = ("column", "foundation", "waste", "stock")
MOST_FANNED = 3


class Cell:
    """Places in a cell's row. A pile's anchor is half a card's width below the middle of its top edge."""

    NEAR_ANCHOR = 0  # logit
    ON_CARD = 1  # logit
    TO_ANCHOR = slice(2, 4)  # in cells
    WIDTH = 4  # the logarithm of a card's, in cells
    HEIGHT = 5  # of a card, in widths
    FAN = slice(6, 8)  # from the waste's top card to the next, in widths
    KIND = slice(8, 12)  # logits
    FANNED = slice(12, 15)  # logits of one, two or three cards showing
    SIZE = 15


# The reader sees one pile as a strip, and gives numbers for each row of pixels and for the whole.
# The strip is finer down than across, because face-down cards may be two pixels apart.
ACROSS, DOWN = 64, 96  # pixels to a card's width
STRIP_WIDTH = 80
ROW = 6
ABOVE = 0.25  # of a card's width is seen above the pile
TOPS = ("none", "down", "up")  # what the pile's last card is
MOST_HIDDEN = 7


class Row:
    """Places in a row's numbers. An edge is shared out between the two half-rows nearest to it."""

    FACE_EDGE = slice(0, 2)  # logits that a face-up card begins in each half of the row
    PILE_EDGE = slice(2, 4)  # likewise the pile
    BACK_EDGES = 4  # how many face-down cards begin here; it only helps training
    RANK = slice(5, 18)  # logits, of the card that begins here or just above
    SUIT = slice(18, 22)
    SIZE = 22


class Whole:
    """Places in the numbers that follow the last row."""

    TOP = slice(0, 3)  # logits
    HIDDEN = slice(3, 4 + MOST_HIDDEN)
    SIZE = 4 + MOST_HIDDEN


class Look(NamedTuple):
    """A part of the picture for a network to see. What lies outside the picture is black."""

    network: str
    box: tuple[int, int, int, int]  # left, top, right and bottom
    size: tuple[int, int]  # the width and height to which the network scales it


Numbers = Sequence[float]


def path_of(network: str) -> Path:
    return Path(__file__).with_name("assets") / f"{network}.onnx"

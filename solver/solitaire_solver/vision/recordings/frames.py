"""A frame as the library is told of it. The pixels stay with whoever decodes them, and only its changes come here."""

import math
from functools import lru_cache
from typing import NamedTuple

from ..finding import Box

Size = tuple[int, int]

RATE = 12  # the most frames that are used of a second
THUMBNAIL_AREA = 240 * 240
THRESHOLD = 14  # grey levels, by which a thumbnail's pixel must differ to have changed


class Frame(NamedTuple):
    """A mask has a bit for each pixel of the thumbnail, row by row from its lowest bit."""

    seconds: float
    since: float  # the frame before, which need not have been told of if nothing moved in it
    lasts: float  # until the next frame
    size: Size
    moved: int  # the mask of what differs from the frame before
    changed: int  # and from the last frame that was looked at


def thumbnail_size(size: Size) -> Size:
    scale = min(1, math.sqrt(THUMBNAIL_AREA / (size[0] * size[1])))
    return math.ceil(size[0] * scale), math.ceil(size[1] * scale)


@lru_cache(256)
def mask_of(box: Box, size: Size) -> int:
    """The thumbnail's pixels whose middles are in this box of the picture."""
    thumbnail = thumbnail_size(size)
    left, top, right, bottom = (
        round(min(1, max(0, edge / size[index % 2])) * thumbnail[index % 2]) for index, edge in enumerate(box)
    )
    row = (1 << max(left, right)) - (1 << left)
    return sum(row << y * thumbnail[0] for y in range(top, bottom))


def lowest_in(mask: int, size: Size) -> float:
    """How far down the picture a mask reaches."""
    width, height = thumbnail_size(size)
    return math.ceil(mask.bit_length() / width) * size[1] / height

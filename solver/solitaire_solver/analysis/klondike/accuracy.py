"""How well a game was played, from 0 to 100, whatever its cards brought."""

import math
from collections.abc import Sequence

from .review import ReviewedMove

_STRICTNESS = 6
_HEAD_START = 0.3  # counts as a card turned up at this chance, so that a very short game is not judged by one move


def accuracy_of(review: Sequence[ReviewedMove]) -> float | None:
    """By the share of its chance that the play gave up for each card that it turned up in a column.

    Lucky cards raise what is at stake and what an error costs alike. None if nothing was ever at stake.
    """
    if not any(one.stake for one in review):
        return None
    stakes = sum(one.stake for one in review if one.shown and " t" in one.move[:4])
    return round(100 * math.exp(-_STRICTNESS * sum(one.loss for one in review) / (_HEAD_START + stakes)), 1)

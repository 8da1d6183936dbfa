"""Moves are written `draw`, `redeal` or `CARD FROM TO`. Packed, each is three bytes: a packed card and two piles."""

from ..cards import PACK
from .position import COLUMNS

PILES = {"w": 7, "f": 8} | {f"t{column + 1}": column for column in range(COLUMNS)}
STOCK = 9  # a draw is a move from this pile, and a redeal is one to it; neither has a card
PILE_NAMES = {pile: name for name, pile in PILES.items()}


def move_name(move: bytes) -> str:
    card, source, target = move
    if STOCK in (source, target):
        return "draw" if source == STOCK else "redeal"
    return f"{PACK[card]} {PILE_NAMES[source]} {PILE_NAMES[target]}"


def packed_length(moves: bytes) -> int:
    """The number of packed moves, without redeals."""
    return len(moves) // 3 - moves[2::3].count(STOCK)

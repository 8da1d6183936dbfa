"""Puts points and money into words."""

from ..support.errors import counted
from .deal import Deal


def dollars(amount: float) -> str:
    """An amount of money in words, with cents unless it is an int."""
    digits = f"{abs(amount):,}" if isinstance(amount, int) else f"{abs(amount):,.2f}"
    return f"-${digits}" if round(amount, 2) < 0 else f"${digits}"


def points_words(deal: Deal, points: int) -> str:
    return dollars(points) if deal.solitaire.is_for_money else counted(points, "point")

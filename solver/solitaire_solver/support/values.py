"""Takes numbers as they come: from NumPy, from a data frame's column, or as the digits in our own JSON."""

from operator import index
from typing import Any

from .errors import InputError

EXACT = 2**53  # a float this large may have been rounded


def as_whole(value: Any) -> int | None:
    """The whole number that a value stands for, or None. True and False stand for none."""
    if type(value) is int:
        return value
    if isinstance(value, str):
        return int(value) if value.isascii() and value.isdecimal() and len(value) < 100 else None
    if isinstance(value, float):
        return int(value) if value.is_integer() and abs(value) < EXACT else None
    try:
        return None if isinstance(value, bool) else index(value)
    except TypeError:
        return None


def whole_number(name: str, value: object, lowest: int, highest: int) -> int:
    if (number := as_whole(value)) is None or not lowest <= number <= highest:
        raise InputError(f"{name} must be a whole number from {lowest} to {highest}, not {value!r}")
    return number

"""native.pxd as mypy sees it. A pointer to a struct is the struct."""

from typing import Any, TypeAlias

from ..klondike.engine.native import bit as bit
from ..klondike.engine.native import highest as highest
from ..klondike.engine.native import memcpy as memcpy

MOST_CARDS: int
LONGEST_GAME: int

class Key:
    def __init__(self, *fields: object) -> None: ...
    tops: int
    twice: int
    held: Any
    suits: int
    dealt: int

KeyPtr: TypeAlias = Key

class Board:
    rows: Any
    first_dealt: Any
    deals: int
    opened: int
    tops: Any
    line: Any
    best: Any
    best_size: int

"""Where every card of a game of Moojub lies."""

from typing import NamedTuple

from ..cards import UNKNOWN, Card

PILES = 4
COLUMN = 4  # the foundations in each column


class MoojubPosition(NamedTuple):
    stock: tuple[Card, ...]  # in the order dealt
    columns: tuple[tuple[Card, ...], ...] = ((),) * PILES  # the reserve, each pile bottom card first
    foundations: tuple[tuple[Card, ...], ...] = ()  # in the order opened

    @property
    def face_down(self) -> tuple[int, ...]:
        return (0,) * PILES

    @property
    def waste(self) -> tuple[Card, ...]:
        return ()

    @property
    def unordered(self) -> tuple[tuple[int, int], ...]:
        return ()

    @property
    def unsure(self) -> tuple[str, ...]:
        return ()

    @property
    def deduced(self) -> None:
        return None

    @property
    def current_pass(self) -> int:
        return 1

    def as_seen(self) -> "MoojubPosition":
        return self._replace(stock=(UNKNOWN,) * len(self.stock))

    def is_fresh(self) -> bool:
        return not self.foundations and not any(self.columns)

    def foundation_tops(self) -> list[Card]:
        return [foundation[-1] for foundation in self.foundations]

    def cards(self) -> list[Card]:
        return [card for pile in (self.stock, *self.columns, *self.foundations) for card in pile]

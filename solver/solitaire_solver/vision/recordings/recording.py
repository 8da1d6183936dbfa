"""A game that was followed through pictures, with all that is unsure of it."""

from dataclasses import dataclass
from functools import cached_property

from ...games.cards import PACK
from ...games.deal import Deal
from ...games.klondike.position import Position
from ...games.klondike.rules import Rules
from ...games.moves import referee_after
from ..doubts import Pile
from .remarks import Remark


@dataclass(frozen=True)
class Recording:
    """A game in a video or in several screenshots. The piles are those of its last table."""

    deal: Deal  # the first table, with every card that showed later
    moves: tuple[str, ...]  # without those that were taken back
    remarks: tuple[Remark, ...] = ()
    begins: float = 0
    ends: float = 0
    is_mirrored: bool = False
    earlier: tuple["Recording", ...] = ()  # the games before this one, and the parts before the thread was lost

    @property
    def rules(self) -> Rules:
        assert isinstance(self.deal.rules, Rules)
        return self.deal.rules

    @property
    def unsure(self) -> tuple[str, ...]:
        return self.deal.unsure

    @property
    def first_table(self) -> Position:
        assert isinstance(self.deal.piles, Position)
        return self.deal.piles

    @cached_property
    def last_table(self) -> Position:
        position: Position = referee_after(self.deal, self.moves).position()
        return position

    @property
    def is_won(self) -> bool:
        return sum(self.last_table.foundations) == len(PACK)

    @property
    def columns(self) -> tuple[Pile, ...]:
        return self.last_table.as_seen().columns

    @property
    def hidden(self) -> tuple[int, ...]:
        return self.last_table.face_down

    @property
    def foundations(self) -> Pile:
        return tuple(self.last_table.foundation_tops())

    @property
    def waste(self) -> Pile:
        return self.last_table.known_waste()

    @property
    def left_to_draw(self) -> int | None:
        return None if "stock" in self.unsure else len(self.last_table.stock)

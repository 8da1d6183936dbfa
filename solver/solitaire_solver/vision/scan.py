"""The table in a picture, with what is unsure of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import compress

from ..games.cards import PACK, RANK, SUIT, UNKNOWN
from ..games.deal import Deal
from ..games.klondike.position import FRESH, STOCK_SIZE, UNSHOWN, Position
from ..games.klondike.rules import Rules
from ..games.registry import AnyRules
from ..support.errors import ErrorKind, InputError
from .doubts import Pile
from .finding import Box


@dataclass(frozen=True)
class Scan:
    """The table in a picture. `unsure` has the cards as they were read, and piles whose number of cards is in doubt."""

    columns: tuple[Pile, ...]
    hidden: tuple[int, ...]
    foundations: Pile
    waste: Pile
    unsure: tuple[str, ...] = ()
    is_mirrored: bool = False  # its columns are counted from the right of the picture
    has_stock: bool = True  # false if the stock is surely empty
    likely: Mapping[str, tuple[Pile, ...]] = field(default_factory=dict, repr=False)  # what each doubtful pile may be
    boxes: Mapping[str, Box] = field(default_factory=dict, repr=False)  # where each pile is, and the `table`

    @property
    def unseen(self) -> int:
        """How many cards are in the stock, or in the waste under those that show."""
        return len(PACK) - sum(map(len, self.columns)) - sum(RANK[top] for top in self.foundations) - len(self.waste)

    @property
    def talon_size(self) -> int:
        return self.unseen + len(self.waste)

    @property
    def is_fresh(self) -> bool:
        return self.hidden == FRESH and self.unseen == STOCK_SIZE

    @property
    def left_to_draw(self) -> int | None:
        """None if the picture cannot tell."""
        return self.unseen if not self.waste or not self.unseen else None if self.has_stock else 0

    @property
    def unshown(self) -> tuple[str, ...]:
        """What the picture cannot tell, and may matter under some rules."""
        matters = self.left_to_draw is None, self.talon_size > 1, self.talon_size > 0 and not self.is_fresh
        return tuple(compress(UNSHOWN, matters))

    def as_deal(self, rules: AnyRules | None = None, *, left_to_draw: int | None = None) -> Deal:
        """The table as a deal. What neither the picture nor the arguments give is assumed, and listed as unsure."""
        if not isinstance(rules, Rules | None):
            raise InputError("only Klondike is read from pictures")
        for number, column in enumerate(self.columns, 1):
            if column[-1:] == (UNKNOWN,):
                fault = f"the last card of column {number} is face down; turn it up, and take another picture"
                raise InputError(fault, ErrorKind.CARD_AWAITED)
        left = self.left_to_draw if left_to_draw is None else left_to_draw
        known = {"stock": left is not None, "draw": bool(rules), "pass": not rules or (rules.passes or 1) == 1}
        ranks = {SUIT[top]: RANK[top] for top in self.foundations}
        piles = (
            self.columns,
            self.hidden,
            (UNKNOWN,) * self.unseen,
            self.waste,
            tuple(ranks.get(n, 0) for n in range(4)),
        )
        position = Position(*piles, unsure=(*self.unsure, *(name for name in self.unshown if not known[name])))
        return Deal(position.with_left_to_draw((self.unseen + 1) // 2 if left is None else left), rules or Rules())

"""What both models share: each card leaves its dealt place once, and the columns never hold more than they can."""

from itertools import pairwise

from ....support.limits import Stop, never
from ...cards import PACK, RANK, Card, hosts_of
from ..position import Position
from ..rules import Rules
from .formula import TRUE, Literal
from .stock import order_of_stock
from .timeline import START, Event, Timeline

KINGS = [card for card in PACK if RANK[card] == 13]
# A family is two twins, and the two hosts that they may lie on.
FAMILIES = [
    ([rank + suit for suit in colour], hosts_of(rank + colour[0])) for rank in "A23456789TJQ" for colour in ("CS", "DH")
]


class Dealt:
    """A position as the models see it. A column's lowest face-up card is still in its place; those on it have left."""

    def __init__(self, position: Position) -> None:
        self.columns = [
            column[: hidden + 1] for column, hidden in zip(position.columns, position.face_down, strict=True)
        ]
        self.stock = position.waste + position.stock
        self.in_place = [card for column in self.columns for card in column] + list(self.stock)
        self.up = set(position.foundation_cards())
        self.lying_on = {lower: upper for column in self.columns for lower, upper in pairwise(column)}


class Departures(Timeline):
    def __init__(self, position: Position, rules: Rules, stop: Stop = never) -> None:
        super().__init__(stop)
        self.dealt, self.any_space = Dealt(position), rules.any_space
        self.leaves: dict[Card, Event] = dict.fromkeys(PACK, START) | {
            card: self.event() for card in self.dealt.in_place
        }
        self.columns_leave_from_the_top()
        redeals = None if rules.passes is None else rules.passes - position.current_pass
        order_of_stock(self, [self.leaves[card] for card in self.dealt.stock], len(position.waste), rules.draw, redeals)

    def columns_leave_from_the_top(self) -> None:
        for column in self.dealt.columns:
            self.in_order([self.leaves[card] for card in reversed(column)])

    def has_left(self, card: Card, now: Event) -> Literal:
        return TRUE if self.leaves[card] == now else self.before(self.leaves[card], now)

    def has_shown(self, card: Card, now: Event) -> Literal:
        """Whether a card that is not of the stock has turned up. One that is uncovered just now has not."""
        above = self.dealt.lying_on.get(card)
        return self.before(self.leaves[above], now) if above else TRUE

    def children_have_hosts(self, loose: list[Literal], hosts: list[Literal]) -> None:
        """Requires that a family has no more loose children than face-up hosts."""
        for child in loose:
            self.clause(~child, *hosts)
        for host in hosts:
            self.clause(~loose[0], ~loose[1], host)

    def kings_have_columns(self, loose: list[Literal], now: Event) -> None:
        """Requires a column for each loose king, with no dealt card left in it. A bottom king may keep its own."""
        bottoms = [column[0] for column in self.dealt.columns if column]
        emptied = [
            self.has_left(card, now) if card in KINGS else self.before(self.leaves[card], now) for card in bottoms
        ]
        self.at_most(len(self.dealt.columns), [*loose, *(~literal for literal in emptied)])

    def hostless_have_columns(self, loose: dict[Card, Literal], face_up: dict[Card, Literal], now: Event) -> None:
        """Where any card may fill a space, requires an emptied column for each loose card beyond its hosts.

        A bottom card may leave into its own column. If it goes up instead, that column is of no use until it has gone.
        """
        hostless = [loose[king] for king in KINGS]
        for children, hosts in FAMILIES:
            (one, other), (first, second) = [loose[card] for card in children], [face_up[card] for card in hosts]
            hostless.append(self.both(self.either(one, other), self.both(~first, ~second)))
            hostless.append(self.both(self.both(one, other), ~self.both(first, second)))
        bottoms = [column[0] for column in self.dealt.columns if column]
        emptied = [loose[card] if self.leaves[card] == now else self.before(self.leaves[card], now) for card in bottoms]
        self.at_most(len(self.dealt.columns), [*(~literal for literal in emptied), *hostless])

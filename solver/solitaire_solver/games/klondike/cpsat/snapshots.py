"""The game with worry-back, relaxed: each departure has a snapshot of the foundations, and they are not tied together.

Any real win gives a solution: its order of departures, and the foundations as they stood at each. So no solution proves
a loss. A solution may jump between snapshots that no moves join; `refine` then adds what every real win obeys.
"""

from collections.abc import Sequence
from functools import reduce

from ....support.limits import Stop, never
from ...cards import PACK, RANK, SUIT, Card, card_of
from ..position import Position
from ..rules import Rules
from .departures import FAMILIES, KINGS, Departures
from .formula import FALSE, TRUE, Literal, holds
from .timeline import START, Event
from .walk import Colour, Departure, Fence, Jump, Refinement

Snapshot = dict[Card, Literal]  # whether each card is up


class Snapshots(Departures):
    def __init__(self, position: Position, rules: Rules, stop: Stop = never) -> None:
        super().__init__(position, rules, stop)
        self.at = {card: self.legal_foundations(self.leaves[card]) for card in self.dealt.in_place}
        self.movers_rise_last()
        self.refinements: list[Refinement] = []
        self._leads: dict[Card | None, list[Literal]] = {}

    def legal_foundations(self, now: Event, crossing: Snapshot | None = None) -> Snapshot:
        """Makes a legal snapshot: suits are up from the ace with cards that have left, and the rest have slots.

        A card that comes from the stock just now takes a slot, but gives none: the table was legal without it.
        Nor does a card that is `crossing` between a column and its foundation.
        """
        left = {card: self.has_left(card, now) for card in PACK}
        up: Snapshot = {card: FALSE if left[card] == FALSE else self.flag() for card in PACK}
        for index, card in enumerate(PACK):
            self.clause(~up[card], left[card])
            if RANK[card] > 1:
                self.clause(~up[card], up[PACK[index - 1]])
        loose = {card: self.both(left[card], ~up[card]) for card in PACK}
        arrived = {card: loose[card] if self.leaves[card] != now else FALSE for card in self.dealt.stock}

        def is_face_up(card: Card) -> Literal:
            return arrived[card] if card in arrived else self.both(self.has_shown(card, now), ~up[card])

        if self.any_space:
            face_up = {card: self.both(is_face_up(card), ~(crossing or {}).get(card, FALSE)) for card in PACK}
            self.hostless_have_columns(loose, face_up, now)
            return up
        for children, hosts in FAMILIES:
            self.children_have_hosts([loose[child] for child in children], [is_face_up(host) for host in hosts])
        self.kings_have_columns([loose[king] for king in KINGS], now)
        return up

    def movers_rise_last(self) -> None:
        """Requires that the card that leaves is loose or the top of its foundation."""
        for card, up in self.at.items():
            if card not in KINGS:
                self.clause(~up[card_of(RANK[card] + 1, SUIT[card])])

    def departures(self, solution: Sequence[int]) -> list[Departure]:
        events = self.order(solution)
        order = sorted(self.at, key=lambda card: events.index(self.leaves[card]))
        ups = [[holds(literal, solution) for literal in self.at[card].values()] for card in order]
        heights = [tuple(sum(up[first : first + 13]) for first in range(0, 52, 13)) for up in ups]
        return list(map(Departure, order, heights))

    def refine(self, refinement: Refinement) -> None:
        if refinement in self.refinements:
            return
        self.refinements.append(refinement)
        if isinstance(refinement, Jump):
            self.no_such_jump(refinement)
        elif isinstance(refinement, Fence):
            self.fence_is_crossed_by_a_move(refinement)
        else:
            self.lead_changes_through_a_tie(*refinement)

    def lead_changes_through_a_tie(self, card: Card | None, colours: tuple[Colour, ...], forward: bool) -> None:
        """Requires a tie between this departure and another, if a suit leads its twin at one and trails at the other.

        Cards move one at a time, so take the first moment at which any lead of these colours is lost: one of them is
        level, and none is yet reversed. That moment gets a snapshot. The same holds looking back.
        """
        tie, needed = self.event(), self.flag()
        now = self.leaves[card] if card else START
        leads_now, leads_at_tie = self.leads_at(card), self.leads_in(self.legal_foundations(tie))
        in_turn = self.before if forward else lambda first, second: self.before(second, first)
        self.clause(~needed, in_turn(now, tie))
        pairs = [pair for colour in colours for pair in (colour, colour[::-1])]
        self.clause(~needed, *(self.both(leads_now[suit], ~leads_at_tie[suit]) for suit, _ in pairs))
        for suit, twin in pairs:
            self.clause(~needed, ~leads_now[suit], ~leads_at_tie[twin])
            for other in self.at:
                unchanged = ~leads_now[suit], ~self.leads_at(other)[twin], ~in_turn(now, self.leaves[other])
                self.clause(*unchanged, needed)
                self.clause(*unchanged, in_turn(tie, self.leaves[other]))

    def fence_is_crossed_by_a_move(self, fence: Fence) -> None:
        """Requires a card to cross the fence, if the foundations are within it at this departure and outside later.

        The cards just above it have left their places, so that one moved between a column and its foundation, with
        nothing on it. That moment gets a snapshot.
        """
        moment, needed = self.event(), self.flag()
        now = self.leaves[fence.card] if fence.card else START
        floors = [card_of(low, suit) for suit, low in enumerate(fence.lows) if low]
        ceilings = [card_of(high + 1, suit) for suit, high in enumerate(fence.highs) if high < 13]

        def within(up: Snapshot) -> list[Literal]:
            return [*(up[card] for card in floors), *(~up[card] for card in ceilings)]

        crossing = {card: self.flag() for card in floors + ceilings}
        up = self.legal_foundations(moment, crossing)
        self.clause(~needed, self.before(now, moment))
        self.clause(~needed, *crossing.values())
        for card, crosses in crossing.items():
            self.clause(~crosses, ~up[card])
            self.clause(~crosses, up[card_of(RANK[card] - 1, SUIT[card])] if RANK[card] > 1 else TRUE)
            self.clause(~needed, *((up[card], crosses) if card in floors else (~up[card],)))
        premises = [*within(self.up_at(fence.card)), *(self.has_left(card, now) for card in ceilings)]
        was_outside = [~premise for premise in premises]
        if ceilings:  # a win ends above the ceilings
            self.clause(*was_outside, needed)
        for other, later in self.at.items():
            for kept in within(later):
                excused = *was_outside, ~self.before(now, self.leaves[other]), kept
                self.clause(*excused, needed)
                self.clause(*excused, self.before(moment, self.leaves[other]))

    def up_at(self, card: Card | None) -> Snapshot:
        return self.at[card] if card else {other: TRUE if other in self.dealt.up else FALSE for other in PACK}

    def leads_at(self, card: Card | None) -> list[Literal]:
        if card not in self._leads:
            self._leads[card] = self.leads_in(self.up_at(card))
        return self._leads[card]

    def leads_in(self, up: Snapshot) -> list[Literal]:
        """For each suit, whether its foundation is higher than that of the other suit of its colour."""
        return [
            reduce(
                self.either, (self.both(up[card_of(rank, suit)], ~up[card_of(rank, 3 - suit)]) for rank in range(1, 14))
            )
            for suit in range(4)
        ]

    def no_such_jump(self, jump: Jump) -> None:
        """Forbids just these two snapshots in turn with just these cards gone. This is what makes refinement end."""
        now = self.leaves[jump.next.card]
        differs = [
            self.before(now, self.leaves[card]) if card in jump.gone else self.before(self.leaves[card], now)
            for card in self.at
        ]
        for card, heights in [*(Departure(last, jump.heights) for last in jump.gone[-1:]), jump.next]:
            differs += [~up if RANK[other] <= heights[SUIT[other]] else up for other, up in self.at[card].items()]
        differs += [self.before(self.leaves[jump.gone[-1]], self.leaves[card]) for card in jump.gone]
        self.clause(*differs)

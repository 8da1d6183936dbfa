"""The game without worry-back, exactly. Each card has two events: it leaves its place, and later it is up.

A card that is not `placed` in a column goes up as it leaves. Its second event may come later, which only holds back
the next card of its suit; in a real win it can come at once, so nothing is lost.
"""

from collections.abc import Sequence

from ....support.limits import Stop, never
from ...cards import PACK, RANK, Card
from ..position import Position
from ..rules import Rules
from .departures import FAMILIES, KINGS, Departures
from .formula import FALSE, TRUE, Literal, holds
from .timeline import START, Event
from .walk import Step


class OneWay(Departures):
    def __init__(self, position: Position, rules: Rules, stop: Stop = never) -> None:
        super().__init__(position, rules, stop)
        self.rises = {card: START if card in self.dealt.up else self.event() for card in PACK}
        self.placed = dict.fromkeys(PACK, TRUE) | {card: self.flag() for card in self.dealt.in_place}
        self.suits_rise_in_order()
        if self.any_space:
            self.places_suffice()
        else:
            self.slots_suffice()
            self.columns_suffice()

    def suits_rise_in_order(self) -> None:
        for first in range(0, len(PACK), 13):
            self.in_order([self.rises[card] for card in PACK[first : first + 13] if card not in self.dealt.up])
        for card in self.dealt.in_place:
            self.in_order([self.leaves[card], self.rises[card]])
            if RANK[card] > 1:
                self.clause(self.placed[card], self.before(self.rises[PACK[PACK.index(card) - 1]], self.leaves[card]))

    def slots_suffice(self) -> None:
        """Requires hosts for each family whenever a child arrives or a host goes up, as only then can they lack."""
        for children, hosts in FAMILIES:
            moments = {
                self.leaves[card] for card in children + hosts if card in children or card not in self.dealt.stock
            }
            for now in sorted((moments | {self.rises[host] for host in hosts}) - {START}):
                loose = [self.is_loose(child, now) for child in children]
                self.children_have_hosts(loose, [self.is_face_up(host, now) for host in hosts])

    def columns_suffice(self) -> None:
        for now in sorted({self.leaves[king] for king in KINGS} - {START}):
            self.kings_have_columns([self.is_loose(king, now) for king in KINGS], now)

    def places_suffice(self) -> None:
        """Requires enough columns at every event, since with any card in a space, any move may need one.

        A card that goes up holds its own place until it is uncovered, and one from the stock gives itself no room.
        """
        for mover in (card for card in PACK if card not in self.dealt.up):
            for now in sorted({self.leaves[mover], self.rises[mover]} - {START}):
                loose = {card: self.is_loose(card, now) for card in PACK}
                face_up = {card: self.is_face_up(card, now) for card in PACK}
                loose[mover] = self.placed[mover]
                face_up[mover] = FALSE if mover in self.dealt.stock else face_up[mover]
                self.hostless_have_columns(loose, face_up, now)

    def is_loose(self, card: Card, now: Event) -> Literal:
        return self.both(self.placed[card], self.both(self.has_left(card, now), self.before(now, self.rises[card])))

    def is_face_up(self, card: Card, now: Event) -> Literal:
        if card in self.dealt.stock:
            return self.is_loose(card, now)
        anchored = self.both(self.has_shown(card, now), ~self.has_left(card, now))
        return self.either(anchored, self.is_loose(card, now))

    def steps(self, solution: Sequence[int]) -> list[Step]:
        placed = [card for card in PACK if holds(self.placed[card], solution) and card not in self.dealt.up]
        steps = {self.leaves[card]: Step(card, card not in placed) for card in self.dealt.in_place}
        steps |= {self.rises[card]: Step(card, True) for card in placed}
        return [steps[event] for event in self.order(solution) if event in steps]

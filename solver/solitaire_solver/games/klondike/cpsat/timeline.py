"""Events in order, with a Boolean only for the pairs whose order matters."""

from collections.abc import Sequence
from graphlib import TopologicalSorter
from itertools import combinations, pairwise
from typing import TypeAlias

from ....support.limits import Stop, never
from .formula import FALSE, TRUE, Clause, Formula, Literal, holds, not_all_alike

Event: TypeAlias = int
START: Event = 0  # before every other event


class Timeline(Formula):
    def __init__(self, stop: Stop = never) -> None:
        super().__init__(stop)
        self._before: list[dict[Event, Literal]] = [{}]

    def event(self) -> Event:
        self._before.append({})
        return len(self._before) - 1

    def before(self, first: Event, second: Event) -> Literal:
        if second in (first, START):
            return FALSE
        if first == START:
            return TRUE
        if second not in self._before[first]:
            self._relate(first, second, self.flag())
        return self._before[first][second]

    def _relate(self, first: Event, second: Event, earlier: Literal) -> None:
        self._before[first][second], self._before[second][first] = earlier, ~earlier

    def in_order(self, events: list[Event]) -> None:
        """Fixes the order of these events. Call it before `before` is asked about any of these pairs."""
        for first, second in pairwise(events):
            self._relate(first, second, TRUE)

    def clauses(self) -> list[Clause]:
        return super().clauses() + self.time_has_no_cycle()

    def time_has_no_cycle(self) -> list[Clause]:
        """The clauses that make the pairs an order, by vertex elimination (Rankooh and Rintanen, 2021).

        Events are taken away one by one, relating each one's neighbours and forbidding their triangles. Any longer
        cycle then has a chord, and so a shorter cycle. CP-SAT searches these Booleans several times as fast as times.
        """
        clauses = []
        neighbours = {event: set(related) for event, related in enumerate(self._before)}
        while neighbours:
            self.check_time()
            event = min(neighbours, key=lambda event: len(neighbours[event]))
            others, leads = neighbours.pop(event), self._before[event]
            for one, other in combinations(sorted(others), 2):
                clauses += not_all_alike(leads[one], self.before(one, other), ~leads[other])
            for other in others:
                neighbours[other] = (neighbours[other] | others) - {event, other}
        return clauses

    def order(self, solution: Sequence[int]) -> list[Event]:
        earlier = {
            event: [other for other, literal in related.items() if not holds(literal, solution)]
            for event, related in enumerate(self._before)
        }
        return list(TopologicalSorter(earlier).static_order())

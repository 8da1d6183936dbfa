"""Follows an order of departures with real moves to and from the foundations."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ...cards import PACK, RANK, SUIT, Card, card_of
from ..position import Position
from ..rules import Rules
from .departures import FAMILIES, KINGS, Dealt

Heights = tuple[int, ...]
Colour = tuple[int, int]
COLOURS: tuple[Colour, ...] = (0, 3), (1, 2)


class Step(NamedTuple):
    card: Card
    up: bool


class Departure(NamedTuple):
    card: Card
    heights: Heights  # the foundations just after it

    def heights_before(self) -> Heights:
        return _with(self.heights, self.card, min(self.heights[SUIT[self.card]], RANK[self.card] - 1))


class LeadChange(NamedTuple):
    """A departure (None is the start) after which, or before which, one suit of a colour could not catch the other."""

    card: Card | None
    colours: tuple[Colour, ...]
    forward: bool


class Jump(NamedTuple):
    """A gap that no moves bridge: with the cards `gone`, from the foundations `heights` to the next departure."""

    gone: tuple[Card, ...]
    heights: Heights
    next: Departure


class Fence(NamedTuple):
    """Heights within which the foundations were held after a departure (None is the start), for want of a space."""

    card: Card | None
    lows: Heights
    highs: Heights

    def holds(self, heights: Heights) -> bool:
        return all(low <= height <= high for low, height, high in zip(self.lows, heights, self.highs, strict=True))


Refinement = LeadChange | Fence | Jump


class Stuck(NamedTuple):
    refinements: list[Refinement]


def _with(heights: Heights, card: Card, height: int) -> Heights:
    return (*heights[: SUIT[card]], height, *heights[SUIT[card] + 1 :])


def _is_up(card: Card, heights: Heights) -> bool:
    return RANK[card] <= heights[SUIT[card]]


_FAMILY_OF = {child: family for family in FAMILIES for child in family[0]}
_FAMILY_ON = {host: family for family in FAMILIES for host in family[1]}


class _Stage:
    """The table between two departures."""

    def __init__(self, dealt: Dealt, to_leave: set[Card], any_space: bool) -> None:
        self.any_space = any_space
        self.left = set(PACK) - to_leave
        tops = [[card for card in column if card in to_leave][-1:] for column in dealt.columns]
        self.shown = self.left.union(*tops)
        self.emptied = tops.count([])
        self.bottoms = {column[0] for column in dealt.columns if column}

    def _free_slots(self, family: tuple[list[Card], list[Card]], heights: Heights) -> int:
        children, hosts = family
        loose = sum(child in self.left and not _is_up(child, heights) for child in children)
        return sum(host in self.shown and not _is_up(host, heights) for host in hosts) - loose

    def _has_space(self, heights: Heights) -> bool:
        hostless = sum(king in self.left and not _is_up(king, heights) for king in KINGS)
        if self.any_space and hostless < self.emptied:
            hostless += sum(max(0, -self._free_slots(family, heights)) for family in FAMILIES)
        return hostless < self.emptied

    def can_place(self, card: Card, heights: Heights) -> bool:
        if card not in KINGS and self._free_slots(_FAMILY_OF[card], heights) > 0:
            return True
        own_column = card in self.bottoms and card not in self.left
        return (self.any_space or card in KINGS) and (own_column or self._has_space(heights))

    def can_lift(self, card: Card, heights: Heights) -> bool:
        if heights[SUIT[card]] != RANK[card] - 1:
            return False
        carries = card in self.shown and card in _FAMILY_ON and self._free_slots(_FAMILY_ON[card], heights) < 1
        return not carries or (self.any_space and self._has_space(heights))

    def shifts(self, heights: Heights) -> Iterator[tuple[Step, Heights]]:
        for suit, height in enumerate(heights):
            if height < 13 and (card := card_of(height + 1, suit)) in self.left and self.can_lift(card, heights):
                yield Step(card, True), _with(heights, card, height + 1)
            if height and self.can_place(card := card_of(height, suit), heights):
                yield Step(card, False), _with(heights, card, height - 1)

    def reachable(self, start: Heights) -> set[Heights]:
        reached, waiting = set(), [start]
        while waiting:
            if (heights := waiting.pop()) not in reached:
                reached.add(heights)
                waiting += [after for _, after in self.shifts(heights)]
        return reached

    def fence(self, last: Card | None, start: Heights) -> Fence:
        """The heights that moves can reach from `start`. A suit whose next card is in its place needs no top."""
        lows, highs = zip(*((min(suit), max(suit)) for suit in zip(*self.reachable(start), strict=True)), strict=True)
        tops = (high if high < 13 and card_of(high + 1, suit) in self.left else 13 for suit, high in enumerate(highs))
        return Fence(last, lows, tuple(tops))

    def departures(self, card: Card, heights: Heights) -> Iterator[tuple[Step, Heights]]:
        if self.can_lift(card, heights):
            yield Step(card, True), _with(heights, card, RANK[card])
        if self.can_place(card, heights):
            yield Step(card, False), heights


def walk(position: Position, rules: Rules, order: list[Departure]) -> list[Step] | Stuck:
    """Finds real moves for this order of departures, or refinements. The snapshots only say what to try first."""
    dealt, cards = Dealt(position), [departure.card for departure in order]
    stages = [_Stage(dealt, set(cards[done:]), rules.any_space) for done in range(len(order) + 1)]
    aims = [*(departure.heights_before() for departure in order), (13, 13, 13, 13)]
    came_from: list[dict[Heights, tuple[int, Heights, Step] | None]] = [{} for _ in stages]
    came_from[0][position.foundations] = None
    waiting = [(0, 0, position.foundations)]
    while waiting:
        behind, _, heights = heapq.heappop(waiting)
        done = -behind
        if sum(heights) == len(PACK):
            steps = []
            while link := came_from[done][heights]:
                done, heights, step = link
                steps.append(step)
            return steps[::-1]
        moves = [(done, *move) for move in stages[done].shifts(heights)]
        moves += [
            (done + 1, *move) for card in cards[done : done + 1] for move in stages[done].departures(card, heights)
        ]
        for stage, step, after in moves:
            if after not in came_from[stage]:
                came_from[stage][after] = done, heights, step
                heapq.heappush(
                    waiting, (-stage, sum(abs(a - b) for a, b in zip(after, aims[stage], strict=True)), after)
                )
    broken = next(done for done, aim in enumerate(aims) if aim not in came_from[done])
    stuck = max(done for done, reached in enumerate(came_from) if reached)
    jump = Jump(tuple(cards[:broken]), order[broken - 1].heights if broken else position.foundations, order[broken])
    if rules.any_space and (fences := list(_fences(position, order, stages, aims))):
        return Stuck([*fences, jump])
    return Stuck([*_lead_changes(cards, came_from, broken), *_lead_changes(cards, came_from, stuck), jump])


def can_be_walked(position: Position, rules: Rules, jump: Jump) -> bool:
    dealt = Dealt(position)
    stage = _Stage(dealt, set(dealt.in_place) - set(jump.gone), rules.any_space)
    return jump.next.heights_before() in stage.reachable(jump.heights if jump.gone else position.foundations)


def _fences(position: Position, order: list[Departure], stages: list[_Stage], aims: list[Heights]) -> Iterator[Fence]:
    """The fences of the first few snapshots from which the next lies beyond all that moves can reach."""
    starts = [(None, position.foundations), *order]
    fences = ((stage.fence(*start), aim) for stage, start, aim in zip(stages, starts, aims, strict=True))
    return islice((fence for fence, aim in fences if not fence.holds(aim)), 2)


def _lead_changes(cards: list[Card], reached: Sequence[Iterable[Heights]], stage: int) -> Iterator[LeadChange]:
    """Yields where a lead may have changed with no tie. Foundations with the same leads are always joined."""
    yield LeadChange(cards[stage], COLOURS, False)
    for suit, twin in COLOURS:
        tied = [done for done in range(stage + 1) if any(heights[suit] == heights[twin] for heights in reached[done])]
        if stage not in tied:
            last_tie = cards[tied[-1]] if tied else None
            yield LeadChange(last_tie, COLOURS, True)
            yield LeadChange(last_tie, ((suit, twin),), True)
            yield LeadChange(cards[stage], ((suit, twin),), False)

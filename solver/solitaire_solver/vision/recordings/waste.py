"""Reads the waste, whose top card moves about as it fans out."""

import math
from collections import deque
from itertools import pairwise, takewhile
from statistics import median_low

from ..finding import FoundPile
from ..networks import MOST_FANNED
from ..runs import face_at_the_top
from ..scanning import Looking, looks_into_the_fan
from ..strips import Face, Strip, look_at, strip_in
from .beliefs import Odds

LEGIBLE = 0.88
_DECIDED = 3  # legible cards, by which one way of fanning must lead


class WasteReader:
    """The finder may mistake which way a fan runs, or take one of three for a wider one of two. So that is learned."""

    def __init__(self) -> None:
        self.steps: deque[tuple[float, float]] = deque(maxlen=12)  # from each card to the next, without their signs
        self.lead = 0  # of fans whose covered cards lie to the left or above

    def read(self, tops: list[FoundPile]) -> Looking[tuple[FoundPile, Strip, tuple[Face, ...]]]:
        """The top card's place, its strip, and the cards under it. The first place is taken unless it is unclear."""
        found = []
        for pile in tops:
            strip = strip_in((yield [look_at(pile, 0.05)])[0])
            # A fan that runs down shows in the strip itself, which may begin a card too high.
            faces = [face for face in reversed(strip.faces) if face.certainty > 0.5] or [face_at_the_top(strip)]
            found.append((pile, strip._replace(faces=faces[:1]), faces))
            if strip.last["up"] * max(faces[0].ranks) > LEGIBLE:
                found = found[-1:]
                break
        pile, strip, faces = max(found, key=lambda one: one[1].last["up"] > 0.5)
        if faces[1:] or pile.fanned == 1 or strip.last["up"] < 0.5:
            return pile, strip, _legible(faces[:MOST_FANNED])
        return pile, strip, (yield from self._fan(pile, faces[0]))

    def _fan(self, pile: FoundPile, top: Face) -> Looking[tuple[Face, ...]]:
        self.steps.extend([(abs(pile.fan[0]), abs(pile.fan[1]))] * (pile.fanned - 1))
        across, down = (median_low(ways) for ways in zip(*self.steps, strict=True))
        first = int(math.copysign(1, -self.lead or sum(pile.fan)))
        for way in (first, -first)[: 1 if abs(self.lead) >= _DECIDED else 2]:
            under = yield looks_into_the_fan(pile._replace(fan=(way * across, way * down)))
            if fan := _legible([top, *(face_at_the_top(strip_in(numbers)) for numbers in under)]):
                self.lead -= way * len(fan)
                return fan
        return ()


def _legible(faces: list[Face]) -> tuple[Face, ...]:
    """Those after the first, up to one that is unclear, or so like the one before that it may be that one again."""

    def is_clear(pair: tuple[Face, Face]) -> bool:
        over, face = pair
        return min(max(face.ranks), face.certainty) > LEGIBLE and Odds(over.ranks, over.suits).meets(face) < 0.1

    return tuple(face for _, face in takewhile(is_clear, pairwise(faces)))

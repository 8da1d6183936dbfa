"""The ways in which one pile may be read, if its face-up cards keep the rules."""

from typing import NamedTuple

from ..games.cards import RANKS, Card, card_of
from .finding import FoundPile
from .strips import Face, RankAndSuit, Strip

_SUITS_OF = (0, 3), (1, 2)  # black and red
_MISSED = 0.0002  # the weight of a card between two others whose edge was not seen
_FAINTEST = 1e-6  # of the likeliest reading's weight
_MOST = 12


class Slot(NamedTuple):
    """A card of a known rank and colour. It has a twin, of the other suit of that colour."""

    rank: int
    is_red: bool
    first_suit: float  # the probability that it is the club or the diamond
    seen: float = 1  # the probability that the reader gave to this rank and colour

    def card(self, is_first: bool) -> Card:
        return card_of(self.rank, _SUITS_OF[self.is_red][not is_first])


class Reading(NamedTuple):
    weight: float
    kind: str  # as the finder's kinds, or `none`
    slots: tuple[Slot, ...] = ()  # the top card last
    first_face: float | None = None  # where that begins


def column_readings(strip: Strip) -> list[Reading]:
    """Goes up the column, and takes each place where a card may begin either for the run's next card or for none."""
    runs = [Reading(strip.last["up"], "column")]
    for face in reversed(strip.faces):
        longer = [run._replace(weight=run.weight * (1 - face.certainty)) for run in runs]
        for run in runs:
            longer += _with_a_card_under(run, face)
        runs = _likeliest(longer, 3 * _MOST)
    without = [Reading(strip.last["none"], "none"), Reading(strip.last["down"], "column")]
    doubt = 1 - 0.9 * max(face.certainty for face in strip.faces)
    return _likeliest(
        [*(run for run in runs if run.slots), *(one._replace(weight=one.weight * doubt) for one in without)], _MOST
    )


def other_readings(pile: FoundPile, strip: Strip) -> list[Reading]:
    """Of a foundation, the waste, the stock, or a thing that only looks like one."""
    face, up = face_at_the_top(strip), pile.certainty * strip.last["up"]
    readings = [Reading(1 - up, "none")]
    for slot in slots_for(face):
        readings.append(Reading(up * slot.seen * (pile.kinds["waste"] + pile.kinds["stock"] / 2), "waste", (slot,)))
        for is_first, share in ((1, slot.first_suit), (0, 1 - slot.first_suit)):
            heap = tuple(
                Slot(rank, slot.is_red, is_first, slot.seen * share if rank == slot.rank else 1)
                for rank in range(1, slot.rank + 1)
            )
            readings.append(Reading(up * slot.seen * share * pile.kinds["foundation"], "foundation", heap))
    best = max(reading.weight for reading in readings)
    return [
        one
        for one in sorted(readings, reverse=True)[:_MOST]
        if one.kind != "none" and one.weight > 100 * _FAINTEST * best
    ] + readings[:1]


def face_at_the_top(strip: Strip) -> Face:
    return max(strip.faces, key=lambda face: face.certainty / (1 + (face.at / 0.06) ** 4))


def slots_for(face: Face) -> list[Slot]:
    return [slot_of(face, rank, is_red) for rank in range(1, len(RANKS) + 1) for is_red in (False, True)]


def slot_of(face: RankAndSuit, rank: int, is_red: bool) -> Slot:
    first, second = (face.suits[suit] for suit in _SUITS_OF[is_red])
    return Slot(rank, is_red, first / (first + second or 1), face.ranks[rank - 1] * (first + second))


def _with_a_card_under(run: Reading, face: Face) -> list[Reading]:
    weight = run.weight * face.certainty
    if not run.slots:
        return [Reading(weight * slot.seen, "column", (slot,), face.at) for slot in slots_for(face)]
    readings, slots = list[Reading](), run.slots
    while slots[0].rank < len(RANKS) and len(readings) < 3:
        # The reader takes all 26 ranks and colours as equally likely, and here only one can lie.
        slot = slot_of(face, slots[0].rank + 1, not slots[0].is_red)
        readings.append(Reading(weight * slot.seen * 26, "column", (slot, *slots), face.at))
        weight, slots = weight * _MISSED, (slot._replace(first_suit=0.5, seen=0), *slots)
    return readings


def _likeliest(readings: list[Reading], most: int) -> list[Reading]:
    best: dict[object, Reading] = {}
    for reading in sorted(readings, key=lambda reading: -reading.weight):
        best.setdefault((reading.kind, tuple(slot[:2] for slot in reading.slots)), reading)
    kept = list(best.values())[:most]
    return [reading for reading in kept if reading.weight > _FAINTEST * kept[0].weight]

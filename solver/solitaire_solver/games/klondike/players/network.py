"""The trained networks, each loaded when it is first used, and the views that they are for."""

from functools import cache
from math import exp, log
from pathlib import Path
from struct import iter_unpack, pack
from typing import NamedTuple, Self

from ...cards import UNKNOWN
from ..engine.compiled import WEIGHT_BYTES
from ..hidden.view import View

NETWORKS = "draw-1", "draw-3", "vegas-1", "vegas-3"
LARGEST_DRAW, MOST_PASSES = 5, 3  # the most that the networks were trained on


def corrections(rating: float, face_down: int) -> tuple[float, float, float]:
    """The terms that calibration weighs. They fade to nothing with two cards face down, where a rating is exact."""
    ahead = max(0, min(21, face_down) - 2) / 19
    return ahead, ahead * ahead, ahead * log(rating / (1 - rating))


class Network(NamedTuple):
    """A network's weights, which rate its own play, and the `calibration` that turns that into how `best` does."""

    weights: bytes  # `Weights`, in network.h
    calibration: tuple[tuple[float, ...], ...] = ((0, 0, 0), (0, 0, 0))  # for a win, then for money if it played for it

    @classmethod
    def unpacked(cls, data: bytes) -> Self:
        return cls(data[:WEIGHT_BYTES], tuple(iter_unpack("<3d", data[WEIGHT_BYTES:])))

    def packed(self) -> bytes:
        return self.weights + b"".join(pack("<3d", *numbers) for numbers in self.calibration)

    def calibrated(self, rating: float, face_down: int, sure: float | None = None) -> float:
        """Turns a rating into the worth for `best`. For money, only the part above `sure` is adjusted."""
        floor = sure or 0
        if not floor < rating < 1:
            return rating
        rest = (rating - floor) / (1 - floor)
        terms = zip(self.calibration[sure is not None], corrections(rest, face_down), strict=True)
        return floor + (1 - floor) * rest / (rest + (1 - rest) * exp(-sum(weight * term for weight, term in terms)))


def path_of(name: str) -> Path:
    return Path(__file__).with_name("assets") / f"{name}.network"


@cache
def _loaded(name: str) -> Network:
    return Network.unpacked(path_of(name).read_bytes())


def network_for(view: View) -> Network | None:
    """The network trained for this view, or None. No network can use a known card among unseen ones."""
    position, rules = view.position, view.rules
    if any(
        cards[:down].count(UNKNOWN) < down for cards, down in zip(position.columns, position.face_down, strict=True)
    ):
        return None
    if not rules.passes and not rules.is_for_money:
        return _loaded("draw-1" if rules.draw == 1 else "draw-3") if rules.draw <= LARGEST_DRAW else None
    if rules.draw not in (1, 3) or rules.any_space or ((rules.passes or 0) > MOST_PASSES and not rules.is_for_money):
        return None
    if rules.passes and (UNKNOWN in position.waste or 0 < position.stock.count(UNKNOWN) < len(position.stock)):
        return None
    return _loaded(f"vegas-{rules.draw}")

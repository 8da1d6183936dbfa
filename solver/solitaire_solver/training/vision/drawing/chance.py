"""Random choices, in the terms that drawing needs."""

import colorsys
import math
import random
from collections.abc import Mapping
from typing import TypeAlias, TypeVar

Colour: TypeAlias = tuple[int, int, int]
T = TypeVar("T")

WHITE: Colour = (255, 255, 255)
BLACK: Colour = (0, 0, 0)


class Chance(random.Random):
    def maybe(self, probability: float) -> bool:
        return self.random() < probability

    def weighted(self, weights: Mapping[T, float]) -> T:
        return self.choices(list(weights), list(weights.values()))[0]

    def scale(self, low: float, high: float) -> float:
        """As likely to be doubled as halved."""
        return math.exp(self.uniform(math.log(low), math.log(high)))

    def colour(
        self,
        hue: tuple[float, float] = (0, 1),
        saturation: tuple[float, float] = (0, 1),
        value: tuple[float, float] = (0, 1),
    ) -> Colour:
        red, green, blue = colorsys.hsv_to_rgb(self.uniform(*hue) % 1, self.uniform(*saturation), self.uniform(*value))
        return round(255 * red), round(255 * green), round(255 * blue)

    def grey(self, low: int = 0, high: int = 255) -> Colour:
        level = self.randint(low, high)
        return level, level, level


def mixed(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue

"""The network that finds the piles: its layers, its examples and its loss."""

import math
from typing import NamedTuple

import numpy as np
import torch
from PIL import Image
from torch import Tensor, nn
from torch.nn import functional

from ...vision.networks import CELL, KINDS, Cell
from .drawing import scenery
from .drawing.artwork import Artwork
from .drawing.chance import Chance
from .drawing.layouts import Pile, random_table
from .drawing.screenshots import Screenshot, draw_screenshot, worn
from .layers import Residual, convolution, normalised

_CANVASES = [(224, 448), (320, 320), (416, 256)]
_BATCH = 8
_WEIGHT = Cell.SIZE  # a further place in a target: how much the cell counts for its pile


class Example(NamedTuple):
    pixels: Tensor
    target: Tensor  # as the network's output, with probabilities for its logits


class Finder(nn.Module):
    STEPS = 12_000
    POOL, NEW_A_STEP = 1_200, 2

    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Sequential(convolution(3, 32, 6, 4), convolution(32, 48, 4, 2), Residual(48))
        self.far = nn.Sequential(convolution(48, 80, 4, 2), *(Residual(80, reach) for reach in (1, 2, 4, 7, 1)))
        self.narrow = convolution(80, 48, 1)
        self.head = nn.Sequential(Residual(48), convolution(48, 64, 1), nn.Conv2d(64, Cell.SIZE, 1))

    def forward(self, pixels: Tensor) -> Tensor:
        near = self.near(normalised(pixels))
        far = functional.interpolate(self.narrow(self.far(near)), scale_factor=2.0)
        cells: Tensor = self.head(near + far)
        return cells.permute(0, 2, 3, 1)

    @staticmethod
    def examples(chance: Chance, artwork: Artwork) -> list[Example]:
        width = chance.randint(32, 52)
        if chance.maybe(0.04):
            size = chance.randint(300, 700), chance.randint(300, 700)
            shot = Screenshot(scenery.desktop(chance, artwork, size, width), [], (width, width))
        else:
            shot = draw_screenshot(chance, artwork, random_table(chance), width, is_whole_screen=chance.maybe(0.85))
        wide, tall = shot.picture.size
        canvas = min(_CANVASES, key=lambda size: abs(math.log(size[0] / size[1] * tall / wide)))
        fit = min(canvas[0] / wide, canvas[1] / tall)
        shot = worn(
            chance, shot, fit * (chance.uniform(1, 1.4) if chance.maybe(0.15) else chance.uniform(0.85, 1)), 0.2
        )
        x, y = (round((room - used) * chance.random()) for room, used in zip(canvas, shot.picture.size, strict=True))
        picture = Image.new("RGB", canvas)
        picture.paste(shot.picture, (x, y))
        target = np.zeros((canvas[1] // CELL, canvas[0] // CELL, Cell.SIZE + 1), np.float32)
        for pile in shot.piles:
            _mark(target, pile, (x, y), shot.card)
        return [Example(torch.from_numpy(np.array(picture)), torch.from_numpy(target))]

    def losses(self, chance: Chance, pool: list[Example]) -> dict[str, Tensor]:
        shape = chance.choice(pool).pixels.shape
        batch = chance.choices([each for each in pool if each.pixels.shape == shape], k=_BATCH)
        batch = [_varied(chance, example) for example in batch]
        target = torch.stack([example.target for example in batch])
        cells = self(torch.stack([example.pixels for example in batch]).permute(0, 3, 1, 2)).float()
        found, wanted = cells[target[..., _WEIGHT] > 0], target[target[..., _WEIGHT] > 0]
        weight = wanted[:, _WEIGHT] / (13 * len(batch))
        of_waste = weight * wanted[:, Cell.KIND][:, KINDS.index("waste")] * 6

        def choice(place: slice, weights: Tensor) -> Tensor:
            return functional.cross_entropy(found[:, place], wanted[:, place], reduction="none") @ weights

        def distance(place: slice, weights: Tensor) -> Tensor:
            return (found[:, place] - wanted[:, place]).abs().sum(1) @ weights

        return {
            "anchor": 25
            * functional.binary_cross_entropy_with_logits(cells[..., Cell.NEAR_ANCHOR], target[..., Cell.NEAR_ANCHOR]),
            "card": 4
            * functional.binary_cross_entropy_with_logits(cells[..., Cell.ON_CARD], target[..., Cell.ON_CARD]),
            "place": distance(Cell.TO_ANCHOR, weight),
            "size": 2 * distance(slice(Cell.WIDTH, Cell.HEIGHT + 1), weight),
            "kind": choice(Cell.KIND, weight),
            "fan": distance(Cell.FAN, of_waste) + 0.3 * choice(Cell.FANNED, of_waste),
        }


def _mark(target: np.ndarray, pile: Pile, shift: tuple[int, int], card: tuple[float, float]) -> None:
    width, height = card[0] / CELL, card[1] / CELL
    ys, xs = np.mgrid[: target.shape[0], : target.shape[1]] + 0.5
    corners = [((x + shift[0]) / CELL, (y + shift[1]) / CELL) for x, y in (pile.at, *(at for _, at in pile.cards))]
    for x, y in corners[1:]:
        target[(xs > x) & (xs < x + width) & (ys > y) & (ys < y + height), Cell.ON_CARD] = 1
    x, y = corners[0 if pile.kind == "column" else -1]
    across, down = x + width / 2 - xs, y + width / 2 - ys
    near = np.maximum(abs(across), abs(down)) <= max(0.5, 0.3 * width)
    fan = np.subtract(corners[-2], corners[-1]) / width if len(pile.cards) > 1 and pile.kind == "waste" else np.zeros(2)
    cells = target[near]
    cells[:, Cell.NEAR_ANCHOR], cells[:, _WEIGHT] = 1, 1 / max(1, len(cells))
    cells[:, Cell.TO_ANCHOR] = np.stack([across[near], down[near]], 1)
    cells[:, Cell.WIDTH], cells[:, Cell.HEIGHT], cells[:, Cell.FAN] = math.log(width), height / width, fan
    cells[:, Cell.KIND] = np.eye(len(KINDS))[KINDS.index(pile.kind)]
    cells[:, Cell.FANNED] = np.eye(3)[len(pile.cards) - 1 if abs(fan).max() > 0.1 else 0]
    target[near] = cells


def _varied(chance: Chance, example: Example) -> Example:
    pixels, target = example
    if chance.maybe(0.3):
        pixels, target = pixels.flip(1), target.flip(1)
        target[..., [Cell.TO_ANCHOR.start, Cell.FAN.start]] *= -1
    return Example(pixels[..., chance.sample(range(3), 3)] if chance.maybe(0.3) else pixels, target)

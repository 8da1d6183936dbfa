"""The network that reads one pile, as a line of text is read: its layers, its examples and its loss."""

import math
from typing import NamedTuple

import numpy as np
import torch
from PIL import Image
from torch import Tensor, nn
from torch.nn import functional

from ...vision.networks import ABOVE, ACROSS, DOWN, MOST_HIDDEN, ROW, STRIP_WIDTH, TOPS, Row, Whole
from .drawing.artwork import Artwork
from .drawing.chance import Chance
from .drawing.layouts import Pile, random_table
from .drawing.screenshots import Screenshot, draw_screenshot, worn
from .layers import Residual, convolution, normalised

_WIDE = 160  # numbers to a row, once a row is taken as a whole
_SLACK = 3  # an example has so many pixels to spare on each side, so that it can be shifted
_ROWS_A_BATCH = 1_440
_IGNORED = -100


class Example(NamedTuple):
    pixels: Tensor
    faces: list[tuple[float, int]]  # where each begins, in pixels, and which card it is
    backs: list[float]
    first: float | None  # where a column begins
    top: int
    hidden: int


class _Along(nn.Module):
    """Mixes each row with two others of its pile, so far away."""

    def __init__(self, reach: int) -> None:
        super().__init__()
        self.reach = reach
        self.layer = nn.Sequential(nn.Linear(3 * _WIDE, _WIDE, bias=False), nn.BatchNorm1d(_WIDE), nn.ReLU())

    def forward(self, rows: Tensor, piles: Tensor | None) -> Tensor:
        padded = functional.pad(rows, (0, 0, self.reach, self.reach))
        above, below = padded[: -2 * self.reach], padded[2 * self.reach :]
        if piles is not None:
            above = above * (piles == piles.roll(self.reach))[:, None]
            below = below * (piles == piles.roll(-self.reach))[:, None]
        change: Tensor = self.layer(torch.cat([above, rows, below], 1))
        return rows + change


class Reader(nn.Module):
    STEPS = 38_000
    POOL, NEW_A_STEP = 12_000, 1.1

    def __init__(self) -> None:
        super().__init__()
        self.marks = nn.Sequential(
            *(convolution(3, 32, (5, 4), (3, 2)), convolution(32, 48, 3, 2), Residual(48)),
            *(convolution(48, 64, 3, (1, 2)), Residual(64), convolution(64, 96, 3, (1, 2))),
        )
        self.across = nn.Sequential(nn.Linear(6 * 96, _WIDE, bias=False), nn.BatchNorm1d(_WIDE), nn.ReLU())
        self.along = nn.ModuleList(_Along(reach) for reach in (1, 2, 4, 8, 12, 1))
        self.row_head = nn.Linear(_WIDE, Row.SIZE)
        self.summed = nn.Sequential(nn.Linear(_WIDE, 48), nn.ReLU())
        self.whole_head = nn.Sequential(nn.Linear(49, 96), nn.ReLU(), nn.Linear(96, Whole.SIZE))

    def forward(self, pixels: Tensor, piles: Tensor | None = None) -> Tensor:
        """In training, many strips lie end to end, and `piles` numbers the one that each row is of."""
        marks = self.marks(normalised(pixels))[0].permute(1, 2, 0)
        rows = self.across(torch.cat([marks.flatten(1), marks.amax(1)], 1))
        for layer in self.along:
            rows = layer(rows, piles)
        read = self.row_head(rows).float()
        parts = torch.cat([self.summed(rows).float() / 16, read[:, Row.BACK_EDGES, None]], 1)
        if piles is None:
            sums = parts.sum(0, keepdim=True)
        else:
            sums = parts.new_zeros(int(piles[-1]) + 1, parts.shape[1]).index_add(0, piles, parts)
        return torch.cat([read.flatten(), self.whole_head(sums).float().flatten()])

    @staticmethod
    def examples(chance: Chance, artwork: Artwork) -> list[Example]:
        width = round(chance.scale(50, 120))
        shot = draw_screenshot(chance, artwork, random_table(chance), width, is_whole_screen=False)
        shot = worn(chance, shot, chance.uniform(max(0.55, 42 / width), 1) if chance.maybe(0.4) else 1)
        examples = []
        for pile in shot.piles:
            last = len(pile.cards) - 1
            if pile.kind in ("column", "waste") or chance.maybe(0.6 if pile.cards else 0.35):
                examples.append(_example(chance, shot, pile, 0 if pile.kind == "column" else last))
            if pile.kind == "waste" and last > 0 and math.dist(pile.cards[0][1], pile.cards[1][1]) > 0.1 * shot.card[0]:
                examples.append(_example(chance, shot, pile, chance.randrange(last)))
        return examples

    def losses(self, chance: Chance, pool: list[Example]) -> dict[str, Tensor]:
        pixels = torch.zeros(_ROWS_A_BATCH * ROW, STRIP_WIDTH, 3)
        piles, cards = np.zeros(_ROWS_A_BATCH, np.int64), np.full(_ROWS_A_BATCH, _IGNORED)
        edges, backs = np.zeros((2, 2 * _ROWS_A_BATCH + 2), np.float32), np.zeros(_ROWS_A_BATCH + 2, np.float32)
        weights = np.zeros(_ROWS_A_BATCH, np.float32)
        wholes: list[tuple[int, int]] = []
        start, misfits = 0, 0
        while misfits < 4:
            example = chance.choice(pool)
            height = len(example.pixels) - 2 * _SLACK
            if start + height > len(pixels):
                misfits += 1
                continue
            x, y = chance.randint(0, 2 * _SLACK), chance.randint(0, 2 * _SLACK)
            pixels[start : start + height] = _tinted(chance, example.pixels[y : y + height, x : x + STRIP_WIDTH])
            piles[start // ROW :] = len(wholes)
            for (at, card), (end, _) in zip(example.faces, [*example.faces[1:], (height, 0)], strict=False):
                _share(edges[0], 2 * (row := (start + at - y) / ROW))
                # The card is read in its first two rows. Asking for it lower down too teaches the large marks sooner.
                first, last = round(row), round((start + min(end, at + DOWN * 1.2, height) - y) / ROW)
                cards[first : max(last, first + 2)] = card
                weights[first:last] = 1 / max(2, last - first)
                weights[first : first + 2] = 1
            for at in example.backs:
                _share(backs, (start + at - y) / ROW)
            if example.first is not None:
                _share(edges[1], 2 * (start + example.first - y) / ROW)
            wholes.append((example.top, example.hidden))
            start += height

        output = self(pixels[None].permute(0, 3, 1, 2), torch.from_numpy(piles))
        rows, whole = (
            output[: _ROWS_A_BATCH * Row.SIZE].view(-1, Row.SIZE),
            output[_ROWS_A_BATCH * Row.SIZE :].view(-1, Whole.SIZE),
        )
        card, (top, hidden) = torch.from_numpy(cards), torch.tensor(wholes).T
        seen, weight, card = rows[card >= 0], torch.from_numpy(weights / weights.sum())[card >= 0], card[card >= 0]

        def choice(place: slice, wanted: Tensor) -> Tensor:
            return (functional.cross_entropy(seen[:, place], wanted, reduction="none") * weight).sum()

        def edge(place: slice, wanted: np.ndarray) -> Tensor:
            return functional.binary_cross_entropy_with_logits(rows[:, place].flatten(), torch.from_numpy(wanted[:-2]))

        return {
            "rank": 1.5 * choice(Row.RANK, card % 13),
            "suit": 2 * choice(Row.SUIT, card // 13),
            "face": 15 * edge(Row.FACE_EDGE, edges[0]),
            "pile": 8 * edge(Row.PILE_EDGE, edges[1]),
            "backs": 15 * functional.mse_loss(rows[:, Row.BACK_EDGES], torch.from_numpy(backs[:-2])),
            "top": 0.5 * functional.cross_entropy(whole[:, Whole.TOP], top),
            "hidden": 0.6 * functional.cross_entropy(whole[:, Whole.HIDDEN], hidden),
        }


def _example(chance: Chance, shot: Screenshot, pile: Pile, depth: int) -> Example:
    """The strip from the card at that depth, cut as carelessly as the finder might."""
    (width, height), is_column = shot.card, pile.kind == "column"
    x, y = pile.cards[depth][1] if pile.cards else pile.at
    end = pile.cards[-1][1][1] if is_column and pile.cards else y
    unit = width * math.exp(chance.gauss(0, 0.04))
    left = round(x + width / 2 + chance.gauss(0, 0.018) * width - unit * (STRIP_WIDTH / 2 + _SLACK) / ACROSS)
    top = round(y - unit * (ABOVE + chance.uniform(-0.08, 0.1) + _SLACK / DOWN))
    below = chance.uniform(0, 0.5) if is_column else chance.uniform(-0.05, 0.2)
    size = STRIP_WIDTH + 2 * _SLACK, round(((end + height - top) / unit + below) * DOWN / ROW) * ROW + 2 * _SLACK
    box = left, top, left + round(size[0] * unit / ACROSS), top + round(size[1] * unit / DOWN)
    pixels = torch.from_numpy(np.array(shot.picture.crop(box).resize(size, Image.Resampling.BILINEAR)))

    zoom = size[1] / (box[3] - top)
    # A heap's cards lie so nearly on one another that only the top one counts.
    shown = [
        (card, (at[1] - top) * zoom)
        for (card, at), (_, over) in zip(pile.cards, [*pile.cards[1:], (None, (1e9, 1e9))], strict=False)
        if abs(at[0] - x) < 0.1 * width and (is_column or math.dist(at, over) > 0.1 * width)
    ]
    shown = [(card, at) for card, at in shown if at > 2 * _SLACK + ROW]
    faces = [(at, card) for card, at in shown if card is not None]
    backs = [at for card, at in shown if card is None]
    last = "none" if not pile.cards else "down" if pile.cards[-1][0] is None else "up"
    hidden = _IGNORED if pile.kind == "stock" else min(len(backs), MOST_HIDDEN)
    return Example(pixels, faces, backs, shown[0][1] if shown else None, TOPS.index(last), hidden)


def _share(bins: np.ndarray, at: float) -> None:
    """Adds one, shared between the two bins whose middles are nearest."""
    index, part = divmod(at - 0.5, 1)
    bins[int(index) : int(index) + 2] += 1 - part, part


def _tinted(chance: Chance, pixels: Tensor) -> Tensor:
    gain = chance.uniform(0.8, 1.08)
    return pixels * torch.tensor([gain * chance.uniform(0.95, 1.05) for _ in range(3)]) + chance.uniform(-8, 20)

"""Trains one network on one core, drawing new examples as it goes."""

import copy
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from ...support.files import replacing
from .drawing.artwork import Artwork
from .drawing.chance import Chance
from .finder import Finder
from .reader import Reader

NETWORKS: dict[str, type[Finder | Reader]] = {"finder": Finder, "reader": Reader}
ROUND = 250  # steps between saves
_RATE, _WARM_UP, _COOLING = 2e-3, 100, 0.7


class Training:
    def __init__(self, name: str, artwork: Artwork, checkpoint: Path, steps: int | None, seed: int) -> None:
        torch.set_num_threads(1)
        torch.manual_seed(seed)
        self.network = NETWORKS[name]().to(memory_format=torch.channels_last)
        self.average = copy.deepcopy(self.network).eval()  # of the latest weights, which is what is kept
        self.steps, self.done = steps or self.network.STEPS, 0
        self._artwork, self._checkpoint, self._seed = artwork, checkpoint, seed
        # Muon learns about twice as fast as Adam here. It takes matrices, so it is given views of the kernels.
        parameters = list(self.network.parameters())
        self._kernels = [each for each in parameters if each.ndim > 1 and len(each) >= 32]
        self._matrices = [_as_matrix(each.data) for each in self._kernels]
        others = [each for each in parameters if each.ndim == 1 or len(each) < 32]
        self._optimizers = [
            torch.optim.Muon(self._matrices, weight_decay=0.05, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(others, weight_decay=0, fused=True),
        ]
        if checkpoint.exists():
            self.done, *states = torch.load(checkpoint)
            for part, state in zip(self._parts(), states, strict=True):
                part.load_state_dict(state)

    def rounds(self) -> Iterator[dict[str, float]]:
        """Gives the mean losses of each round, once it is saved."""
        chance, pool, drawn = Chance(f"{self._seed} {self.done}"), list[Any](), -100.0
        while self.done < self.steps:
            sums: dict[str, float] = defaultdict(float)
            for _ in range(count := min(ROUND, self.steps - self.done)):
                # Drawing costs more than learning, so an example stays for a while, and is used a few times.
                while drawn < self.network.NEW_A_STEP:
                    pool += self.network.examples(chance, self._artwork)
                    drawn += 1
                drawn -= self.network.NEW_A_STEP
                del pool[: -self.network.POOL]
                for name, loss in self._step(chance, pool).items():
                    sums[name] += loss.item() / count
            with replacing(self._checkpoint, binary=True) as file:
                torch.save([self.done, *(part.state_dict() for part in self._parts())], file)
            yield sums

    def _parts(self) -> list[Any]:
        return [self.network, self.average, *self._optimizers]

    def _step(self, chance: Chance, pool: list[Any]) -> dict[str, Tensor]:
        self.done += 1
        with torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported()):
            losses: dict[str, Tensor] = self.network.losses(chance, pool)
        self.network.zero_grad()
        torch.stack(list(losses.values())).sum().backward()
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), 5)
        for matrix, kernel in zip(self._matrices, self._kernels, strict=True):
            matrix.grad = _as_matrix(kernel.grad)
        rate = _RATE * min(1, self.done / _WARM_UP, 0.02 + (1 - self.done / self.steps) / _COOLING)
        for optimizer in self._optimizers:
            optimizer.param_groups[0]["lr"] = rate
            optimizer.step()
        if self.done % 5 == 0:
            for mean, latest in zip(
                self.average.state_dict().values(), self.network.state_dict().values(), strict=True
            ):
                if mean.is_floating_point():
                    mean.lerp_(latest, max(0.02, min(1, 50 / self.done)))
        return losses


def _as_matrix(kernel: Tensor) -> Tensor:
    return kernel.movedim(1, -1).reshape(len(kernel), -1)

"""Training by temporal differences, in rounds: some games, and then each of their examples once."""

from pathlib import Path

import numpy as np

from ..support.errors import InputError
from ..support.files import replacing
from .examples import TrainingConfig, examples_of
from .model import Model

ROUND, BATCH = 500, 512  # games, and examples. An example that is taken twice is learned by heart, and play gets worse.
FIRST_RATE, LAST_RATE, WARMING_ROUNDS = 0.0025, 0.00003, 10


class TrainingRun:
    """A training that is saved after each round. On one machine a seed gives the same weights, even if resumed."""

    def __init__(self, config: TrainingConfig, seed: int, checkpoint: Path) -> None:
        self.config, self.seed, self.checkpoint = config, seed, checkpoint
        self.name = repr((config, seed))
        self.model, self.rounds, self.done = Model(np.random.default_rng(seed)), -(-config.games // ROUND), 0
        if checkpoint.exists():
            with np.load(checkpoint) as saved:
                if saved["name"] != self.name or saved["state"].shape != self.model.state.shape:
                    raise InputError(f"{checkpoint} is of another training; remove it to begin this one")
                self.model.state[:], self.done = saved["state"], int(saved["done"])

    def train_round(self) -> float:
        """Plays and learns from one round, and gives its win rate. For money, a card counts as its share of a win."""
        self.done += 1
        random = np.random.default_rng([self.seed, self.done])
        features, chances, wins = examples_of(self.model.network(), self.config, ROUND, random)
        for batch in np.array_split(random.permutation(len(chances)), -(-len(chances) // BATCH)):
            self.model.step(self.model.gradient(features[batch].tobytes(), chances[batch]), self._rate())
        with replacing(self.checkpoint, binary=True) as file:
            np.savez(file, name=self.name, state=self.model.state, done=self.done)
        return wins / ROUND

    def _rate(self) -> float:
        falling: float = (1 - self.done / self.rounds) ** 1.5
        return (LAST_RATE + (FIRST_RATE - LAST_RATE) * falling) * min(1, self.done / WARMING_ROUNDS)

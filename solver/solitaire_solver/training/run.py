"""Trains a network on its own games, and writes its weights."""

from pathlib import Path
from statistics import mean

from ..games.klondike.players.network import NETWORKS, path_of
from ..support.files import replacing
from ..support.reporter import Reporter

NAMES = NETWORKS
ROUNDS_A_NOTE = 100


def run(name: str, games: int | None, seed: int, folder: Path | None, reporter: Reporter) -> Path:
    """Trains the named network and gives its file, which by default is the one that the players load."""
    from .calibration import GAMES, calibrated
    from .examples import CONFIGS
    from .rounds import ROUND, TrainingRun

    path = folder / path_of(name).name if folder else path_of(name)
    config = CONFIGS[name]._replace(games=games) if games else CONFIGS[name]
    training, shares = TrainingRun(config, seed, path.with_suffix(".npz")), []
    with reporter.progress(training.rounds - training.done, "round") as count_one:
        while training.done < training.rounds:
            shares.append(training.train_round())
            count_one()
            if training.done % ROUNDS_A_NOTE == 0:
                reporter.note(f"{training.done * ROUND:,} games: {mean(shares[-ROUNDS_A_NOTE:]):.1%} in the latest")
    with reporter.progress(checks := min(GAMES, config.games // 10 + 1), "game") as count_one:
        network = calibrated(training.model.network(), config, checks, seed, count_one)
    with replacing(path, binary=True) as file:
        file.write(network.packed())
    return path

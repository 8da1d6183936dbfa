"""Trains both networks side by side, a core each, and writes them."""

import logging
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from ...support.errors import require_extra
from ...support.files import replacing
from ...support.reporter import Reporter
from ...vision.networks import NETWORKS, path_of


def run(work: Path, folder: Path | None, steps: int | None, seed: int, reporter: Reporter) -> list[Path]:
    """Keeps the artwork and its progress in `work`. The networks go to `folder`, or else to where they are loaded."""
    for module in ("torch", "onnx", "fontTools", "PySide6"):
        require_extra(module, "train-vision", "training")
    from .packages import fetch_artwork

    reporter.note("Fetching the artwork.")
    fetch_artwork(work / "artwork")
    paths = {name: folder / path_of(name).name if folder else path_of(name) for name in NETWORKS}
    with ProcessPoolExecutor(len(paths), get_context("spawn")) as pool:
        for future in [pool.submit(_train, name, work, path, steps, seed, reporter) for name, path in paths.items()]:
            future.result()
    return list(paths.values())


def _train(name: str, work: Path, path: Path, steps: int | None, seed: int, reporter: Reporter) -> None:
    from .drawing.artwork import Artwork
    from .exporting import exported
    from .loop import Training

    logging.getLogger("fontTools").setLevel(logging.ERROR)  # it remarks on harmless flaws of old fonts
    training = Training(name, Artwork(work / "artwork"), work / f"{name}.pt", steps, seed)
    for losses in training.rounds():
        listed = ", ".join(f"{part} {loss:.3f}" for part, loss in losses.items())
        reporter.note(f"{name}, step {training.done:,} of {training.steps:,}: {listed}")
    with replacing(path, binary=True) as file:
        file.write(exported(training.average))

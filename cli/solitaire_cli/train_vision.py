"""Trains the networks that read screenshots. Contributors run it as `python -m solitaire_cli.train_vision`."""

from pathlib import Path

import click

from solitaire_solver import InputError
from solitaire_solver.training.vision.run import run

from .display import Terminal


@click.command()
@click.argument("work", type=click.Path(file_okay=False, path_type=Path), default="results/vision")
@click.option("--steps", type=click.IntRange(1), help="For each network.  [default: as many as the released one took]")
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
@click.option("--folder", type=click.Path(True, False, path_type=Path), help="[default: where the reader loads them]")
def main(work: Path, steps: int | None, seed: int, folder: Path | None) -> None:
    """Train the finder and the reader. WORK keeps the artwork and the progress, so a stopped run goes on."""
    try:
        for path in run(work, folder, steps, seed, Terminal()):
            click.echo(path)
    except InputError as error:
        raise click.ClickException(str(error)) from None


if __name__ == "__main__":
    main()

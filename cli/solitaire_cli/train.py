"""Trains the networks. Contributors run it as `python -m solitaire_cli.train`; it is not one of the commands."""

import os
from pathlib import Path

import click

from solitaire_solver import InputError
from solitaire_solver.training import run as train

from .display import Terminal


@click.command()
@click.argument("names", type=click.Choice(train.NAMES), nargs=-1)
@click.option("--games", type=click.IntRange(1), help="[default: as many as the released network played]")
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
@click.option("--folder", type=click.Path(True, False, path_type=Path), help="[default: where the players load them]")
def main(names: tuple[str, ...], games: int | None, seed: int, folder: Path | None) -> None:
    """Train the networks of the learned player, or those named. If it is stopped, it goes on from its last round."""
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the matrices are small, and threads would add in another order
    try:
        for name in names or train.NAMES:
            click.echo(train.run(name, games, seed, folder, Terminal()))
    except InputError as error:
        raise click.ClickException(str(error)) from None


if __name__ == "__main__":
    main()

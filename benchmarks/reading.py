"""The time and memory to read a file of many deals, without solving them: python -m benchmarks.reading

With --other, also those of another checkout of this package, such as an earlier release, on the same files.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from solitaire_solver import format_deal, numbered_deal
from solitaire_solver.formats.deals.layouts.table import WRITTEN

from .running import Run, print_header, print_row, run

# `batch` is the one entry that every release has. Its solver is taken out, and its reader is left.
READ = """
import sys
sys.path[:0] = sys.argv[2:]
from collections import Counter
from solitaire_cli.commands import batch
options = dict.fromkeys(["shuffle", "game", "draw", "passes", "worry_back", "play", "decks"])
print(sum(1 for _ in batch._jobs_in_file(sys.argv[1], options, Counter())))
"""


def reading(file: Path, deals: int, checkout: Path) -> Run:
    done = run([sys.executable, "-c", READ, str(file), str(checkout / "solver"), str(checkout / "cli")])
    if int(done.output) != deals:
        sys.exit(f"{checkout} read {done.output.strip()} of {deals} deals")
    return done


@click.command(help=__doc__)
@click.option("--deals", default=100_000, show_default=True)
@click.option("--format", "formats", multiple=True, default=WRITTEN, type=click.Choice(WRITTEN))
@click.option("--other", type=click.Path(exists=True, path_type=Path), help="A checkout that is built in place.")
def main(deals: int, formats: tuple[str, ...], other: Path | None) -> None:
    print_header("format", "seconds", "peak MB", "other's time")
    for format in formats:
        with TemporaryDirectory() as folder:
            with (file := Path(folder, "deals.txt")).open("w", encoding="utf-8") as text:
                text.writelines(format_deal(numbered_deal(seed), format) + "\n" for seed in range(deals))
            ours = reading(file, deals, Path.cwd())
            ratio = f"{reading(file, deals, other).seconds / ours.seconds:.1f}×" if other else ""
        print_row(f"`{format}`", f"{ours.seconds:.1f}", f"{ours.megabytes:.0f}", ratio)


if __name__ == "__main__":
    main()

"""Whole `batch --jobs 1` processes beside those of any commit: python -m benchmarks.baseline COMMIT"""

import subprocess
import sys
import tarfile
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

import click

from .running import Run, print_header, print_row, product, run

OURS_ALONE = "--verdict-only"  # the commit may lack it, and is run without
RULE_SETS = [
    *("--draw 3", "--draw 1", f"--draw 3 {OURS_ALONE}", f"--draw 1 {OURS_ALONE}"),
    *("--game moojub", "--game moojub --play free"),
]
MAIN = "import sys; sys.path[:0] = sys.argv[1:3]; del sys.argv[1:3]; from solitaire_cli.__main__ import run; run()"


@contextmanager
def built(commit: str) -> Iterator[list[str]]:
    """Gives its command."""
    with TemporaryDirectory() as folder:
        archive = subprocess.run(["git", "archive", commit], capture_output=True, check=True).stdout
        with tarfile.open(fileobj=BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
        subprocess.run([sys.executable, "setup.py", "build_ext", "-i"], cwd=folder, capture_output=True, check=True)
        for tree in (Path(folder), Path()):  # so that neither pays for compiling its Python
            subprocess.run([sys.executable, "-m", "compileall", "-q", tree / "solver", tree / "cli"], check=True)
        yield [sys.executable, "-c", MAIN, str(Path(folder, "solver")), str(Path(folder, "cli"))]


def compared(rules: str, ours: Run, theirs: Run) -> list[object]:
    new, old = ours.rows(), theirs.rows()
    for row, other in zip(new, old, strict=True):
        if row["verdict"] != other["verdict"] and "unknown" not in (row["verdict"], other["verdict"]):
            sys.exit(f"the verdicts differ on seed {row['seed']} with {rules}")
    typical = [median(row["seconds"] for row in rows) for rows in (new, old)]
    lengths = [mean([row["length"] for row in rows if row["length"]] or [0]) for rows in (new, old)]
    return [
        f"{1000 * ours.seconds / len(new):.3f}",
        f"{theirs.seconds / ours.seconds:.1f}×",
        f"{1000 * typical[0]:.3f}",
        f"{typical[1] / typical[0]:.1f}×",
        f"{lengths[0]:.1f} / {lengths[1]:.1f}" if lengths[0] else "",
        " / ".join(str(sum(row["verdict"] == "unknown" for row in rows)) for rows in (new, old)),
        f"{ours.megabytes:.0f} / {theirs.megabytes:.0f}",
    ]


@click.command(help=__doc__)
@click.argument("commit")
@click.option("--deals", default=10_000, show_default=True, help="A fifth of them for Moojub's free play.")
@click.option("--first", default=30_000_000, show_default=True, help="The first `pysolfc` seed.")
@click.option("--rules", "rule_sets", multiple=True, default=RULE_SETS, help="Options of one set of rules.")
def main(commit: str, deals: int, first: int, rule_sets: tuple[str, ...]) -> None:
    with built(commit) as command:
        print_header("options", "mean ms", "as fast", "median ms", "as fast", "moves, ours / its", "unknown", "peak MB")
        for rules in rule_sets:
            count = deals // 5 if "free" in rules else deals
            batch = f"batch {first}..{first + count - 1} --jobs 1 --json {rules}"
            theirs = run([*command, *batch.replace(OURS_ALONE, "").split()])
            print_row(f"`{rules}`", *compared(rules, product(batch), theirs))


if __name__ == "__main__":
    main()

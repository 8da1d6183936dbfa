"""Shortest wins, best scores, move tables and the causes of losses, a deal to a core: python -m benchmarks.analysis"""

import json
from collections import Counter
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from time import perf_counter

import click

from solitaire_solver import analyze, numbered_deal

from .running import print_header, print_row, product, quantile, seeds

FIRST = 50_000_000


def proofs(folder: str, options: str, deals: int, verdict: str, measure: str, seconds: int = 10) -> None:
    """Prints one row of proofs. Run again with more time, it solves only the deals that met a limit."""
    file = Path(folder, options.replace(" ", "") + ".jsonl")
    product(f"batch {seeds(FIRST, deals)} {options} --time-limit {seconds} -o {file} --retry-unknown")
    rows = [json.loads(line) for line in file.read_text("utf-8").splitlines()]
    rows = [row for row in rows if row["verdict"] in (verdict, "unknown")]
    proved, time = mean(bool(row["optimal"]) for row in rows), median(row["seconds"] for row in rows)
    quality = mean(row[measure] or 0 for row in rows)
    print_row(f"`{options}`", seconds, len(rows), f"{proved:.1%}", f"{time:.4f}", f"{quality:.1f}")


def tables(deals: int) -> None:
    times, kinds = [], Counter[str]()
    for seed in range(FIRST, FIRST + deals):
        started = perf_counter()
        cause = analyze(numbered_deal(seed, shuffle="solvitaire")).cause
        times.append(perf_counter() - started)
        kinds.update([cause.kind] if cause else [])
    print(f"analyze on {deals:,} deals: median {1000 * median(times):.1f} ms, p99 {quantile(times, 0.99):.2f} s")
    print(f"{kinds.total()} losses:", ", ".join(f"{kind} {n / kinds.total():.1%}" for kind, n in kinds.most_common()))


@click.command(help=__doc__)
@click.option("--shortest", default=112, show_default=True, help="Deals for --shortest.")
@click.option("--deals", default=2000, show_default=True, help="Deals for the rest.")
def main(shortest: int, deals: int) -> None:
    print_header("options", "limit, s", "wins or losses", "proved", "median s", "mean length or score")
    with TemporaryDirectory() as folder:
        for draw, seconds in ((1, 10), (1, 100), (3, 10)):
            proofs(folder, f"--shortest --draw {draw}", shortest, "winnable", "length", seconds)
        for rules in ("--draw 3", "--draw 3 --passes 3", "--draw 1 --passes 1"):
            proofs(folder, f"--max-score {rules}", deals, "unwinnable", "score")
    tables(deals)


if __name__ == "__main__":
    main()

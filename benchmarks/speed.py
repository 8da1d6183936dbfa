"""Speed under each set of rules, as whole `batch --jobs 1` processes: python -m benchmarks.speed

Another solver is given as a command, with `{draw}` for the draw. It is run under the default rules on the same deals:
it reads a line for each (a name, then 52 cards in row order), and prints the name and its verdict.
"""

import shlex
import sys
from statistics import mean, median
from tempfile import TemporaryFile
from typing import Any

import click

from solitaire_solver import format_deal, numbered_deal

from .running import PRODUCT, print_header, print_row, product, quantile, run, seeds

RULE_SETS = [
    *("--draw 3", "--draw 1", "--draw 3 --no-worry-back", "--draw 1 --no-worry-back"),
    *("--draw 3 --passes 3", "--draw 1 --passes 1", "--draw 1 --passes 3"),
    "--draw 3 --spaces any",
    "--draw 1 --spaces any",
]


def other_seconds(command: str, rows: list[dict[str, Any]]) -> float:
    with TemporaryFile("w+") as deals:
        for row in rows:
            deals.write(f"{row['seed']} {format_deal(numbered_deal(int(row['seed']), shuffle='solvitaire'), 'cards')}")
        deals.seek(0)
        other = run(shlex.split(command.format(draw=rows[0]["rules"]["draw"])), deals)
    for row, line in zip(rows, other.output.splitlines(), strict=True):
        if {row["verdict"], line.split()[1]} == {"winnable", "unwinnable"}:
            sys.exit(f"the solvers disagree on seed {row['seed']}")
    return other.seconds


def start_up() -> None:
    pairs = [
        (run([*PRODUCT, "data/klondike-easy.txt"]), run([sys.executable, "-c", "import click"])) for _ in range(31)
    ]
    ratio = median(solved.seconds / bare.seconds for solved, bare in pairs)
    print(f"\nAn easy deal: {ratio:.2f} times as long as importing click, in {pairs[0][0].megabytes:.0f} MB")


@click.command(help=__doc__)
@click.option("--deals", default=10_000, show_default=True)
@click.option("--first", default=20_000_000, show_default=True, help="The first seed.")
@click.option("--rules", "rule_sets", multiple=True, default=RULE_SETS, help="Options of one set of rules.")
@click.option("--backend", default="dfs", show_default=True)
@click.option("--other", help="Another solver's command.")
def main(deals: int, first: int, rule_sets: tuple[str, ...], backend: str, other: str | None) -> None:
    start_up()
    print_header(
        "rules", "mean ms", "median ms", "p99 ms", "worst s", "M nodes/s", "peak MB", "unknown", "moves", "other's time"
    )
    for rules in rule_sets:
        batch = product(f"batch {seeds(first, deals)} {rules} --jobs 1 --backend {backend} --json")
        rows = batch.rows()
        times = [row["seconds"] for row in rows]
        is_default = rows[0]["rules"]["passes"] is None and rows[0]["rules"]["worry_back"] and "--spaces" not in rules
        print_row(
            f"`{rules}`",
            *(f"{1000 * time:.2f}" for time in (batch.seconds / deals, median(times), quantile(times, 0.99))),
            f"{max(times):.2f}",
            f"{sum(row['nodes'] for row in rows) / sum(times) / 1e6:.1f}",
            f"{batch.megabytes:.0f}",
            sum(row["verdict"] == "unknown" for row in rows),
            f"{mean(row['length'] for row in rows if row['length']):.0f}",
            f"{other_seconds(other, rows) / batch.seconds:.1f}×" if other and is_default else "",
        )


if __name__ == "__main__":
    main()

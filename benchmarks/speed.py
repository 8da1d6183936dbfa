"""Speed under each set of rules, as whole `batch --jobs 1` processes: python -m benchmarks.speed

Another solver is given as a command, with `{draw}` for the draw. It is run under the default rules on the same deals:
it reads a line for each (a name, then 52 cards in row order), and prints the name and its verdict.
"""

import shlex
import sys
from statistics import mean, median
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any

import click

from solitaire_solver import format_deal, numbered_deal

from .running import PRODUCT, Run, print_header, print_row, product, quantile, run, seeds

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


def batch_to_a_file(deals: int, jobs: int, options: str = "") -> Run:
    with TemporaryDirectory() as folder:
        return product(f"batch {seeds(30_000_000, deals)} --draw 1 --jobs {jobs} {options} -o {folder}/rows.jsonl")


def long_batches() -> None:
    print_header("options", "deals", "two jobs against one: median, least, most")
    for options, deals in (("", 40_000), ("--verdict-only", 150_000)):
        pairs = [[batch_to_a_file(deals, jobs, options).seconds for jobs in (1, 2)] for _ in range(3)]
        gains = [one / two for one, two in pairs]
        print_row(f"`--draw 1 {options}`", f"{deals:,}", f"{median(gains):.2f}, {min(gains):.2f}, {max(gains):.2f}")
    print_header("deals", "seconds, two jobs", "peak MB of a process")
    for deals in (100_000, 1_000_000):
        done = batch_to_a_file(deals, 2)
        print_row(f"{deals:,}", f"{done.seconds:.0f}", f"{done.megabytes:.0f}")


@click.command(help=__doc__)
@click.option("--deals", default=10_000, show_default=True)
@click.option("--first", default=20_000_000, show_default=True, help="The first seed.")
@click.option("--rules", "rule_sets", multiple=True, default=RULE_SETS, help="Options of one set of rules.")
@click.option("--backend", default="dfs", show_default=True)
@click.option("--other", help="Another solver's command.")
@click.option("--long", is_flag=True, help="Measure long draw-1 batches instead, and the gain from a second job.")
def main(deals: int, first: int, rule_sets: tuple[str, ...], backend: str, other: str | None, long: bool) -> None:
    if long:
        long_batches()
        return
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

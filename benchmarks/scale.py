"""Time and memory of long draw-1 batches, and the gain from a second job: python -m benchmarks.scale"""

from statistics import median
from tempfile import TemporaryDirectory

import click

from .running import Run, print_header, print_row, product, seeds


def batch(deals: int, jobs: int, options: str = "") -> Run:
    with TemporaryDirectory() as folder:
        return product(f"batch {seeds(30_000_000, deals)} --draw 1 --jobs {jobs} {options} -o {folder}/rows.jsonl")


@click.command(help=__doc__)
@click.option("--deals", "sizes", multiple=True, default=[100_000, 1_000_000], show_default=True)
def main(sizes: tuple[int, ...]) -> None:
    print_header("options", "deals", "two jobs against one: median, least, most")
    for options, deals in (("", 40_000), ("--verdict-only", 150_000)):
        gains = [batch(deals, 1, options).seconds / batch(deals, 2, options).seconds for _ in range(3)]
        print_row(f"`--draw 1 {options}`", f"{deals:,}", f"{median(gains):.2f}, {min(gains):.2f}, {max(gains):.2f}")
    print_header("deals", "seconds, two jobs", "peak MB of a process")
    for deals in sizes:
        done = batch(deals, 2)
        print_row(f"{deals:,}", f"{done.seconds:.0f}", f"{done.megabytes:.0f}")


if __name__ == "__main__":
    main()

"""`solve_many` and `play_many` beside `batch` and `strategy`: whole processes on every core, taken in turns."""

import sys
from statistics import median

import click

from .running import print_header, print_row, product, run

SCRIPT = """
from benchmarks.outside_tips import choose
from solitaire_solver import Rules, {function}
seeds = {seeds}
assert sum(1 for _ in {call}) == len(seeds)
"""
# The options of a command, the call that does its work, and the share of the seeds that both take.
PAIRS = [
    ("batch", "solve_many(seeds)", 1),
    ("batch --verdict-only", "solve_many(seeds, moves=False)", 1),
    ("batch --draw 1", "solve_many(seeds, rules=Rules(1))", 1),
    ("batch --draw 1 --verdict-only", "solve_many(seeds, rules=Rules(1), moves=False)", 1),
    ("batch --moves --json", "(result.as_row() for result in solve_many(seeds))", 1),
    ("strategy --player tips", "play_many(seeds, 'tips')", 0.2),
    ("strategy --player benchmarks.outside_tips:choose", "play_many(seeds, choose)", 0.02),
]


@click.command(help=__doc__)
@click.option("--deals", default=20_000, show_default=True)
@click.option("--first", default=30_000_000, show_default=True)
@click.option("--rounds", default=5, show_default=True)
def main(deals: int, first: int, rounds: int) -> None:
    print_header("command", "call", "deals", "command, s", "call, s", "ratio")
    for options, call, share in PAIRS:
        seeds = range(first, first + round(deals * share))
        command = f"{options} {seeds[0]}..{seeds[-1]}"
        script = SCRIPT.format(function="play_many" if "play_" in call else "solve_many", seeds=seeds, call=call)
        times = [(product(command).seconds, run([sys.executable, "-c", script]).seconds) for _ in range(rounds)]
        theirs, ours = map(median, zip(*times, strict=True))
        print_row(
            f"`{options}`", f"`{call}`", f"{len(seeds):,}", f"{theirs:.2f}", f"{ours:.2f}", f"{ours / theirs:.2f}"
        )


if __name__ == "__main__":
    main()

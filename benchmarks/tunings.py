"""Verdicts under random tunings, against one long dive and CP-SAT: python -m benchmarks.tunings"""

from collections import Counter
from itertools import count

import click

from solitaire_solver import Deal, Verdict, solve
from solitaire_solver.support.workers.in_order import in_order
from tests.support.under_way import check_tunings, random_trial

NODES = [3000, *[200] * 36]  # in turn, for the long dive; a harder position is passed over
TUNINGS_A_POSITION = 10
CPSAT_EVERY = 2000  # positions


def check_position(seed: int) -> Counter[str]:
    nodes = NODES[seed % len(NODES)]
    position, rules, random = random_trial(seed, nodes)
    counts = check_tunings(position, rules, random, TUNINGS_A_POSITION, nodes)
    if counts and seed % CPSAT_EVERY == 0:
        verdict = solve(Deal(position, rules), backend="cpsat").verdict
        assert verdict is (Verdict.WINNABLE if counts["won"] else Verdict.UNWINNABLE), seed
        counts["positions by CP-SAT too"] += 1
    return counts + Counter(positions=bool(counts))


@click.command(help=__doc__)
@click.option("--runs", default=10_000_000, show_default=True, help="Tuned searches that come to a verdict.")
@click.option("--first", default=1_000_000, show_default=True, help="The first seed; the tests use lower ones.")
@click.option("--jobs", default=1, show_default=True)
def main(runs: int, first: int, jobs: int) -> None:
    counts: Counter[str] = Counter()
    for found in in_order(check_position, count(first), jobs):
        counts += found
        if counts["won"] + counts["lost"] >= runs:
            break
    click.echo("No disagreement in " + ", ".join(f"{number:,} {name}" for name, number in counts.items()))


if __name__ == "__main__":
    main()

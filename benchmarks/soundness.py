"""Every search against exhaustive search on small decks: python -m benchmarks.soundness"""

from collections import Counter
from functools import partial
from itertools import count

import click

from solitaire_solver.games.klondike.engine import compiled as engine
from solitaire_solver.support.workers.in_order import in_order
from tests.support.checks import check_best_score, check_restarts_and_rungs, check_shortest, check_traps, check_verdict
from tests.support.exhaustive import cases_from, judged_games

CASES_A_GAME = 400
SLOWER_CHECKS_EVERY = 25  # cases


def check_game(spaces: str, seed: int) -> Counter[str]:
    counts = Counter(games=1)
    switches = list(engine.PRUNING.values())
    for number, case in enumerate(cases_from(next(judged_games(seed, spaces)), CASES_A_GAME), seed):
        check_verdict(engine, case, engine.ALL_PRUNING)
        check_verdict(engine, case, engine.ALL_PRUNING ^ switches[number % len(switches)])
        check_restarts_and_rungs(engine, case)
        check_traps(engine, case)
        if number % SLOWER_CHECKS_EVERY == 0:
            check_shortest(engine, case)
            check_best_score(case)
            counts["lengths and scores"] += 1
        counts.update(["cases", "winnable" if case.winnable else "unwinnable"])
    return counts


@click.command(help=__doc__)
@click.option("--cases", default=1_000_000, show_default=True)
@click.option("--first", default=1000, show_default=True, help="The first seed; the tests use lower ones.")
@click.option("--spaces", type=click.Choice(["kings", "any"]), default="kings", show_default=True)
@click.option("--jobs", default=1, show_default=True)
def main(cases: int, first: int, spaces: str, jobs: int) -> None:
    counts: Counter[str] = Counter()
    for found in in_order(partial(check_game, spaces), count(first), jobs):
        counts += found
        if counts["cases"] >= cases:
            break
    click.echo("No disagreement in " + ", ".join(f"{number:,} {name}" for name, number in counts.items()))


if __name__ == "__main__":
    main()

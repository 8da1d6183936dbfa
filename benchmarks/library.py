"""What a game that is built on the library waits for: python -m benchmarks.library"""

from collections.abc import Callable
from functools import partial
from random import Random
from statistics import mean
from threading import Event, Timer
from time import perf_counter

import click

from solitaire_solver import Deal, Game, Limits, MoojubRules, Rules, analyze, hint, numbered_deal, solve
from solitaire_solver.analysis.klondike.hints import as_seen

from .running import print_header, print_row

FIRST = 70_000_000
HARD = numbered_deal(2196859, shuffle="solvitaire")  # eight million nodes for the search alone
LONG = numbered_deal(50_000_012, shuffle="solvitaire", rules=Rules(draw=1))


def timed(action: Callable[[], object], times: list[float]) -> None:
    started = perf_counter()
    action()
    times.append(perf_counter() - started)


def moves(rules: Rules | MoojubRules) -> None:
    listing, playing, undoing = times = list[float](), list[float](), list[float]()
    for seed in range(FIRST, FIRST + 200):
        game, random = Game(numbered_deal(seed, rules=rules)), Random(seed)
        while len(game.moves) < 200 and (legal := game.legal_moves()):
            timed(game.legal_moves, listing)
            timed(partial(game.play, random.choice(legal)), playing)
        while game.moves:
            timed(game.undo, undoing)
    print_row(rules, *(f"{1e6 * mean(one):.1f}" for one in times))


def delay(work: Callable[..., object], after: float) -> float | None:
    """The seconds from cancelling until the work returns, or None if it ended first."""
    cancel = Event()
    timer, started = Timer(after, cancel.set), perf_counter()
    timer.start()
    work(limits=Limits(cancel=cancel))
    timer.cancel()
    return perf_counter() - started - after if cancel.is_set() else None


def cancelled(name: str, work: Callable[..., object], longest: float, tries: int) -> None:
    delays = [one for n in range(tries) if (one := delay(work, longest * (n + 0.5) / tries)) is not None]
    print_row(name, f"{longest:g}", len(delays), f"{1000 * mean(delays):.0f}", f"{1000 * max(delays):.0f}")


def slowest(rules: Rules | MoojubRules, seeds: int) -> Deal:
    deals = (numbered_deal(seed, rules=rules) for seed in range(FIRST, FIRST + seeds))
    return max(deals, key=lambda deal: solve(deal, limits=Limits(0.5)).seconds)


@click.command(help=__doc__)
@click.option("--tries", default=10, show_default=True, help="Moments at which each kind of work is cancelled.")
def main(tries: int) -> None:
    print_header("rules", "`legal_moves`, µs", "`play`, µs", "`undo`, µs")
    for rules in (Rules(), MoojubRules("free"), MoojubRules("free", 2)):
        moves(rules)
    print()
    print_header("work", "cancelled within, s", "tries", "mean delay, ms", "worst, ms")
    cancelled("CP-SAT, as OR-Tools loads", partial(solve, HARD, backend="cpsat"), 0.04, 1)
    cancelled("CP-SAT", partial(solve, HARD, backend="cpsat"), 1, tries)
    cancelled("the search", partial(solve, HARD, backend="dfs"), 4, tries)
    cancelled("`analyze`", partial(analyze, HARD), 2, tries)
    cancelled("`hint`", partial(hint, as_seen(numbered_deal(FIRST), ["draw"] * 8)), 0.1, tries)
    cancelled("the shortest win", partial(solve, LONG, goal="shortest"), 12, tries)
    cancelled("Moojub", partial(solve, slowest(MoojubRules("free", 2), 100)), 0.1, tries)


if __name__ == "__main__":
    main()

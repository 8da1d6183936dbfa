"""Losses confirmed by other methods, and wins put to the formula: python -m benchmarks.losses"""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from itertools import count, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import TypeVar

import click

from solitaire_solver import Deal, Limits, Rules, Verdict, format_deal, numbered_deal, solve
from solitaire_solver.games.klondike.cpsat.backend import steps_to_win, with_worry_back
from solitaire_solver.games.klondike.cpsat.runner import Runner
from solitaire_solver.games.klondike.cpsat.snapshots import Snapshots
from solitaire_solver.games.klondike.referee import Referee
from solitaire_solver.support.limits import Budget
from solitaire_solver.support.workers.in_order import in_order
from tests.support.formulas import rough_win, satisfies
from tests.support.helpers import piles_and_rules
from tests.support.under_way import random_position, random_rules

from .running import PRODUCT, quantile, run

Value = TypeVar("Value")

KINDS = "fresh", "played", "knotted"
FEWEST_NODES = 10  # a quicker loss says little about the search


def random_deal(spaces: str, seed: int) -> Deal:
    """By turns a fresh deal, one after some random moves, or a game under way that is built to have cycles."""
    random = Random(seed)
    rules: Rules = random_rules(random, spaces)
    game = Referee(random_position(random) if seed % 3 == 2 else piles_and_rules(numbered_deal(seed))[0], rules)
    for _ in range(random.randrange(10, 80) if seed % 3 == 1 else 0):
        if moves := game.legal_moves():
            game.play(random.choice(moves))
    return Deal(game.position(), rules)


def is_lost(deal: Deal) -> bool:
    result = solve(deal, backend="dfs", limits=Limits(seconds=5))
    return result.verdict is Verdict.UNWINNABLE and result.nodes >= FEWEST_NODES


def confirm_by_cpsat(spaces: str, seed: int) -> list[str] | None:
    if not is_lost(deal := random_deal(spaces, seed)):
        return None
    (position, rules), runner = piles_and_rules(deal), Runner(Budget(Limits(seconds=600)))
    if rules.worry_back:
        assert with_worry_back(position, rules, Snapshots(position, rules), runner) is None, seed
    else:
        assert steps_to_win(position, rules, runner) is None, seed
    return [KINDS[seed % 3], f"draw {rules.draw}", f"passes {rules.passes or 'unlimited'}"]


def confirm_by_formula(spaces: str, seed: int) -> tuple[float, float] | None:
    """For a lost deal, the seconds to write and verify its formula, and the seconds that cadical takes."""
    if not is_lost(deal := random_deal(spaces, seed)):
        return None
    with TemporaryDirectory() as folder:
        file, formula = Path(folder, "deal.txt"), str(Path(folder, "loss.cnf"))
        file.write_text(format_deal(deal), "utf-8")
        ours = run([*PRODUCT, str(file), "-o", formula], status=1).seconds + run([*PRODUCT, "verify", formula]).seconds
        return ours, run(["cadical", "--strict", "-q", formula], status=20).seconds


def put_a_win(spaces: str, seed: int) -> list[str] | None:
    (position, rules), random = piles_and_rules(random_deal(spaces, seed)), Random(seed)
    if not (win := rough_win(position, rules, random)):
        return None
    assert satisfies(position, rules, win, random), seed
    traits = {"take a card back": " f t" in " ".join(win), "limited": rules.passes}
    return [KINDS[seed % 3], *(trait for trait, holds in traits.items() if holds)]


def first_of(function: Callable[[int], Value | None], how_many: int, first: int, jobs: int) -> Iterator[Value]:
    with closing(in_order(function, count(first), jobs)) as found:
        yield from islice(filter(None, found), how_many)


def tally(kinds: Iterator[list[str]]) -> str:
    return ", ".join(f"{n:,} {name}" for name, n in sorted(Counter(name for names in kinds for name in names).items()))


@click.command(help=__doc__)
@click.option("--losses", default=5000, show_default=True, help="For CP-SAT to confirm.")
@click.option("--formulas", default=200, show_default=True, help="The first of those, for `verify` and cadical.")
@click.option("--wins", default=2000, show_default=True)
@click.option("--first", default=50_000_000, show_default=True, help="The first seed.")
@click.option("--spaces", type=click.Choice(["kings", "any"]), default="kings", show_default=True)
@click.option("--jobs", default=1, show_default=True)
def main(losses: int, formulas: int, wins: int, first: int, spaces: str, jobs: int) -> None:
    if losses:
        confirmed = first_of(partial(confirm_by_cpsat, spaces), losses, first, jobs)
        click.echo(f"{losses:,} losses confirmed by CP-SAT: {tally(confirmed)}")
    if wins:
        put = first_of(partial(put_a_win, spaces), wins, first, jobs)
        click.echo(f"{wins:,} wins satisfy their formulas: {tally(put)}")
    times = zip(*first_of(partial(confirm_by_formula, spaces), formulas, first, jobs), strict=True)
    for name, seconds in zip(("written and verified", "refuted by cadical"), times, strict=False):
        click.echo(f"{formulas} formulas {name}: median {quantile(seconds, 0.5):.2f} s, worst {max(seconds):.2f} s")


if __name__ == "__main__":
    main()

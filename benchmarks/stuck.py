"""Games in which `tips` has got stuck, given to `play` as a person would: python -m benchmarks.stuck"""

from collections import Counter
from itertools import islice
from statistics import mean

import click

from solitaire_solver import Deal, Rules, Verdict, hint, solve
from tests.support.stuck import stuck_games, typed

from .running import as_options, print_header, print_row

FIRST = 65_000_000


@click.command(help=__doc__)
@click.option("--games", default=200, show_default=True)
def main(games: int) -> None:
    print_header("rules", "keys for the table", "for the stock", "positions lost", "proved so by `hint`")
    for rules in (Rules(3), Rules(1)):
        positions = [position for _, position in islice(stuck_games(rules, FIRST), games)]
        table = mean(len("\n".join(typed(position, rules))) + 1 for position in positions)
        stock = mean(len(" ".join(position.stock + position.waste).replace("T", "10")) + 1 for position in positions)
        lost = [position for position in positions if not solve(Deal(position, rules)).verdict.is_win]
        verdicts = Counter(hint(Deal(position.as_seen(), rules)).verdict for position in lost)
        print_row(f"`{as_options(rules)}`", f"{table:.0f}", f"{stock:.0f}", len(lost), verdicts[Verdict.UNWINNABLE])


if __name__ == "__main__":
    main()

"""Reviews of games by `best`, as played and with a bad move planted: python -m benchmarks.review"""

from functools import partial
from itertools import islice
from random import Random
from time import perf_counter
from typing import NamedTuple

import click

from solitaire_solver import Deal, Rules, analyze, numbered_deal, solve
from solitaire_solver.analysis.klondike.hints import as_seen
from solitaire_solver.games.klondike.hidden.view import Dealer, View, mapped
from solitaire_solver.games.klondike.players.best import best_player
from solitaire_solver.support.workers.in_order import in_order
from tests.support.helpers import piles_and_rules

from .running import VEGAS, as_options, print_header, print_row, quantile, rules_option

FIRST = 64_000_000
SAMPLES = 50
CLEARLY_BAD = 0.3  # the share of sampled deals that it makes unwinnable, by the exact solver, beyond the move played


class Reviewed(NamedTuple):
    moves: int
    mistakes: int
    seconds: float  # for 100 moves, or for the whole of a shorter game
    found: bool | None  # the planted move, if the game had room for one


def as_its_player_knows(deal: Deal, dealer: Dealer) -> Deal:
    unseen = dealer.view().unseen()
    return Deal(mapped(deal.solitaire.position, lambda card: "??" if card in unseen else card), deal.rules)


def is_clearly_worse(view: View, other: str, played: str) -> bool:
    """Whether the other move loses clearly more samples. It stops early if the first few show no such loss."""
    lost = 0
    for done, guess in enumerate(islice(view.guesses(), SAMPLES), 1):
        wins = [solve(Deal(guess.later([move]).position, view.rules)).verdict.is_win for move in (played, other)]
        lost += wins[0] - wins[1]
        if lost < CLEARLY_BAD * (done - 5):
            return False
    return lost >= CLEARLY_BAD * SAMPLES


def planted(deal: Deal, moves: list[str], random: Random) -> list[str] | None:
    """The game as far as a point at which there is a clearly bad move, and then that move."""
    for point in random.sample(range(len(moves)), len(moves)):
        view = View(*piles_and_rules(as_seen(deal, moves[:point])))
        for other in view.legal_moves() if len(view.unseen()) > 1 else ():
            if other != moves[point] and is_clearly_worse(view, other, moves[point]):
                return [*moves[:point], other]
    return None


def reviewed(rules: Rules, seed: int) -> Reviewed:
    deal = numbered_deal(seed, shuffle="solvitaire", rules=rules)
    (dealer := Dealer(*piles_and_rules(deal))).play_out(best_player, Random(f"player {seed}"))
    started = perf_counter()
    review = analyze(as_its_player_knows(deal, dealer), dealer.moves, review=True).review or ()
    seconds = (perf_counter() - started) / max(1, len(review) / 100)
    spoilt = planted(deal, dealer.moves, Random(seed))
    found = spoilt and (analyze(deal, spoilt, review=True).review or ())[-1].kind == "mistake"
    return Reviewed(
        len(review), sum(one.kind == "mistake" for one in review), seconds, None if not spoilt else bool(found)
    )


@click.command(help=__doc__)
@click.option("--games", default=100, show_default=True, help="At draw 3; the other rules get a fifth as many.")
@click.option("--first", default=FIRST, show_default=True)
@rules_option([Rules(), Rules(1), Rules(3, 3), Rules(1, 1), *VEGAS])
@click.option("--jobs", default=2, show_default=True)
def main(games: int, first: int, rule_sets: list[Rules], jobs: int) -> None:
    print_header(
        "rules", "games", "moves called mistakes", "planted moves found", "seconds for 100 moves: median, most"
    )
    for rules in rule_sets:
        count = games if rules == Rules() else games // 5
        done = list(in_order(partial(reviewed, rules), range(first, first + count), jobs))
        mistakes, moves = sum(game.mistakes for game in done), sum(game.moves for game in done)
        plants = [game.found for game in done if game.found is not None]
        times = ", ".join(f"{quantile([game.seconds for game in done], share):.1f}" for share in (0.5, 1))
        print_row(f"`{as_options(rules)}`", count, f"{mistakes} of {moves:,}", f"{sum(plants)} of {len(plants)}", times)


if __name__ == "__main__":
    main()

"""Accuracy, the fairness of reviews, and puzzles: python -m benchmarks.coach"""

from dataclasses import replace
from functools import partial
from itertools import islice
from random import Random
from statistics import fmean
from typing import NamedTuple

import click

from solitaire_solver import analyze, numbered_deal, parse_deal
from solitaire_solver.analysis.klondike.hints import view_in
from solitaire_solver.games.klondike.hidden.view import Dealer, View
from solitaire_solver.games.klondike.players.best import quick_player
from solitaire_solver.studies.tournament.players import PLAYERS
from solitaire_solver.support.workers.in_order import in_order
from tests.support.helpers import piles_and_rules

from .running import print_header, print_row, product

FIRST = 66_000_000
RANKED = "random", "tips", "guide", "best"
GAMES_EACH, TRIALS = 10, 2000


class Reviewed(NamedTuple):
    accuracy: float | None
    outcome: str
    cost: float
    named: float  # the part of it that is in moves with a grade


def reviewed(seed: int) -> dict[str, Reviewed]:
    deal, games = numbered_deal(seed), {}
    for name in RANKED:
        (dealer := Dealer(*piles_and_rules(deal))).play_out(PLAYERS[name], Random(seed))
        found = analyze(deal, dealer.moves, review=True)
        assert found.outcome
        costs = (sum(one.cost for one in found.review or () if one.grade or is_any) for is_any in (True, False))
        games[name] = Reviewed(found.accuracy, found.outcome.kind, *costs)
    return games


def accuracy_in(deals: list[dict[str, Reviewed]], name: str) -> float:
    return fmean([it for games in deals if (it := games[name].accuracy) is not None])


def measure_reviews(count: int, jobs: int) -> None:
    deals, random = list(in_order(reviewed, range(FIRST, FIRST + count), jobs)), Random(0)
    print_header("player", "accuracy", "cost in graded moves", "games not won", "called luck", "called mistakes")
    for name in RANKED:
        games = [it[name] for it in deals]
        # Of a weaker player, only the deals that `best` wins count.
        lost = [
            it[name].outcome
            for it in deals
            if it[name].outcome != "won" and (name == "best" or it["best"].outcome == "won")
        ]
        named = f"{sum(it.named for it in games):.2f} of {sum(it.cost for it in games):.2f}"
        print_row(name, f"{accuracy_in(deals, name):.0f}", named, len(lost), lost.count("luck"), lost.count("mistake"))
    tens = [
        [accuracy_in(some, name) for name in RANKED]
        for _ in range(TRIALS)
        for some in [random.sample(deals, GAMES_EACH)]
    ]
    print(f"In order, from {GAMES_EACH} games each: {fmean(it == sorted(it) for it in tens):.0%};", end=" ")
    print(f"without `random`: {fmean(it[1:] == sorted(it[1:]) for it in tens):.0%}")


def wins_after(view: View, move: str, samples: int) -> int:
    wins = 0
    for guess in islice(view.guesses(), samples):
        dealer = Dealer(guess.position, guess.rules)
        dealer.play(move)
        wins += dealer.play_out(quick_player, Random(0))
    return wins


def is_confirmed(samples: int, puzzle: tuple[str, str, str]) -> bool:
    """Whether more of the same sampled deals are won after the answer than after the obvious move."""
    text, best, obvious = puzzle
    view = view_in(parse_deal(text))
    if "??" not in view.position.stock:  # a dealer takes the stock for unseen until it has been gone through
        view = View(replace(view.position, current_pass=2), view.rules)
    return wins_after(view, best, samples) > wins_after(view, obvious, samples)


def measure_puzzles(count: int, samples: int, jobs: int) -> None:
    made = product(f"generate --puzzles {count} --seed {FIRST} --jobs {jobs} --json")
    puzzles = [(row["deal"], row["best"], row["obvious"]) for row in made.rows()]
    confirmed = sum(in_order(partial(is_confirmed, samples), puzzles, jobs))
    print(f"{confirmed} of {count} puzzles are confirmed; each took {made.seconds / count:.2f} s to find")


@click.command(help=__doc__)
@click.option("--deals", default=80, show_default=True, help="For each player.")
@click.option("--puzzles", default=200, show_default=True)
@click.option("--samples", default=100, show_default=True, help="Deals on which a puzzle's moves are played out.")
@click.option("--jobs", default=2, show_default=True)
def main(deals: int, puzzles: int, samples: int, jobs: int) -> None:
    if deals:
        measure_reviews(deals, jobs)
    if puzzles:
        measure_puzzles(puzzles, samples, jobs)


if __name__ == "__main__":
    main()

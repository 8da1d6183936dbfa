"""A player who obeys only the screen, and slips in every way, still wins, and in few taps."""

from collections import Counter
from itertools import count, islice
from random import Random

import pytest

from solitaire_solver import Game, numbered_deal, solve
from tests.support.helpers import few_or_all

from .player import Player

FIRST_SEED = 71_000_000
MOST_TAPS, MOST_DONES = 130, 20


def winnable(first):
    return (found for seed in count(first) if (found := solve(numbered_deal(seed))).verdict.is_win)


def played(app, deal, seed):
    (player := Player(app, deal, Random(seed))).win()
    assert player.real.score == 52, seed
    app.empty_the_storage()
    return player


@few_or_all("games", 2, 25)
@pytest.mark.slow
def test_a_fresh_deal_is_won_in_few_taps_in_spite_of_slips(phone, half, games):
    taps, slips = Counter(), Counter()
    for found in islice(winnable(FIRST_SEED + 1000 * half), games):
        player = played(phone, found.deal, found.deal.seed)
        taps, slips = taps + player.taps, slips + player.slips
    print({purpose: total / games for purpose, total in taps.items()}, dict(slips))
    assert (taps["play"] + taps["done"] <= MOST_TAPS * games, taps["done"] <= MOST_DONES * games) == (True, True), taps
    assert len(slips) >= (2 if games < 10 else 5)


@few_or_all("games", 2, 8)
def test_a_game_under_way_is_won_in_spite_of_a_slip_in_its_first_table(phone, half, games):
    slips = Counter()
    for found in islice(winnable(FIRST_SEED + 2000 + 1000 * half), games):
        game = Game(found.deal)
        for move in found.moves[:30]:
            game.play(move)
        slips += played(phone, game.position, found.deal.seed).slips
    print(dict(slips))
    assert len(slips.keys() & {"count", "foundation", "stock"}) >= (1 if games < 5 else 3)

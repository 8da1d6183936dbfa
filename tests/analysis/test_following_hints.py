"""The first move of a hint, followed from bare positions, never goes round."""

import json
from threading import Event

import pytest

from solitaire_solver import Game, Limits, Rules, format_deal, hint, numbered_deal, parse_deal, solve, verify
from solitaire_solver.analysis.klondike import hints, loop_free
from solitaire_solver.support.errors import LimitError
from tests.support.helpers import DATA, cli, few_or_all

# Its next progress lies beyond thousands of ways to take cards back.
FAR_FROM_PROGRESS = """passes: 3
pass: 3
stock:
waste: 5C 4H
foundations: 4C 3D AH 2S
1: KH QC JH TS 9H 8C 7H 6C 5D
2: TC 9D 8S 7D 6S 5H 4S 3H
3:
4: KD QS
5: KC QH JC
6: KS QD JS TH 9C 8H 7S
7: [2H JD 6H TD] 9S 8D 7C 6D 5S 4D 3S
"""
SEEDS = range(10**6, 10**6 + 200)


def plan_of(position):
    return hint(position).plan


def followed(deal, plan_of=plan_of):
    """The cards that go up, or None if a position comes twice."""
    game, seen = Game(deal), set()
    while plan := plan_of(position := game.position):
        place = position.columns, position.stock, position.waste, deal.rules.passes and position.current_pass
        if place in seen:
            return None
        seen.add(place)
        game.play(plan[0])
    return game.score


def test_the_first_move_of_solve_can_go_round():
    circling = next(deal for deal in map(numbered_deal, SEEDS) if followed(deal, lambda it: solve(it).moves) is None)
    assert followed(circling) == 52


@few_or_all("count", 3, 100)
@pytest.mark.parametrize(
    "rules", [Rules(3), Rules(1), Rules(3, 3), Rules(2, 2, worry_back=False), Rules(3, spaces="any")], ids=str
)
def test_it_wins_every_winnable_deal(rules, count):
    deals = [deal for seed in SEEDS if solve(deal := numbered_deal(seed, rules=rules)).verdict.is_win][:count]
    assert {followed(deal) for deal in deals} == {52}


@few_or_all("count", 2, 30)
@pytest.mark.parametrize("rules", [Rules(scoring="vegas"), Rules(passes=None, scoring="vegas")], ids=str)
def test_in_vegas_it_ends_with_the_most_cards(rules, count):
    deals = [numbered_deal(seed, rules=rules) for seed in (24, 7, *SEEDS)[:count]]
    best = [solve(deal).score for deal in deals]
    assert min(best) < 52 == max(best)
    assert [followed(deal) for deal in deals] == best


@pytest.mark.parametrize("most", [1, 10, loop_free.MANY_POSITIONS])
@pytest.mark.parametrize(
    "text", [FAR_FROM_PROGRESS, (DATA / "klondike-worry-back.txt").read_text()], ids=["far", "new"]
)
def test_it_wins_where_cards_must_come_back(monkeypatch, text, most):
    monkeypatch.setattr(loop_free, "MANY_POSITIONS", most)
    deal = parse_deal(text)
    assert verify(deal, hint(deal).plan).won
    assert followed(deal) == 52


@pytest.mark.parametrize("scoring", ["none", "vegas"])
def test_a_won_game_has_no_plan(scoring):
    text = "foundations: KC KD KH KS\nstock:\n" + "".join(f"{column}:\n" for column in range(1, 8))
    row = json.loads(cli("hint - --json --scoring", scoring, input=text).stdout)
    assert (row["plan"], row["advice"]) == ([], "This game is won.")


def test_the_command_gives_the_same_plan():
    row = json.loads(cli("hint - --json", input=format_deal(deal := numbered_deal(24))).stdout)
    assert tuple(row["plan"]) == hint(deal).plan
    assert (row["options"][0]["move"], row["options"][0]["win_chance"]) == (row["plan"][0], 1)


@pytest.mark.parametrize("scoring", [None, "vegas"])
def test_a_limit_leaves_a_plain_win_and_says_so(monkeypatch, scoring):
    def out_of_time(*_):
        raise LimitError("no time")

    monkeypatch.setattr(hints, "loop_free_line", out_of_time)
    found = hint(deal := numbered_deal(24, rules=Rules(scoring=scoring)))
    assert (found.reason, verify(deal, found.plan).won) == ("no time", True)


def test_a_limit_on_the_best_line_in_vegas_is_named_and_leaves_the_best_move(monkeypatch):
    def out_of_memory(*_):
        raise LimitError("no memory")

    monkeypatch.setattr(hints, "solved", out_of_memory)
    found = hint(numbered_deal(7, rules=Rules(scoring="vegas")))
    assert (found.reason, found.plan) == ("no memory", (max(found.mean_points, key=found.mean_points.get),))


def test_it_can_be_cancelled():
    (cancel := Event()).set()
    deal = parse_deal(FAR_FROM_PROGRESS)
    with pytest.raises(LimitError, match="cancelled"):
        loop_free.loop_free_line(hints.view_in(deal), solve(deal).moves, hints.Budget(Limits(cancel=cancel)))

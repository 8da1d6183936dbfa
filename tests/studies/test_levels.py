import json
from itertools import pairwise
from random import Random
from statistics import mean

import pytest

from solitaire_solver import InputError, MoojubRules, Rules, analyze, numbered_deal, parse_deal, rate, solve, verify
from solitaire_solver.games.klondike.difficulty import grade
from solitaire_solver.games.klondike.hidden.view import Dealer
from solitaire_solver.games.klondike.players.simple import tips_player
from solitaire_solver.games.outcomes import length_of
from solitaire_solver.studies.generating.levels import Candidate, spread
from tests.support.helpers import cli


def test_ratings_tell_hard_deals_apart_and_foretell_another_player():
    deals = sorted((deal for seed in range(200) if solve(deal := numbered_deal(seed)).verdict.is_win), key=rate)
    hard = [rate(deal) for deal in deals if grade(deal.piles, deal.rules) == "hard"]
    assert len(set(hard)) > 0.8 * len(hard) > 40
    assert 0 <= rate(deals[0]) < 25 < 90 < rate(deals[-1]) <= 100
    won = [Dealer(deal.piles, deal.rules).play_out(tips_player, Random(0)) for deal in deals]
    assert mean(won[:50]) > 0.3 > 0.05 > mean(won[-80:])


def test_the_rating_is_the_same_wherever_it_is_given():
    row = json.loads(cli("generate --count 1 --seed 24 --json --jobs 1").stdout)
    analysed = json.loads(cli("analyze --seed 24 --json").stdout)
    assert row["rating"] == analysed["rating"] == rate(numbered_deal(24))
    assert (rate(numbered_deal(7)), analyze(numbered_deal(7)).rating) == (100, None)
    with pytest.raises(InputError, match="Klondike only"):
        rate(numbered_deal(1, rules=MoojubRules()))


def test_a_pack(tmp_path):
    options = "generate --levels 6 --draw 1 --passes 3 --seed 50"
    file = tmp_path / "pack.json"
    assert cli(options, "--jobs 2 --pack", file).exit_code == 0
    assert cli(options, "--jobs 1").stdout == file.read_text("utf-8")
    pack = json.loads(file.read_text("utf-8"))
    assert (pack["format"], pack["rules"]) == (1, {"draw": 1, "passes": 3, "worry_back": True})
    assert [level["level"] for level in pack["levels"]] == [1, 2, 3, 4, 5, 6]
    assert all(10 < harder["rating"] - easier["rating"] < 30 for easier, harder in pairwise(pack["levels"]))
    for level in pack["levels"]:
        deal = parse_deal(" ".join(level["cards"]), rules=Rules(1, 3))
        assert deal.columns == numbered_deal(int(level["seed"]), shuffle=level["shuffle"]).columns
        assert verify(deal, level["moves"]).won
        assert (level["rating"], level["par"]) == (rate(deal), length_of(level["moves"]))
        assert level["par"] <= solve(deal).length
    assert (cli(options, "--pack", file).exit_code, json.loads(file.read_text("utf-8"))) == (2, pack)


def test_no_deal_is_chosen_twice_where_ratings_crowd():
    ratings = [0, 0, 0, 0, 1, 2, 100]
    candidates = [Candidate(rating, (seed, None)) for seed, rating in enumerate(ratings)]
    assert [one.job[0] for one in spread(candidates, 4)] == [0, 4, 5, 6]
    assert spread(candidates, 7) == candidates
    assert spread(candidates, 1) == candidates[:1]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--pack p.json", "needs --levels"),
        ("--levels 3 --count 3", "--count is for a list"),
        ("--levels 3 -o p.json", "--pack"),
        ("--levels 3 --game moojub", "Klondike only"),
        ("--levels 3 --shuffle solvitaire --seed 2147483640 --jobs 1", "500 are needed"),
    ],
)
def test_options_that_do_not_fit(options, cause):
    result = cli("generate", options)
    assert (result.exit_code, cause in result.stderr) == (2, True), result.stderr

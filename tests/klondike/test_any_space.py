"""Any card in an empty column, through every part of the product. The small decks and the mutants cover it too."""

import csv
import json
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from solitaire_solver import (
    Deal,
    Game,
    Guide,
    InputError,
    Limits,
    Rules,
    analyze,
    hint,
    numbered_deal,
    parse_deal,
    rate,
    solve,
)
from solitaire_solver.formats import dimacs
from solitaire_solver.games.klondike.cpsat.backend import with_worry_back
from solitaire_solver.games.klondike.cpsat.formula import Formula
from solitaire_solver.games.klondike.cpsat.runner import Runner
from solitaire_solver.games.klondike.cpsat.snapshots import Snapshots
from solitaire_solver.games.klondike.cpsat.walk import Fence
from solitaire_solver.games.klondike.hidden.view import Dealer
from solitaire_solver.games.klondike.position import Position
from solitaire_solver.studies.tournament.players import PLAYERS
from solitaire_solver.support.limits import Budget
from tests.support.client import Client
from tests.support.exhaustive import random_game
from tests.support.formulas import rough_win, satisfies
from tests.support.helpers import cli, hurry
from tests.support.under_way import check_tunings, random_trial

ANY = Rules(spaces="any")
RULE_SETS = [ANY, Rules(1, spaces="any"), Rules(3, 3, spaces="any"), Rules(1, 1, False, "any")]
# CP-SAT's relaxation wins this by bringing clubs down with no space for the first of them.
FENCED = Position(
    (("8D", "KH", "KS"), ("9H", "QD", "JS"), ("KD",), ("QH", "9D", "JD")),
    (2, 1, 0, 2),
    ("KC", "QS", "JH", "9S", "TS", "8H", "TD", "TH", "8S"),
    foundations=(12, 7, 7, 7),
)


def test_the_referee():
    text = "foundations: KC KD JH TS\n1:\n2: [KS] QH JS\n3: [QS] KH\n4:\n5:\n6:\n7:"
    Game(parse_deal(text, rules=ANY)).play("QH t2 t1")
    with pytest.raises(InputError, match="only a king"):
        Game(parse_deal(text)).play("QH t2 t1")


@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
def test_every_deal_won_with_kings_only_is_won(rules):
    pairs = Counter(
        tuple(solve(numbered_deal(seed, rules=replace(rules, spaces=spaces))).verdict for spaces in ("kings", "any"))
        for seed in range(300)
    )
    assert pairs.keys() == {("winnable", "winnable"), ("unwinnable", "winnable"), ("unwinnable", "unwinnable")}


@pytest.mark.parametrize("draw", [1, 3])
def test_every_deal_won_without_worry_back_is_won(draw):
    """At draw 1 some of these, such as 1574, need a card in hand that could go up to free a column instead."""
    deals = (numbered_deal(seed, rules=Rules(draw, spaces="any")) for seed in range(6000 // draw))
    lost = [deal for deal in deals if not solve(deal).verdict.is_win]
    assert len(lost) > 50
    assert not [deal.seed for deal in lost if solve(replace(deal, rules=replace(deal.rules, worry_back=False))).moves]


def test_a_verdict_never_depends_on_tuning():
    counts = Counter()
    for seed in range(500):
        position, rules, random = random_trial(seed, 3000, "any")
        counts += check_tunings(position, rules, random, 4, 3000)
    assert min(counts["won"], counts["lost"]) > 100


def test_real_wins_satisfy_the_formula():
    wins = []
    for seed in range(24):
        position, rules = random_game(random := Random(seed), "any")
        if win := rough_win(position, rules, random):
            wins.append(rules.worry_back)
            assert satisfies(position, rules, win, random), seed
    assert set(wins) == {True, False}


def test_a_loss_that_needs_a_fence_is_refined_until_it_has_no_solution():
    model = Snapshots(FENCED, rules := Rules(4, 1, spaces="any"))
    assert with_worry_back(FENCED, rules, model, Runner(Budget(Limits()))) is None
    assert Fence in map(type, model.refinements)
    written = dimacs.write(numbered_deal(1), model.refinements, Formula())
    assert dimacs.read(written, {}).refinements == model.refinements


def test_a_loss_as_a_formula(tmp_path):
    seed = next(seed for seed in range(100) if not solve(numbered_deal(seed, rules=ANY)).verdict.is_win)
    assert cli(f"--seed {seed} --spaces any -o", formula := tmp_path / "loss.cnf").exit_code == 1
    assert (cli("verify", formula).exit_code, cli("verify --spaces kings", formula).exit_code) == (0, 1)


def test_it_is_a_remedy_and_frees_cards_that_kings_only_would_block():
    cause = analyze(numbered_deal(68)).cause
    assert (cause.kind, cause.remedies) == ("blocked", ("any card in an empty column",))
    assert analyze(numbered_deal(68, rules=ANY)).verdict == "winnable"
    assert "any card" not in cli("--seed 68").stdout


def test_a_block_needs_a_card_in_every_column():
    position = Position(
        (("KS", "KC", "JH", "JD", "QH"), ("QS", "QD", "KD")), (4, 2), ("KH",), foundations=(12, 10, 10, 11)
    )
    cause = analyze(Deal(position, ANY)).cause
    assert (cause.kind, cause.blockers, "none can be emptied" in cause.reason) == ("blocked", ("QH", "KD"), True)


@pytest.mark.parametrize("rules", RULE_SETS, ids=str)
def test_the_players_and_the_guide(rules, monkeypatch):
    hurry(monkeypatch)
    for seed in range(3):
        deal = numbered_deal(seed, rules=rules)
        for player in PLAYERS.values():
            (dealer := Dealer(deal.piles, deal.rules)).play_out(player, Random(seed))
            assert len(dealer.moves) < 1000
        assert (Client(deal).follow(Guide(rules, undo=True)) == "win") == solve(deal).verdict.is_win
    assert max(hint(deal.as_seen()).options.values()) < 1


def test_it_makes_deals_easier_to_rate():
    assert sum(rate(numbered_deal(seed, rules=ANY)) - rate(numbered_deal(seed)) for seed in range(20)) < -100


@pytest.mark.parametrize(
    ("line", "spaces"), [("any", "any"), ("Any card", "any"), ("kings only", "kings"), ("King", "kings")]
)
def test_in_a_file(line, spaces):
    assert parse_deal(f"spaces: {line}\n" + cli("deal --seed 24").stdout).rules == Rules(spaces=spaces)


def test_it_is_written_only_where_it_is_set(tmp_path):
    assert "spaces" not in cli("--seed 24 --json").stdout + cli("deal --seed 24").stdout
    assert json.loads(cli("--seed 68 --spaces any --json").stdout)["rules"]["spaces"] == "any"
    for name in ("win.txt", "win.json", "win.html"):
        cli("--seed 68 --spaces any -o", win := tmp_path / name)
        assert (cli("verify", win).exit_code, cli("verify --spaces kings", win).exit_code) == (0, 1)
    cli("batch 1..3 --spaces any --jobs 1 -o", rows := tmp_path / "rows.csv")
    assert [row["spaces"] for row in csv.DictReader(rows.read_text("utf-8").splitlines())] == ["any"] * 3
    assert cli("batch 1..4 --jobs 1 -o", rows).exit_code == 2
    [level, _] = json.loads(cli("generate --levels 2 --spaces any --jobs 1 --json").stdout)["levels"]
    assert level["par"] == len(level["moves"]) - level["moves"].count("redeal")


def test_an_older_file_with_no_rows_cannot_lose_the_rule(tmp_path):
    cli("batch 1..1 --jobs 1 -o", rows := tmp_path / "rows.csv")
    rows.write_text(rows.read_text("utf-8").splitlines()[0].partition(",spaces")[0] + "\n")
    deals = cli("deal --seed 1").stdout + "\n" + cli("deal --seed 2 --spaces any").stdout
    for source in ("1..3 --spaces any", "-"):
        result = cli("batch", source, "--jobs 1 -o", rows, input=deals)
        assert (result.exit_code, "no column for spaces" in result.stderr) == (2, True)

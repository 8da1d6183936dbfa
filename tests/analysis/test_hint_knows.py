"""A hint neither peeks nor invents."""

import json
from threading import Event

import pytest

from solitaire_solver import Limits, Rules, format_deal, hint, numbered_deal
from solitaire_solver.games.klondike.players import evaluation as evaluate
from solitaire_solver.games.klondike.players.best import judge_for
from tests.support.helpers import DATA, cli

DEAL = numbered_deal(7)


def hinted(*arguments, input=None):
    return json.loads(cli("hint --json", *arguments, input=input).stdout)


@pytest.mark.parametrize(("arguments", "text"), [("--seed 7", None), ("-", '{"shuffle": "pysolfc", "seed": "7"}')])
def test_of_a_game_number_it_knows_only_what_shows(arguments, text):
    row = hinted(arguments, input=text)
    assert row == hinted("-", input=format_deal(DEAL.as_seen())) | {"shuffle": "pysolfc", "seed": "7"}
    assert (row["verdict"], row["face_down_used"], "face-down" in row["advice"]) == ("unknown", 0, False)
    assert "8♥" not in cli("hint", arguments, input=text).stdout


def test_it_says_which_face_down_cards_it_was_given():
    row = hinted("-", input=format_deal(DEAL))
    assert (row["verdict"], row["face_down_used"]) == ("unwinnable", 21 + 24)
    assert row["advice"].startswith("This uses 45 face-down cards")
    assert hinted("-", input=format_deal(DEAL.as_seen()).replace("2: [??]", "2: [8H]"))["face_down_used"] == 1
    assert hinted(DATA / "klondike-thrown-away.txt")["face_down_used"] == 0


@pytest.mark.parametrize("rules", [Rules(), Rules(scoring="vegas"), Rules(5, 2)])
@pytest.mark.parametrize("is_seen", [False, True])
def test_what_a_limit_left_unknown_is_none(rules, is_seen):
    (cancel := Event()).set()
    deal = numbered_deal(24, rules=rules)
    found = hint(deal.as_seen() if is_seen else deal, limits=Limits(cancel=cancel))
    assert ({*found.options.values(), *(found.mean_points or {}).values()}, found.reason) == (
        {None},
        "the work was cancelled",
    )


@pytest.mark.parametrize("rules", [Rules(), Rules(5, 2, spaces="any")])
def test_a_limit_before_the_first_sample_leaves_no_figure(monkeypatch, rules):
    monkeypatch.setattr(
        evaluate, "judge_for", lambda view, _, *thoroughness: judge_for(view, lambda: True, *thoroughness)
    )
    assert set(hint(numbered_deal(24, rules=rules).as_seen()).options.values()) == {None}


@pytest.mark.parametrize("scoring", ["none", "vegas"])
def test_the_command_shows_no_figure_either(scoring):
    arguments = f"--seed 24 --time-limit 1e-9 --scoring {scoring}"
    assert {(one["win_chance"], one["mean_points"]) for one in hinted(arguments)["options"]} == {(None, None)}
    assert "?  draw" in cli("hint", arguments).stdout


@pytest.mark.parametrize("name", ["game.txt", "game.json"])
def test_a_practice_game_with_no_move_yet_is_not_spoiled(tmp_path, name):
    (deal := tmp_path / "deal.txt").write_text(format_deal(DEAL))
    cli("play", deal, "-o", tmp_path / name, input="")
    assert (hinted(tmp_path / name)["face_down_used"], hinted(deal)["face_down_used"]) == (0, 45)

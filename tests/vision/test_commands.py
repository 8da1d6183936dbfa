"""A picture is taken as a file is, and nothing is proved while it hangs on a doubt."""

import json
import os

import pytest

from solitaire_solver import Guide, InputError, Rules, analyze, hint, parse_deal, read_deal, read_transcript, solve
from tests.support.helpers import cli, hurry, process
from tests.support.screenshots import encoded, game_under_way, screenshot

TABLE = game_under_way(5).view
LOST = "worry-back: no\nstock:\nfoundations: KC KD KH 9S\n1:\n2: KS\n3: [TS JS] QS\n4:\n5:\n6:\n7:\n"


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    hurry(monkeypatch)


@pytest.fixture(scope="module")
def shot(tmp_path_factory):
    screenshot(TABLE).save(path := tmp_path_factory.mktemp("shots") / "shot.png")
    return path


def test_scan_shows_the_table_and_gives_it_as_json(shot):
    assert "column 2      1 face down, J♦ 10♠" in cli("scan", shot).stdout
    row = json.loads(cli("scan - --json", input=shot.read_bytes()).stdout)
    assert (row["columns"], row["hidden"]) == ([*map(list, TABLE.columns)], [*TABLE.hidden])
    assert (row["foundations"], row["waste"][-1], row["unsure"], row["left_to_draw"]) == (["AC"], "8C", [], None)


@pytest.mark.parametrize("name", ["table.txt", "table.json"])
def test_a_saved_table_keeps_its_doubts_until_they_are_settled(shot, tmp_path, name):
    saved = tmp_path / name
    assert cli("scan", shot, "-o", saved).exit_code == 0
    assert read_deal(saved) == read_deal(shot)
    assert read_deal(saved).unsure == ("stock", "draw")
    row = json.loads(cli("hint", saved, "--json --draw 3 --left-to-draw 4").stdout)
    assert row == json.loads(cli("hint", shot, "--json --draw 3 --left-to-draw 4").stdout)
    assert (bool(row["plan"]), row["unsure"]) == (True, [])
    assert read_deal(saved, rules=Rules(scoring="vegas")).unsure == ("stock", "pass")
    assert cli("scan", shot, "--force --draw 1 --left-to-draw 4 -o", saved).exit_code == 0
    assert (read_deal(saved).rules, read_deal(saved).unsure, len(read_deal(saved).stock)) == (Rules(1), (), 4)


def test_no_file_is_lost(shot, tmp_path):
    (other := tmp_path / "notes.txt").write_text("mine")
    before = shot.read_bytes()
    for command in (
        ("scan", shot, "-o", other),
        ("scan", shot, "--force -o", shot),
        ("play", shot, "--force -o", shot),
    ):
        assert cli(*command).exit_code == 2
    assert (other.read_text(), shot.read_bytes()) == ("mine", before)


def test_hint_says_what_it_lacks_only_if_that_matters(shot):
    assert "give --draw and --left-to-draw" in cli("hint", shot).stdout
    assert json.loads(cli("hint", shot, "--draw 1 --json").stdout)["unsure"] == []
    assert json.loads(cli("hint", shot, "--draw 1 --passes 3 --json").stdout)["unsure"] == ["stock", "pass"]


def test_play_asks_only_what_the_picture_lacks(shot, tmp_path):
    said = cli("play", shot, "--undo -o", saved := tmp_path / "game.txt", input="2\n3\n4\n").stdout
    assert [said.count(it) for it in ("1 or 3> ", "left to draw> ", "   1. ")] == [2, 1, 1]
    deal = read_transcript(saved).deal
    assert (deal.columns, len(deal.stock), deal.rules.draw, deal.unsure) == (TABLE.columns, 4, 3, ())
    said = cli("play", shot, "--draw 1", input="").stdout
    assert ("left to draw>" in said, "turn the waste over" in said, "   1. " in said) == (False, True, True)
    fresh = tmp_path / "fresh.png"
    fresh.write_bytes(encoded(screenshot(game_under_way(5, moves=0).view)))
    assert "   1. " in cli("play", fresh, "--draw 3 --passes 3", input="").stdout


def test_play_asks_about_a_saved_doubt(tmp_path):
    (table := tmp_path / "table.txt").write_text(f"unsure: t3\n{LOST}")
    said = cli("play", table, input="0\n0\n").stdout
    assert "Column 3 is unsure: (1) 2 face down, Q♠; or (0) something else> 0" in said
    assert "Lost" in cli("play", table, input="\n").stdout


def test_a_program_must_give_the_cards_left_to_draw(shot):
    refused = cli("play", shot, "--json --draw 3", input="")
    assert (refused.exit_code, "--left-to-draw" in refused.stderr) == (2, True)
    assert json.loads(cli("play", shot, "--json --draw 3 --left-to-draw 4", input="").stdout.splitlines()[0])["do"]


@pytest.mark.parametrize("doubt", ["t3", "f", "w", "draw", "pass\npasses: 2", "9S"])
def test_nothing_is_proved_of_a_table_with_any_doubt(doubt):
    sure, unsure = parse_deal(LOST), parse_deal(f"unsure: {doubt}\n{LOST}")
    assert (solve(sure).verdict, hint(sure).verdict, Guide(sure).advise().status) == (
        "unwinnable",
        "unwinnable",
        "lost",
    )
    assert (hint(unsure).verdict, Guide(unsure).advise().status) == ("unknown", "unknown")
    assert hint(Guide(unsure).position).verdict == "unknown"
    for work in (solve, analyze, lambda deal: analyze(deal, review=True)):
        with pytest.raises(InputError, match="is unsure"):
            work(unsure)
    assert "unsure" in cli("batch -", input=f"unsure: {doubt}\n{LOST}").stderr
    assert cli("deal - --format solvitaire", input=f"unsure: {doubt}\n{LOST}").exit_code == 2


def test_a_win_on_an_unsure_table_is_not_verified():
    won = "foundations: KC KD KH QS\n1: KS\n2:\n3:\n4:\n5:\n6:\n7:\nmoves: KS t1 f"
    assert [cli("verify -", input=doubt + won).exit_code for doubt in ("", "unsure: KS\n")] == [0, 2]


@pytest.mark.parametrize(("line", "fault"), [("unsure: t9", "not a card, a pile"), ("unsure: 7 of cups", "not a card")])
def test_a_doubt_that_names_nothing_is_refused(line, fault):
    with pytest.raises(InputError, match=fault):
        parse_deal(f"{line}\n{LOST}")


def test_the_runtime_leaves_no_trace_of_its_telemetry(shot, tmp_path):
    """It would keep an identifier of the device, and the events that it is to send, in the user's cache."""
    settings = {name: value for name, value in os.environ.items() if name not in ("ORT_DISABLE_TELEMETRY", "CI")}
    folders = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "LOCALAPPDATA"], str(tmp_path))
    assert "Nothing is unsure" in process("scan", shot, env=settings | folders).communicate()[0]
    assert list(tmp_path.iterdir()) == []

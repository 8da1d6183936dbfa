"""What release 0.3.0 wrote opens whole."""

import json
import shutil

import pytest

from solitaire_solver import Rules, numbered_deal, read_deal
from tests.support.helpers import DATA, cli


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(DATA.parent / "tests" / "stored" / "0.3.0", tmp_path / "stored"))
    return tmp_path / "stored"


def row_of(*arguments):
    return json.loads(cli(*arguments, "--json").stdout)


def test_deals_games_and_answers():
    assert read_deal("deal.txt").solitaire == numbered_deal(24, rules=Rules(1)).solitaire
    assert [row_of("verify", name)["length"] for name in ("led.txt", "led.html", "practice.json")] == [1, 1, 2]
    assert [row_of("verify", name)["won"] for name in ("win.txt", "win.json", "loss.txt")] == [True, True, False]
    assert [cli("1 -o", name).exit_code for name in ("win.txt", "win.json", "loss.txt")] == [0, 0, 0]
    assert [cli("play", name, "-o", name, input="").exit_code for name in ("led.txt", "practice.json")] == [0, 0]


def test_a_pack(folder):
    levels = json.loads((folder / "pack.json").read_text("utf-8"))["levels"]
    assert [cli("verify -", input="\n".join([" ".join(it["cards"]), *it["moves"]])).exit_code for it in levels] == [
        0,
        0,
    ]


@pytest.mark.parametrize(
    ("name", "arguments", "kept"),
    [
        *(("batch.jsonl", "5..9", 4), ("batch.csv", "1..9", 6)),
        *(("rated.jsonl", "deals.txt", 3), ("rated.csv", "deals.txt", 3), ("rated.csv", "deals.txt --rate", 3)),
    ],
)
def test_batches_are_summed_up_and_resumed(name, arguments, kept):
    assert row_of("stats", name)["deals"] == kept
    assert f"({kept} done before)" in cli("batch --jobs 1", arguments, "-o", name).stderr


@pytest.mark.parametrize("suffix", [".csv", ".jsonl"])
@pytest.mark.parametrize(("name", "deals"), [("daily", "20270101000000..20270101000009"), ("chosen", "deals.txt")])
def test_lists_of_winnable_deals_are_read_and_not_resumed(folder, name, deals, suffix):
    before = (path := folder / (name + suffix)).read_bytes()
    assert (row_of("stats", path)["wins"], cli("batch --jobs 1", deals, "-o", path).exit_code) == (2, 2)
    assert path.read_bytes() == before


def test_the_games_of_a_player_with_weights_resume_until_those_change(folder):
    command = "strategy --player weighted:choose --jobs 1 -o weighted.csv"
    (folder / "weights").write_text("nothing")
    assert "now plays pysolfc 1 otherwise" in cli(command, "1..3").stderr
    (folder / "weights").write_text(" f")
    before = (folder / "weighted.csv").read_text("utf-8").splitlines()
    assert (row_of(command, "1..4")["games"], row_of("stats weighted.csv")["games"]) == (4, 4)
    assert all(map(str.startswith, (folder / "weighted.csv").read_text("utf-8").splitlines(), before))

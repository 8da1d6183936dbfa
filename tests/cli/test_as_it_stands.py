"""`solve` and `batch` answer for the position after a transcript's moves."""

import json
import shutil

import pytest

from solitaire_solver import format_deal, numbered_deal, parse_deal, read_transcript
from solitaire_solver.games.moves import deal_after
from tests.formats.examples import CLEAN, kpat_save, start
from tests.support.helpers import DATA, cli

THROWN_AWAY = DATA / "klondike-thrown-away.txt"
STORED = DATA.parent / "tests" / "stored" / "0.2.0"


@pytest.mark.parametrize("command", ["solve", "batch --jobs 1"])
def test_the_row_is_of_the_position_reached(command):
    deal, moves = read_transcript(THROWN_AWAY)
    for after, played, verdict in (("", 9, "unwinnable"), ("--after 6", 6, "winnable"), ("--after 0", 0, "winnable")):
        row = json.loads(cli(command, THROWN_AWAY, after, "--json").stdout)
        assert (row["verdict"], start(parse_deal(row["deal"]))) == (verdict, start(deal_after(deal, moves[:played])))


@pytest.mark.parametrize(
    ("text", "status", "words"),
    [
        (THROWN_AWAY.read_text("utf-8"), 1, "The deal could have been won; `analyze`"),
        (format_deal(numbered_deal(7)) + "draw", 1, "The deal could not have been won either; `analyze`"),
        ((STORED / "win.txt").read_text("utf-8"), 0, "won already; `--after 0`"),
        (CLEAN + "KS t1 f", 2, "move 1, 'KS t1 f', is illegal"),
        (CLEAN + "I played AC t3 f, then 8C t4 t2", 2, "line 9: these moves are in a sentence"),
        (json.dumps({"format": 1, "deal": CLEAN, "history": ["AC t3 f"]}), 2, 'name it "moves"'),
        ((STORED / "led.txt").read_text("utf-8"), 2, "`play` and `hint`"),
    ],
    ids=["thrown away", "lost", "won", "illegal", "sentence", "field", "unseen"],
)
def test_what_is_said_of_the_moves(text, status, words):
    result = cli("-", input=text)
    assert (result.exit_code, words in result.output) == (status, True), result.output


def test_a_kpat_game_loses_its_number_with_its_first_move():
    save = kpat_save(numbered_deal(4, shuffle="kpat"), [["draw"]])
    row = json.loads(cli("- --json", input=save).stdout)
    assert (row["seed"], row["title"], "waste: " in row["deal"]) == (None, "kpat 4", True)


def test_the_win_that_is_saved_is_from_there(tmp_path):
    assert json.loads(cli(THROWN_AWAY, "--json").stdout)["start_verdict"] == "winnable"
    cli(STORED / "practice.json", "-o", tmp_path / "rest.txt")
    assert cli("verify", tmp_path / "rest.txt").exit_code == 0


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("from-transcript.jsonl", [STORED / "win.txt", "--after 0"]),
        ("kpat.jsonl", ["1..3 --shuffle kpat --draw 3 --worry-back"]),
        ("any-space.csv", ["1..3 --spaces any"]),
    ],
)
def test_results_of_release_0_2_0_resume(tmp_path, name, arguments):
    path = shutil.copy(STORED / name, tmp_path / name)
    assert "done before" in cli("batch --jobs 1", *arguments, "-o", path).stderr
    assert path.read_bytes() == (STORED / name).read_bytes()


@pytest.mark.parametrize(
    ("name", "moves"), [("win.json", None), ("led.txt", 1), ("led.html", 1), ("practice.json", 3), ("deal.txt", 0)]
)
def test_games_of_release_0_2_0_open_whole(name, moves):
    row = json.loads(cli("verify --json", STORED / name).stdout)
    assert (row["illegal_move"], row["won"] if moves is None else row["length"] == moves) == (None, True)


def test_lists_of_release_0_2_0_open_whole():
    assert cli("batch --after 0 --jobs 1", STORED / "generated.jsonl").stderr.count("2 winnable") == 1
    for level in json.loads((STORED / "pack.json").read_text("utf-8"))["levels"]:
        assert cli("verify -", input="\n".join([" ".join(level["cards"]), *level["moves"]])).exit_code == 0

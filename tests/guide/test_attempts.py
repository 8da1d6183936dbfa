"""A game that is begun again is kept."""

import json
import shutil

import pytest

from solitaire_solver import numbered_deal, read_transcript, solve
from tests.guide.test_stuck import DEAD
from tests.support.helpers import DATA, cli

LOST = read_transcript(DATA / "klondike-lost-game.txt")
WIN = solve(numbered_deal(24)).moves


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def names(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.mark.parametrize("game", ["game.txt", "game.json"])
def test_restart_keeps_the_game_that_was_lost(game):
    played, kept = (
        cli("play", DATA / "klondike-lost-game.txt", "-o", game, input="restart\n"),
        game.replace(".", "-attempt-1."),
    )
    assert (f"kept in {kept}" in played.stdout, read_transcript(kept), read_transcript(game).moves) == (True, LOST, ())
    assert json.loads(cli("analyze --json --time-limit 0.1", kept).stdout)["review"]
    assert kept in cli("analyze", game).stderr


def test_each_attempt_has_a_file_and_none_replaces_another(folder):
    (folder / "game-attempt-1.txt").write_text("my notes")
    cli("play --seed 24 -o game.txt", input="restart\nd\nrestart\nd\nrestart\nac up\nrestart\n")
    assert names(folder) == [*(f"game-attempt-{number}.txt" for number in (1, 2, 3)), "game.txt"]
    assert [read_transcript(name).moves for name in names(folder)[1:]] == [("draw",), ("AC t3 f",), ()]
    assert (folder / "game-attempt-1.txt").read_text() == "my notes"


def test_a_table_that_was_given_under_way_is_kept(folder):
    (folder / "table.txt").write_text(DEAD)
    cli("play table.txt -o game.txt", input="restart\n5c 9h ac 8c 7d 6s kh\n")
    assert read_transcript("game-attempt-1.txt").deal.solitaire == read_transcript("table.txt").deal.solitaire
    assert read_transcript("game.txt").deal.hidden == tuple(range(7))


@pytest.mark.parametrize(("undone", "files"), [(2, 1), (30, 2)])
def test_a_long_way_back_is_kept_too(folder, undone, files):
    cli("play --seed 24 -o game.txt", input=f"{', '.join(WIN[:40])}\nundo {undone}\n")
    assert (len(names(folder)), read_transcript(names(folder)[0]).moves) == (files, WIN[: 38 if files == 1 else 40])


def test_advice_to_go_back_keeps_the_game_that_was_opened(folder):
    shutil.copy(DATA / "klondike-thrown-away.txt", "first.txt")
    cli("play first.txt -o game.txt", input="")
    last = json.loads(cli("play game.txt --undo --json -o game.txt").stdout)
    assert (last["status"], read_transcript(last["attempt"])) == ("win", read_transcript("first.txt"))


@pytest.mark.parametrize("typed", ["undo\n" * 40, "undo\n" + "undo 8\n" * 4, "undo 2\nrestart\n"])
@pytest.mark.parametrize("is_opened_again", [False, True])
def test_a_game_that_is_taken_back_bit_by_bit_is_kept_once(folder, typed, is_opened_again):
    cli("play --seed 24 -o game.txt", input=f"{', '.join(WIN[:40])}\n{'' if is_opened_again else typed}")
    cli("play game.txt -o game.txt", input=typed if is_opened_again else "")
    assert (names(folder), read_transcript(names(folder)[0]).moves) == (["game-attempt-1.txt", "game.txt"], WIN[:40])


def test_a_game_that_the_app_has_saved_goes_on_in_its_file(folder):
    cli("play --seed 24 -o game.txt", input="d\n")
    with (folder / "game.txt").open("a") as file:
        file.write('# For the web app: {"kind": "play"}\n')
    assert cli("play game.txt -o game.txt", input="d\n").exit_code == 0
    assert read_transcript("game.txt").moves == ("draw", "draw")

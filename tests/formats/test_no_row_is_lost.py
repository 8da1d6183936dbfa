"""Whose rows a file holds, and those that wait beside it."""

import json
import shutil

import pytest

from solitaire_solver import format_deal, numbered_deal
from tests.support.helpers import cli
from tests.workers.test_faults import timeless


@pytest.fixture(params=["rows.jsonl", "rows.csv"])
def path(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "deals.txt").write_text("\n".join(format_deal(numbered_deal(seed)) for seed in (6, 7, 8)))
    return tmp_path / request.param


def run(*arguments):
    return cli(*arguments, "--jobs 1")


def wait_beside(path, command):
    """As a run leaves them that is killed."""
    run(command, "-o", other := path.with_stem("other"))
    return shutil.move(other, path.with_name(path.name + ".part"))


def seeds(path):
    return [int(row["seed"]) for row in timeless(path)]


@pytest.mark.parametrize(
    ("made", "batch"),
    [
        ("--count 2 --seed 6", "6..9"),
        ("--daily 2027-01-01 --count 2", "20270101000000..20270101000003"),
        ("deals.txt", "deals.txt"),
        ("deals.txt", "deals.txt --rate"),
        ("deals.txt --moves", "deals.txt --moves"),
    ],
)
def test_a_batch_leaves_the_list_of_generate_alone(path, made, batch):
    run("generate", made, "-o", path)
    before, refused = path.read_bytes(), run("batch", batch, "-o", path)
    assert (refused.exit_code, "from `generate`" in refused.stderr, path.read_bytes()) == (2, True, before)


def test_stats_counts_the_rows_that_wait_and_says_so(path):
    run("batch 8..9 -o", path)
    wait_beside(path, "batch 1..3")
    summed = cli("stats --json", path)
    assert (json.loads(summed.stdout)["deals"], f"wait in {path.name}.part" in summed.stderr) == (5, True)


def test_a_row_that_waits_takes_the_place_of_the_one_that_it_corrects(path):
    run("batch 1..2 -o", path)
    path.write_text(path.read_text().replace("winnable", "unwinnable", 1))
    wait_beside(path, "batch 1..1")
    assert json.loads(cli("stats --json", path).stdout)["wins"] == 2


def test_a_game_that_waits_can_be_reviewed(path):
    run("strategy 5 --player tips --moves -o", path)
    wait_beside(path, "strategy 2 --player tips --moves")
    assert json.loads(cli("analyze --json --seed 2", path).stdout)["seed"] == "2"


@pytest.mark.parametrize("command", ["batch 5..6", "batch 5..6 --draw 1", "generate --seed 5 --count 2"])
@pytest.mark.parametrize("is_deleted", [True, False])
def test_rows_do_not_come_back_into_a_new_file_and_are_not_lost(path, command, is_deleted):
    side = wait_beside(path, "batch 1..3")
    waiting = side.read_bytes()
    if not is_deleted:
        run("batch 8..9 --shuffle kpat -o", other := path.with_stem("other"))
        other.rename(path)
    done = run(command, "" if is_deleted else "--force", "-o", path)
    assert (seeds(path), json.loads(cli("stats --json", path).stdout)["deals"]) == ([5, 6], 2)
    assert (f"{side.name}.1" in done.stderr, side.with_name(f"{side.name}.1").read_bytes()) == (True, waiting)


def test_force_does_not_empty_a_file_for_what_lies_beside_it(path):
    run("batch 8..9 -o", path)
    path.with_name(path.name + ".part").write_text("my notes\n")
    assert "are left out" in cli("stats", path).stderr
    assert (run("batch 1..1 --force -o", path).exit_code, seeds(path)) == (0, [1, 8, 9])


def test_force_gives_games_their_moves_and_drops_none(path):
    run("strategy 1..4 --player tips --player quick -o", path)
    assert run("strategy 2..3 --player tips --moves --force -o", path).exit_code == 0
    games = [(row["seed"], row["player"]) for row in timeless(path) if row.get("moves")]
    assert (games, len(timeless(path))) == ([("2", "tips"), ("3", "tips")], 8)

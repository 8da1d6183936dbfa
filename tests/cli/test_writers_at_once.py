"""Two commands that write one file at the same time, and --force with every mix of options."""

import json
from itertools import combinations, product
from random import Random

import pytest

from solitaire_solver.support import files
from tests.cli.test_any_two_writers import OTHERS, PLOT, TYPED, WRITERS, spelled
from tests.support.helpers import cli, process, until
from tests.support.systems import WINDOWS, kill
from tests.workers.test_faults import timeless

WITHOUT_END = ["batch 1..1000000000", "generate --count 1000000000", "strategy 1..1000000000 --player best"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.txt").write_text(TYPED[1], "utf-8")
    cli("batch 1..2 --jobs 1 -o rows.jsonl")
    return tmp_path


def name_for(writer):
    return {PLOT: "1.png"}.get(writer, "1.html" if writer in OTHERS[5:] else "1.txt")


def write(writer, more=""):
    return cli(spelled(writer, name_for(writer), Random(0)), more, input="d\n")


@pytest.mark.parametrize("first", WITHOUT_END)
def test_none_touches_a_file_that_another_is_writing_but_each_can_afterwards(folder, first):
    running, path = process(first, "--jobs 1 -o 1.txt"), folder / "1.txt"
    until(lambda: path.exists() and path.read_bytes().count(b"\n"))
    for name in ("1.png", "1.html"):
        (folder / name).hardlink_to(path)
    before, stamp = path.read_bytes(), path.stat().st_ino
    for second, force in product(WRITERS, ["", "--force"]):
        refused = write(second, force)
        assert (refused.exit_code, (folder / name_for(second)).stat().st_ino) == (2, stamp), (second, force)
        is_held = WINDOWS and "has it open" in refused.stderr  # there a lock is on one name, and the system refuses
        assert not force or "is writing" in refused.stderr or is_held
    kill(running)
    running.communicate()
    rows = [json.loads(line) for line in path.read_text("utf-8").split("\n")[:-1]]
    assert path.read_bytes().startswith(before)
    assert [int(row["seed"]) for row in rows] == sorted({int(row["seed"]) for row in rows})
    assert len({tuple(row) for row in rows}) == 1
    for second in WRITERS:
        (target := folder / name_for(second)).unlink()
        target.write_text("my notes")
        assert (write(second, "--force").exit_code != 2, target.read_bytes() != b"my notes") == (True, True), second


@pytest.mark.parametrize("first", [*WRITERS, "generate --levels 2 1..3 --jobs 1 --pack {name}"])
@pytest.mark.parametrize("second", ["batch 3..5 --draw 2", "generate --count 3 --draw 2"])
def test_rows_that_were_written_while_one_was_at_work_are_kept(folder, monkeypatch, first, second):
    """The second runs to its end just before the first takes its lock, and so after all of its early checks."""
    path, lock, written = folder / name_for(first), files.Lock, []

    def overtaken(locked):
        monkeypatch.setattr(files, "Lock", lock)
        assert cli(second, "--jobs 1 -o", path).exit_code == 0
        written.append(path.read_bytes())
        return lock(locked)

    monkeypatch.setattr(files, "Lock", overtaken)
    assert (write(first).exit_code, [path.read_bytes()]) == (2, written)
    assert sorted(file.name for file in folder.iterdir()) == [path.name, "game.txt", "rows.jsonl"]


DIFFERENCES = ["--moves", "--draw 1", "--shuffle kpat", "--player quick"]
MIXES = [" ".join(mix) for size in range(len(DIFFERENCES) + 1) for mix in combinations(DIFFERENCES, size)]


@pytest.mark.parametrize("name", ["games.jsonl", "games.csv"])
@pytest.mark.parametrize("has_changed", [False, True])
def test_force_replaces_only_the_games_that_it_is_for(folder, name, has_changed):
    """Ours stands for any player: one whose rows have a digest has changed."""
    path = folder / name
    cli("strategy 1..4 --player tips --player random --player quick --jobs 1 -o", path)
    text = path.read_text("utf-8")
    if has_changed:
        text = text.replace(",tips,false,,,", ",tips,false,,x1,").replace(",tips,true,,,", ",tips,true,,x1,")
        text = "".join(
            line.replace('_digest": null', '_digest": "x1"') if '"tips"' in line else line
            for line in text.splitlines(keepends=True)
        )
    for mix, named in product(MIXES, ["--player tips", "--player tips --player random"]):
        path.write_text(text, "utf-8")
        before, done = games_in(path), cli("strategy 4..5 --jobs 1 --force", named, mix, "-o", path)
        lost, fits = before - games_in(path), "--draw" not in mix and "--shuffle" not in mix
        is_for_all = "quick" in mix and "random" in named and not has_changed
        assert (done.exit_code == 0) == (fits or is_for_all), (named, mix, done.stderr)
        if done.exit_code:
            assert (path.read_text("utf-8"), "--force would not replace" in done.stderr) == (text, True)
        elif fits:
            assert lost == {(str(seed), "tips") for seed in (1, 2, 3) if has_changed}, (named, mix)
            assert ("5", "tips") in games_in(path)
        else:
            assert {seed for seed, _ in games_in(path)} == {"4", "5"}


def games_in(path):
    return {(row["seed"], row["player"]) for row in timeless(path)}


@pytest.mark.parametrize("mix", [mix for mix in MIXES if "--player" not in mix])
def test_force_resumes_a_batch_or_else_begins_it_afresh(folder, mix):
    assert cli("batch 4..5 --jobs 1 --force -o rows.jsonl", mix).exit_code == 0
    assert [row["seed"] for row in timeless(folder / "rows.jsonl")] == list("45" if mix else "1245")

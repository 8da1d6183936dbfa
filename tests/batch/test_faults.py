"""Each fault is really caused, and the finished file must equal that of a clean run."""

import csv
import json
import os
import resource
import signal
import time

import psutil
import pytest

from tests.helpers import cli, process

BATCH = "batch 1..3000 --draw 1 --jobs 2"


def timeless(path):
    if path.suffix == ".csv":
        return [row | {"seconds": 0} for row in csv.DictReader(path.read_text().splitlines())]
    return [json.loads(line) | {"seconds": 0} for line in path.read_text().splitlines()]


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def has_rows(path):
    return lambda: path.exists() and path.stat().st_size > 20_000


def is_gone(worker):
    try:
        return worker.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clean")
    for name in ("rows.jsonl", "rows.csv"):
        assert cli(BATCH, "--jobs 1 -o", folder / name).exit_code == 0
    assert [row["seed"] for row in timeless(folder / "rows.jsonl")] == [str(seed) for seed in range(1, 3001)]
    return folder


@pytest.fixture
def path(tmp_path):
    return tmp_path / "rows.jsonl"


def assert_resumes(path, clean):
    assert len(path.read_text().splitlines()) < 3000
    assert process(BATCH, "-o", path).wait() == 0
    assert timeless(path) == timeless(clean / path.name)
    assert [file.name for file in path.parent.iterdir()] == [path.name]


@pytest.mark.parametrize("how", ["Ctrl-C", "kill -9"])
def test_stopped_from_outside(path, clean, how):
    batch = process(BATCH, "-o", path, start_new_session=True)
    until(has_rows(path))
    workers = psutil.Process(batch.pid).children(recursive=True)
    assert len(workers) >= 2
    os.killpg(batch.pid, signal.SIGINT) if how == "Ctrl-C" else batch.kill()
    assert "Traceback" not in batch.communicate()[1]
    assert batch.returncode == (130 if how == "Ctrl-C" else -9)
    until(lambda: all(map(is_gone, workers)))
    assert_resumes(path, clean)


def test_a_dead_worker(path, clean):
    batch = process(BATCH, "-o", path)
    until(has_rows(path))
    psutil.Process(batch.pid).children(recursive=True)[-1].kill()
    assert "Traceback" not in batch.communicate()[1]
    assert batch.returncode == 0
    assert timeless(path) == timeless(clean / path.name)


@pytest.mark.parametrize("name", ["rows.jsonl", "rows.csv"])
def test_a_full_disk(tmp_path, clean, name):
    """The kernel refuses the write part-way through a row, as it does when the disk is full."""
    path = tmp_path / name
    batch = process(BATCH, "-o", path, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50_001, 50_001)))
    errors = batch.communicate()[1]
    assert (batch.returncode, errors.count("\n"), path.stat().st_size) == (2, 1, 50_001), errors
    assert_resumes(path, clean)


@pytest.mark.parametrize("name", ["rows.jsonl", "rows.csv"])
def test_a_file_cut_at_any_byte(tmp_path, name):
    path = tmp_path / name
    cli("batch 1..2 --jobs 1 -o", path)
    whole, expected = path.read_bytes(), timeless(path)
    for size in range(len(whole)):
        path.write_bytes(whole[:size])
        assert cli("batch 1..2 --jobs 1 -o", path).exit_code == 0, size
        assert timeless(path) == expected, size


def test_killed_while_filling_a_gap(path, clean):
    cli("batch 2990..3000 --draw 1 --jobs 1 -o", path)
    batch = process(BATCH, "-o", path)
    until(has_rows(path.with_name("rows.jsonl.part")))
    batch.kill()
    batch.communicate()
    assert_resumes(path, clean)


def test_two_batches_do_not_share_a_file(path):
    batch = process("batch 1..1000000000 --jobs 1 -o", path)
    until(has_rows(path))
    second = cli("batch 1..10 -o", path)
    batch.kill()
    batch.communicate()
    assert (second.exit_code, "another batch" in second.stderr) == (2, True)


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_billion_seeds_start_at_once_and_head_ends_them_quietly(jobs):
    batch = process(f"batch 1..1000000000 --jobs {jobs}")
    assert batch.stdout.readline().startswith("1\twinnable")
    batch.stdout.close()
    assert (batch.wait(60), batch.stderr.read()) == (141, "")


@pytest.mark.parametrize("options", ["--backend dfs --no-worry-back --seed 2009442", "--backend cpsat --seed 8846"])
def test_ctrl_c_stops_a_search(options):
    solving = process("--shuffle solvitaire", options)
    until(lambda: psutil.Process(solving.pid).memory_info().rss > 80 << 20)
    solving.send_signal(signal.SIGINT)
    assert (solving.communicate(), solving.returncode) == (("", "Interrupted.\n"), 130)

"""A player's results are its own: whatever it reads, wherever it runs, and however it failed before."""

import json
import subprocess

import psutil
import pytest

from tests.studies.test_own_players import folder, games_in, summary, write  # noqa: F401
from tests.support.helpers import cli, process, until
from tests.support.systems import not_on_windows

# ruff: noqa: F811
BY_ENDING = """
def choose(view, moves):
    wanted = [move for move in moves if move.endswith(ending())]
    return next(iter(wanted), moves[-1] if view.current_pass == 1 else None)
"""
READERS = {
    "at once": "WEIGHTS = open('weights').read()\ndef ending(): return WEIGHTS",
    "late, by chance": "import secrets\ndef ending(): return open('weights').read() * (1 + (secrets.randbelow(5) < 1))",
    "unseen": "import functools, subprocess, sys\n@functools.cache\ndef ending():\n"
    "    code = 'print(end=open(\"weights\").read())'\n"
    "    return subprocess.check_output([sys.executable, '-S', '-c', code], text=True)",
}
RUN = "1..4 --player mine:choose --jobs 1 -o"


@pytest.mark.parametrize(("reader", "name"), list(zip(READERS, ["g.csv", "g.jsonl", "g.jsonl"], strict=True)))
def test_games_with_other_weights_are_not_taken_for_its_own(folder, reader, name):
    write(folder, "mine.py", READERS[reader] + BY_ENDING)
    write(folder, "weights", "nothing")
    first = summary(RUN, name, "--player tips")
    assert (summary(RUN, name, "--player tips"), first[0]["mean_score"]) == (first, 0)
    before = (folder / name).read_bytes()
    write(folder, "weights", " f")
    refused = cli("strategy", RUN, name)
    assert (refused.exit_code, "has changed" in refused.stderr, (folder / name).read_bytes()) == (2, True, before)
    assert summary(RUN, name, "--force")[0]["mean_score"] > 0
    assert [json.loads(row)["games"] for row in cli("stats --json", name).stdout.splitlines()] == [4, 4]


def test_stats_tells_the_same_code_with_other_weights_apart(folder):
    write(folder, "mine.py", READERS["at once"] + BY_ENDING)
    for weights in ("nothing", " f"):
        write(folder, "weights", weights)
        summary(RUN, f"{weights.strip()}.jsonl")
    rows = [json.loads(row) for row in cli("stats --json nothing.jsonl f.jsonl").stdout.splitlines()]
    assert [row["mean_score"] > 0 for row in rows] == [False, True]


def test_a_log_and_a_generator_of_its_own_are_no_change(folder):
    code = """import random
own = random.Random(1)
def ending():
    print("a move", file=open("log", "a"))
    open("log").close()
    return own.choice("f123")"""
    write(folder, "mine.py", code + BY_ENDING)
    summary("3..6 --player mine:choose --jobs 1 -o g.jsonl")
    summary(RUN, "g.jsonl")
    assert summary(RUN, "g.jsonl") == summary(RUN, "g.jsonl")


@pytest.mark.parametrize("fault", ["open('absent')", "return 'nonsense'", "os._exit(1)", "time.sleep(60)"])
def test_games_that_a_fault_lost_are_played_again(folder, monkeypatch, fault):
    code = (
        f"import os, time\ndef choose(view, moves):\n    if view.columns[0] == ('QH',) and os.getenv('BROKEN'): {fault}"
    )
    write(folder, "mine.py", code)
    monkeypatch.setenv("BROKEN", "1")
    [first] = summary(RUN, "g.jsonl --time-limit 0.5")
    before = (folder / "g.jsonl").read_bytes()
    assert (summary(RUN, "g.jsonl --time-limit 0.5"), (folder / "g.jsonl").read_bytes()) == ([first], before)
    monkeypatch.delenv("BROKEN")
    [second] = summary(RUN, "g.jsonl")
    assert [(row["games"], row["faults"] + row["abandoned"]) for row in (first, second)] == [(4, 1), (4, 0)]
    assert [row["fault"] for row in games_in(folder / "g.jsonl")] == [None] * 4


def test_a_player_who_goes_by_chance_gets_no_second_try(folder):
    write(folder, "mine.py", "import secrets\ndef choose(view, moves):\n    return secrets.token_hex()")
    summary(RUN, "g.jsonl")
    before = (folder / "g.jsonl").read_bytes()
    summary(RUN, "g.jsonl")
    assert (folder / "g.jsonl").read_bytes() == before


@pytest.mark.parametrize("start_method", [None, "spawn"])
def test_sets_and_pools_play_the_same_on_any_number_of_cores(folder, monkeypatch, start_method):
    code = f"""
        import concurrent.futures, functools, multiprocessing, os
        @functools.cache
        def pool():
            return concurrent.futures.ProcessPoolExecutor(1, multiprocessing.get_context({start_method!r}))
        def pick(moves):
            print(os.getpid(), file=open("pids", "a"))
            return next(iter(set(moves)))
        def choose(view, moves):
            return pool().submit(pick, moves).result() if len(view.stock) > 12 else None
        """
    write(folder, "mine.py", code)
    for jobs in (1, 2):
        monkeypatch.setenv("PYTHONHASHSEED", str(jobs))
        process(f"strategy 1..6 --player mine:choose --moves --jobs {jobs} -o {jobs}.jsonl").communicate(timeout=120)
    assert games_in(folder / "1.jsonl") == games_in(folder / "2.jsonl")
    assert {row["fault"] for row in games_in(folder / "2.jsonl")} <= {None, "circles"}
    until(lambda: not any(map(is_running, set((folder / "pids").read_text().split()))))


def is_running(pid):
    try:
        return psutil.Process(int(pid)).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize(
    ("hang", "place"),
    [
        ("while True: pass", "(mine.py, line 4)"),
        ("threading.Event().wait()", "(mine.py, line 4)"),
        ("re.match('(a+)+$', 'a' * 99 + 'b')", "(in compiled code)"),
    ],
)
def test_a_move_that_hangs_is_a_fault_with_its_place(folder, hang, place):
    write(
        folder,
        "mine.py",
        f"import re, threading\ndef choose(view, moves):\n  if view.columns[0] == ('QH',):\n    {hang}",
    )
    played = cli("strategy", RUN, "g.jsonl --time-limit 0.5")
    assert f"at move 1 it took more than the time limit of 0.5 s {place}" in played.stderr
    assert "lost 1 by running out of time" in played.stdout
    assert [row["fault"] for row in games_in(folder / "g.jsonl")] == ["timeout", None, None, None]


@not_on_windows("way to pass piped input on to a spawned process")
def test_a_debugger_works_and_stops_the_clock(folder):
    write(folder, "mine.py", "def choose(view, moves):\n    breakpoint()\n    return None")
    debugged = process("strategy 1 --player mine:choose --jobs 1 --time-limit 0.3 --json", stdin=subprocess.PIPE)
    output, errors = debugged.communicate("!import time; time.sleep(1)\np len(view.stock) * 1000\nc\n", timeout=60)
    assert ("24000" in errors, json.loads(output)["faults"]) == (True, 0)


@pytest.mark.parametrize("statement", ["from bots.deep.er import helper", "import bots.deep.er.helper as helper"])
def test_a_late_import_through_plain_folders(folder, statement):
    write(folder, "mine.py", f"def choose(view, moves):\n    {statement}\n    return helper.MOVE")
    (folder / "bots" / "deep").mkdir(parents=True)
    write(folder, "bots/deep/er/helper.py", "MOVE = None")
    assert summary(RUN, "g.jsonl")[0]["faults"] == 0
    write(folder, "bots/deep/er/helper.py", "MOVE = 'draw'")
    assert "the code of mine:choose has changed" in cli("strategy", RUN, "g.jsonl").stderr


@pytest.mark.parametrize("reads", ["open('weights', 'r+b').read()", "sqlite3.connect('weights').close()"])
def test_a_file_that_it_could_write_and_does_not_is_watched(folder, reads):
    write(folder, "mine.py", f"import sqlite3\n{reads}\ndef choose(view, moves): pass")
    write(folder, "weights", "")
    summary(RUN, "g.jsonl")
    write(folder, "weights", "new")
    assert "weights, which mine:choose reads, has changed" in cli("strategy", RUN, "g.jsonl").stderr


def test_it_has_time_to_save_at_its_end(folder):
    saves = "atexit.register(lambda: time.sleep(1.5) or print('all', file=open('learned', 'w')))"
    write(folder, "mine.py", f"import atexit, time\n{saves}\ndef choose(view, moves): pass")
    summary(RUN, "g.jsonl")
    assert (folder / "learned").read_text() == "all\n"


@pytest.mark.slow
def test_a_module_that_hangs_as_it_loads_is_refused_with_the_place(folder, monkeypatch):
    monkeypatch.setattr("solitaire_solver.support.user_code.process.SECONDS_TO_LOAD", 5)
    write(folder, "mine.py", "import time\ntime.sleep(999)")
    assert "it took more than 5 s (mine.py, line 2)" in cli("strategy", RUN, "g.jsonl --time-limit 1").stderr

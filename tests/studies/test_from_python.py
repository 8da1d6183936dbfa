"""`solve_many` and `play_many` give what `solve`, `batch` and `strategy` do."""

import json
import multiprocessing
import os
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from importlib import import_module
from itertools import count, islice
from threading import Event, Lock, Timer

import numpy as np
import pandas as pd
import pytest

from solitaire_solver import (
    Game,
    InputError,
    LimitError,
    Limits,
    MoojubRules,
    Rules,
    numbered_deal,
    play_many,
    solve,
    solve_many,
)
from solitaire_solver.formats.results.rows import COLUMNS
from tests.support.helpers import HARD_LOSS, cli


def untimed(results):
    return [replace(result, seconds=0) for result in results]


def under_way(seed):
    (game := Game(numbered_deal(seed))).play("draw")
    return game.position


@pytest.mark.parametrize(
    ("rules", "goal"),
    [
        *((rules, "win") for rules in (None, Rules(1, 3, scoring="standard"), Rules(scoring="vegas"))),
        *((MoojubRules(play), "win") for play in ("forced", "free")),
        (Rules(1, 1), "max-score"),
    ],
    ids=str,
)
def test_the_results_are_those_of_solve(rules, goal):
    wanted = untimed(solve(numbered_deal(seed, rules=rules), goal=goal) for seed in range(1, 41))
    assert untimed(solve_many(range(1, 41), rules=rules, goal=goal, jobs=1)) == wanted


def test_deals_and_seeds_of_every_kind_come_back_in_order():
    others = numbered_deal(5, shuffle="kpat"), under_way(7), numbered_deal(2, rules=MoojubRules())
    given = [*np.arange(90, 0, -1), *(others * 9), "24", 3.0]
    wanted = [solve(it if it in others else numbered_deal(it)) for it in given]
    assert untimed(solve_many(given, jobs=2)) == untimed(wanted)
    bare = list(solve_many(iter(given), moves=False, jobs=2))
    assert [(it.deal, it.verdict, it.moves) for it in bare] == [(it.deal, it.verdict, None) for it in wanted]


def test_rules_replace_a_deals_own_and_a_numbering_brings_its_own():
    [result] = solve_many([numbered_deal(7)], rules=Rules(draw=1))
    assert (result.deal, result.verdict) == (numbered_deal(7, rules=Rules(draw=1)), solve(result.deal).verdict)
    assert next(solve_many([1], shuffle="kpat")).deal == numbered_deal(1, shuffle="kpat")
    with pytest.raises(InputError, match=r"deals\[0\]: .* cannot be played as Moojub"):
        next(solve_many([numbered_deal(7)], rules=MoojubRules()))


def test_it_is_lazy_and_leaves_no_worker():
    before, results = set(multiprocessing.active_children()), solve_many(count(1), jobs=2)
    assert set(multiprocessing.active_children()) == before
    assert [result.deal.seed for result in islice(results, 3)] == [1, 2, 3]
    assert len(set(multiprocessing.active_children()) - before) == 2
    results.close()
    assert set(multiprocessing.active_children()) <= before
    assert (list(solve_many([])), next(solve_many(range(10**20), jobs=1)).deal.seed) == ([], 0)


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(("bad", "words"), [(-1, "seeds run from"), (None, "whole"), (under_way(1).as_seen(), "`\\?")])
def test_a_bad_deal_raises_in_its_turn(jobs, bad, words):
    seeds = []
    with pytest.raises(InputError, match=rf"deals\[20\]: .*{words}"):
        seeds.extend(result.deal.seed for result in solve_many([*range(20), bad, 1], jobs=jobs))
    assert seeds == list(range(20))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        *((lambda deals=deals: solve_many(deals), "many deals") for deals in (24, "1..100", numbered_deal(1))),
        (lambda: solve_many(pd.DataFrame([[7], [8]])), "a column"),
        (lambda: solve_many([1], limits=5), "limits must be"),
        (lambda: solve_many([1], goal="best"), "no goal"),
        (lambda: solve_many([1], goal="shortest", moves=False), "needs moves"),
        (lambda: solve_many([1], jobs=0), "jobs must be"),
        (lambda: solve_many([1], rules={"draw": 1}), "rules must be"),
        (lambda: solve_many([1], shuffle="other"), "no numbering"),
        (lambda: play_many([1], "worst"), "no player 'worst'"),
        (lambda: play_many([1], "tips", rules=MoojubRules()), "Klondike only"),
    ],
)
def test_bad_arguments_raise_at_once(call, words):
    with pytest.raises(InputError, match=words):
        call()


@pytest.mark.parametrize("jobs", [1, 2])
def test_limits_are_for_each_deal_and_cancelling_ends_all(jobs):
    hard = {"deals": [HARD_LOSS, 1, HARD_LOSS], "shuffle": "solvitaire", "backend": "dfs", "jobs": jobs}
    unknown = [result.verdict == "unknown" for result in solve_many(**hard, limits=Limits(seconds=0.1))]
    assert unknown == [True, False, True]
    Timer(0.3, (cancel := Event()).set).start()
    with pytest.raises(LimitError, match="cancelled"):
        next(solve_many(**hard, limits=Limits(cancel=cancel)))


def test_a_table_keeps_the_usual_game_and_stats_reads_it(tmp_path):
    rule_sets = Rules(), Rules(passes=3), Rules(scoring="vegas")
    table = pd.DataFrame(it.as_row() for rules in rule_sets for it in solve_many(range(1, 21), rules=rules, jobs=1))
    assert set(table.columns) <= set(COLUMNS)
    assert table.groupby(["draw", "passes", "worry_back", "spaces", "scoring"]).size().tolist() == [20] * 3
    again = Rules(**table.loc[0, ["draw", "passes", "worry_back", "spaces", "scoring"]])
    assert numbered_deal(table.seed[0], rules=again) == numbered_deal(1)
    table.to_csv(file := tmp_path / "table.csv")
    summaries = [json.loads(line) for line in cli("stats --json", file).stdout.splitlines()]
    assert [(it["rules"]["passes"], it["deals"]) for it in summaries] == [(None, 20), (3, 20), (3, 20)]


@pytest.mark.parametrize(
    ("command", "results"),
    [
        ("batch", lambda: solve_many(range(1, 31), jobs=1)),
        ("strategy --player random", lambda: play_many(range(1, 31), "random", jobs=2)),
    ],
)
def test_a_row_has_the_cells_of_the_commands_csv(tmp_path, command, results):
    cli(command, "1..30 --moves --jobs 1 -o", file := tmp_path / "rows.csv")
    ours = pd.DataFrame(result.as_row() for result in results()).fillna({"moves": "none"})
    ours = ours.drop(columns=["seconds", "passes", "spaces", "scoring"]).dropna(axis=1, how="all")
    pd.testing.assert_frame_equal(ours, pd.read_csv(file)[ours.columns], check_dtype=False)


def test_the_row_of_a_deal_with_no_seed_has_its_cards():
    row = solve(replace(under_way(24), title="mine")).as_row()
    assert (row["seed"], row["title"], row["deal"].split(" / ")[-1][:4]) == (None, "mine", "7: [")


def by_chance(view, legal):
    assert view.seed is None
    assert all(column[:down] == ("??",) * down for column, down in zip(view.columns, view.hidden, strict=True))
    return None if np.random.rand() < 0.03 else random.choice(legal)


def test_a_function_plays_alike_in_any_number_of_processes_and_sees_only_its_view():
    states = random.getstate(), np.random.get_state()[1].tolist()
    here = untimed(play_many(range(20), by_chance, jobs=1))
    assert (random.getstate(), np.random.get_state()[1].tolist()) == states
    assert here == untimed(play_many(range(20), by_chance, jobs=2))
    assert {(game.player, game.fault) for game in here} == {("by_chance", None)}
    assert len({game.moves for game in here}) > 15


@pytest.mark.parametrize(
    ("player", "fault", "words"),
    [
        (lambda view, legal: 1 / 0, "raised", r"ZeroDivisionError: .*\(test_from_python.py, line \d+\)"),
        (lambda view, legal: "KS w f", "illegal", "is illegal"),
        (lambda view, legal: 3, "illegal", "no string"),
    ],
)
def test_a_fault_loses_the_game_with_one_warning(player, fault, words):
    with pytest.warns(RuntimeWarning, match=words) as warned:
        games = list(play_many(range(3), player, jobs=1))
    assert (len(warned), {(game.won, game.fault) for game in games}) == (1, {(False, fault)})


def test_workers_have_the_callers_module_as_it_is_now(tmp_path, monkeypatch):
    code = "DRAWS = 0\ndef play(view, legal):\n    return 'draw' if len(view.waste) < 3 * DRAWS else None"
    (tmp_path / "drawing_bot.py").write_text(code)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(sys.modules, "drawing_bot", bot := import_module("drawing_bot"))
    bot.DRAWS = 2
    with ThreadPoolExecutor() as threads:
        players = bot.play, lambda *given: bot.play(*given)
        lengths = threads.map(lambda player: [game.length for game in play_many(range(3), player, jobs=2)], players)
        assert list(lengths) == [[2, 2, 2]] * 2


def test_an_error_of_the_callers_iterator_comes_after_its_results():
    seeds = []
    with pytest.raises(ZeroDivisionError):
        seeds.extend(it.deal.seed for it in solve_many((seed + 0 // (seed - 99) for seed in count()), jobs=1))
    assert seeds == list(range(99))


def test_a_function_that_cannot_be_pickled_needs_one_job():
    lock = Lock()
    with pytest.raises(InputError, match="jobs=1"):
        next(play_many(range(3), lambda *_: lock and None, jobs=2))
    assert [game.length for game in play_many(range(3), lambda *_: lock and None, jobs=1)] == [0] * 3


SCRIPT = """
import threading
from random import choice
from solitaire_solver import Limits, play_many, solve_many
threading.Thread(target=threading.Event().wait, daemon=True).start()  # so that no worker is a fork
print("begun")
def player(view, legal):
    return choice([*legal, None])
print(len({tuple(game.moves for game in play_many(range(9), player, jobs=jobs, progress=True)) for jobs in (1, 2)}))
unread = solve_many([1, *[HARD] * 50], shuffle="solvitaire", backend="dfs", jobs=2)
print(next(unread).deal.seed)
""".replace("HARD", str(HARD_LOSS))


@pytest.mark.parametrize("name", ["study.py", "-"])
def test_a_script_needs_no_guard_and_ends_with_its_results_unread(tmp_path, name):
    (tmp_path / "study.py").write_text(SCRIPT)
    options = {"input": SCRIPT, "encoding": "utf-8", "env": os.environ | {"PYTHONUTF8": "1"}, "timeout": 30}
    done = subprocess.run([sys.executable, name], cwd=tmp_path, capture_output=True, **options)
    assert (done.stdout.split(), done.returncode, "Traceback" in done.stderr) == (["begun", "1", "1"], 0, False), (
        done.stderr
    )
    assert "9/9" in done.stderr

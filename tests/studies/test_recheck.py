"""Under three passes, seeds 7 and 10 are lost at a glance, and 8 and 9 are won."""

import csv
import json
import re
import shutil
from dataclasses import replace

import pytest

from solitaire_solver import Limits, Rules, format_deal, numbered_deal, solve, verify
from solitaire_solver.games.outcomes import Verdict
from solitaire_solver.games.solve import verified_result
from solitaire_solver.studies.batch import recheck, tasks
from solitaire_solver.version import VERSION
from tests.formats.test_results import STORED, batch, stats
from tests.support.helpers import DATA, cli, process, until
from tests.support.systems import OWN_TERMINAL, kill, press_ctrl_c

RULES = Rules(passes=3)
NO_CPSAT = "--memory 48M"


@pytest.fixture(params=["rows.jsonl", "rows.csv"])
def path(request, tmp_path):
    return tmp_path / request.param


@pytest.fixture
def old(path):
    """Seeds 7 to 10, as release 0.1.0 wrote them."""
    return shutil.copy(STORED / f"losses-1{path.suffix}", path)


def run(*arguments):
    return batch("--passes 3", *arguments)


def rows(path):
    lines = path.read_text("utf-8").splitlines()
    return list(csv.DictReader(lines) if path.suffix == ".csv" else map(json.loads, lines))


def column(path, name):
    return ["" if row.get(name) is None else str(row[name]) for row in rows(path)]


def calling_all_lost(deal, goal, *others):
    score = {"score": 0, "optimal": True} if goal == "max-score" else {"optimal": None}
    return replace(
        verified_result(deal, goal, *others), verdict=Verdict.UNWINNABLE, moves=None, lower_bound=None, **score
    )


@pytest.fixture
def forge(monkeypatch):
    """Runs a batch whose first backend loses every deal."""

    def forged(*arguments):
        with monkeypatch.context() as patch:
            patch.setattr(tasks, "verified_result", calling_all_lost)
            return run(*arguments)

    return forged


def test_both_leaves_a_mark_only_if_both_decide():
    deal = numbered_deal(7, rules=RULES)
    assert solve(deal, backend="both").confirmed_by == "cpsat"
    assert solve(deal, backend="both", limits=Limits(memory=48 << 20)).confirmed_by is None
    row = json.loads(cli("--seed 7 --json").stdout)
    assert (row["confirmed_by"], row["version"]) == (None, VERSION)
    assert cli("--version").stdout.split()[-1] == VERSION


def test_an_old_file_resumes_with_its_wins_and_its_columns(old):
    wins = [line for line in old.read_text("utf-8").splitlines() if "unwinnable" not in line]
    assert "2 done before" in run("5..11 -o", old).stderr
    assert set(wins) < set(old.read_text("utf-8").splitlines())
    if old.suffix == ".csv":
        assert all(line.endswith(",1") for line in old.read_text("utf-8").splitlines()[1:])
    else:
        assert column(old, "version") == [*[VERSION] * 3, "", "", VERSION, VERSION]
        assert "7 done before" in run("5..11 -o", old).stderr


@pytest.mark.parametrize("more", ["", f"--recheck {NO_CPSAT}"])
def test_a_loss_that_may_be_false_is_solved_again(old, more):
    old.write_text(re.sub(r'\bwinnable(?=(", "length": |,)110)', "unwinnable", old.read_text("utf-8")))
    assert ("0.1.0 could" in cli("stats", old).stderr, stats(old)[0]["wins"]) == (True, 1)
    assert "pysolfc 8 was called unwinnable by release 0.1.0, and is winnable" in run("7..10", more, "-o", old).stderr
    assert column(old, "verdict") == ["unwinnable", "winnable", "winnable", "unwinnable"]


@pytest.mark.parametrize("rules", ["--passes 2", "--passes 3 --no-worry-back", ""])
def test_other_old_losses_stand(path, rules):
    batch("7..7", rules, "-o", path)
    path.write_text(path.read_text("utf-8").replace(VERSION, ""))
    assert "(1 done before): 1 unwinnable" in batch("7..7", rules, "-o", path).stderr


def test_old_losses_gain_the_mark_and_nothing_else(old, monkeypatch):
    before = rows(old)
    first = run("7..11 --recheck --json -o", old)
    assert (first.exit_code, "Losses: 2 confirmed, 0 corrected, 0 unconfirmed\n" in first.stderr) == (0, True)
    assert ("Added the columns confirmed_by, version" in first.stderr) == (old.suffix == ".csv")
    assert [{name: row[name] for name in before[0]} for row in rows(old)[:4]] == before
    assert column(old, "confirmed_by") == ["cpsat", "", "", "cpsat", ""]
    assert column(old, "version") == ["", "", "", "", VERSION]
    printed = json.loads(first.stdout.splitlines()[0])
    assert printed == rows(STORED / "losses-1.jsonl")[0] | {
        "seconds": float(before[0]["seconds"]),
        "confirmed_by": "cpsat",
        "version": None,
        "points": None,
    }
    assert [stats(old, STORED / "losses-1.csv")[0][name] for name in ("deals", "losses")] == [5, 2]

    monkeypatch.delattr(recheck, "solve")
    after = old.read_bytes()
    assert ("5 done before" in run("7..11 --recheck -o", old).stderr, old.read_bytes()) == (True, after)


@pytest.mark.parametrize(("first", "second"), [("dfs", "cpsat"), ("cpsat", "dfs")])
def test_new_deals_are_confirmed_in_the_same_run(path, first, second):
    assert run(f"7..8 --recheck --jobs 2 --backend {first} -o", path).exit_code == 0
    assert (column(path, "backend"), column(path, "confirmed_by")) == ([first, first], [second, ""])


def test_what_is_not_confirmed_is_reported(old):
    errors = run("7..8 --recheck", NO_CPSAT, "-o", old).stderr
    assert "0 confirmed, 0 corrected, 1 unconfirmed (a limit was met" in errors
    assert "outside the range were not rechecked: 1, in seeds 10..10" in errors
    assert column(old, "confirmed_by") == [""] * 4


def test_the_search_does_not_confirm_itself_by_way_of_the_score(path):
    assert "1 unconfirmed" in run("7..7 --max-score --recheck", NO_CPSAT, "-o", path).stderr


def test_a_retried_row_is_confirmed_too(path):
    run("7..7 --backend cpsat", NO_CPSAT, "-o", path)
    assert "0 confirmed" in run("7..7 --recheck -o", path).stderr
    assert "1 confirmed" in run("7..7 --recheck --retry-unknown -o", path).stderr


@pytest.mark.parametrize(("goal", "score"), [("win", ""), ("max-score", "52"), ("shortest", "")])
def test_a_false_loss_is_corrected(path, tmp_path, forge, goal, score):
    options = "--moves --time-limit 0.2" + f" --{goal}" * (goal != "win")
    forge("9..9 --backend dfs", options, "-o", path)
    path.write_text(path.read_text("utf-8").replace("dfs", "cpsat"))  # for the quicker second opinion
    errors = run("9..9 --recheck", options, "--transcripts", tmp_path, "-o", path).stderr
    assert "Warning: pysolfc 9 was called unwinnable, but dfs wins it" in errors
    assert "0 confirmed, 1 corrected" in errors
    fields = [column(path, name)[0] for name in ("verdict", "goal", "score", "backend", "confirmed_by")]
    assert fields == ["winnable", goal, score, "dfs", ""]
    assert bool(column(path, "lower_bound")[0]) == (goal == "shortest")
    moves = rows(path)[0]["moves"]
    assert verify(numbered_deal(9, rules=RULES), moves.split("; ") if path.suffix == ".csv" else moves).won
    assert cli("verify", tmp_path / "9.txt").exit_code == 0


def test_a_false_loss_of_this_very_run_is_corrected(tmp_path, forge):
    assert "but cpsat wins it" in forge("9..9 --recheck -o", path := tmp_path / "rows.csv").stderr
    assert column(path, "verdict") == ["winnable"]


def test_an_old_score_is_sought_again(path, forge):
    forge("7..7 --max-score -o", path)
    forge("10..10 --max-score -o", path)  # whose score is 0 indeed
    path.write_text(path.read_text("utf-8").replace(VERSION, ""))
    errors = run("7..10 --max-score --recheck -o", path).stderr
    assert "pysolfc 7 had too low a score, as 1 can be reached" in errors
    assert "2 confirmed, 1 corrected" in errors
    assert (column(path, "score"), column(path, "version")) == (["1", "52", "52", "0"], [*[VERSION] * 3, ""])


def test_a_file_of_deals_with_moojub_among_them(path, tmp_path):
    lost = replace(numbered_deal(7, rules=RULES), title='=7, "lost"')
    (deals := tmp_path / "deals.txt").write_text(
        format_deal(lost) + "\n" + (DATA / "moojub-lost.txt").read_text("utf-8")
    )
    batch(deals, "-o", path)
    before = rows(path)
    checked = batch(deals, "--recheck --json -o", path)
    assert "Moojub, which has no second backend, were passed over: 1" in checked.stderr
    assert rows(path) == [before[0] | {"confirmed_by": "cpsat"}, before[1]]
    assert json.loads(checked.stdout)["title"] == lost.title


@pytest.mark.parametrize(
    ("arguments", "message"), [("--game moojub", "Klondike only"), ("--passes 2", "left as it is")]
)
def test_bad_input_changes_nothing(old, arguments, message):
    before = old.read_bytes()
    refused = batch("7..10 --recheck", arguments, "-o", old)
    assert (refused.exit_code, message in refused.stderr, old.read_bytes()) == (2, True, before)
    assert "needs -o" in batch("7..10 --recheck").stderr


@pytest.mark.parametrize(("name", "stop"), [("rows.csv", kill), ("rows.jsonl", press_ctrl_c)])
def test_an_interruption_loses_no_row_and_no_mark(tmp_path, name, stop):
    run("7..200 -o", path := tmp_path / name)
    before, side = rows(path), tmp_path / f"{name}.part"
    checking = process("batch 7..200 --passes 3 --jobs 1 --recheck -o", path, **OWN_TERMINAL)
    until(lambda: side.exists() and "cpsat" in side.read_text("utf-8"))
    stop(checking)
    assert "Traceback" not in checking.communicate()[1]
    assert checking.returncode == 130 if stop is press_ctrl_c else checking.returncode != 0
    assert "1 done before" in run("7..7 --recheck", NO_CPSAT, "-o", path).stderr
    assert column(path, "confirmed_by")[0] == "cpsat"
    assert [row | {"confirmed_by": None} for row in rows(path)] == [row | {"confirmed_by": None} for row in before]


def test_a_whole_row_is_kept_without_its_newline(old):
    run("7..10 -o", new := old.with_stem("new"))
    for path in (old, new):
        whole = path.read_text("utf-8")
        path.write_text(whole.rstrip())
        run("8..8 -o", path)
        assert path.read_text("utf-8") == whole

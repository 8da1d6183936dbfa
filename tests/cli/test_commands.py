import json
import os
import subprocess
import sys

import pytest

from solitaire_cli.main import COMMANDS
from solitaire_solver.games.klondike import backends
from tests.support.helpers import COMMAND, DATA, HARD_LOSS, cli
from tests.support.systems import WINDOWS

EASY = DATA / "klondike-easy.txt"
PEAK = "import resource, subprocess, sys; subprocess.run(sys.argv[1:]); print(resource.getrusage(-1).ru_maxrss)"
if WINDOWS:
    PEAK = """import psutil, sys; from solitaire_cli.main import main
main(sys.argv[4:], standalone_mode=False); print(psutil.Process().memory_info().peak_wset)"""


@pytest.mark.parametrize(
    ("name", "options", "status", "verdict"),
    [
        ("klondike-easy", "", 0, "winnable"),
        ("klondike-under-way", "", 0, "winnable"),
        ("klondike-lost", "", 1, "unwinnable"),
        ("klondike-worry-back", "", 0, "winnable"),
        ("klondike-worry-back", "--no-worry-back", 1, "unwinnable"),
        ("moojub-won", "", 0, "won"),
        ("moojub-needs-choices", "", 1, "lost"),
        ("moojub-needs-choices", "--play free", 0, "winnable"),
        ("moojub-lost", "--play free", 1, "unwinnable"),
    ],
)
def test_the_examples(tmp_path, name, options, status, verdict):
    result = cli(DATA / f"{name}.txt", options, "--json -o", tmp_path / "game.txt")
    assert (result.exit_code, json.loads(result.stdout)["verdict"]) == (status, verdict)
    assert cli("verify", tmp_path / "game.txt").exit_code == cli("verify -", input=result.stdout).exit_code == status
    assert verdict.capitalize() in cli("solve", options, DATA / f"{name}.txt").stdout


def test_json_fields():
    row = json.loads(cli("--seed 98804262199142645760 --draw 1 --passes 3 --json").stdout)
    assert row["rules"] == {"draw": 1, "passes": 3, "worry_back": True}
    assert (row["format"], row["game"], row["shuffle"], row["seed"]) == (
        1,
        "klondike",
        "pysolfc",
        "98804262199142645760",
    )
    assert row["length"] == len(row["moves"]) - row["moves"].count("redeal")
    assert {"score", "optimal", "reason", "backend", "nodes", "seconds"} <= row.keys()


def test_an_option_overrides_the_file():
    text = "passes: 1\n" + cli("deal --seed 24 --format pysol").stdout
    assert json.loads(cli("- --json", input=text).stdout)["rules"]["passes"] == 1
    row = json.loads(cli("- --json --passes unlimited", input=text).stdout)
    assert (row["rules"]["passes"], row["seed"]) == (None, None)


def test_unknown_exits_with_3():
    result = cli(f"--seed {HARD_LOSS} --shuffle solvitaire --time-limit 0.01")
    assert (result.exit_code, "Unknown: the time limit of 0.01 s" in result.stdout) == (3, True)


def test_a_fault_exits_with_70(monkeypatch):
    monkeypatch.setattr(backends, "polished", lambda problem, steps, stop: steps[:-1])
    result = cli(EASY)
    assert (result.exit_code, result.stdout, "referee" in result.stderr) == (70, "", True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("solve", "give a deal"),
        ("missing.txt", "cannot read missing.txt"),
        ("--seed 1 --draw 0", "draw must be"),
        ("--seed 1 --passes never", "passes must be"),
        ("--seed 1 --passes 0", "passes must be"),
        ("--seed -1", "from 0 to"),
        ("--seed 1 --memory lots", "512M"),
        ("--seed 1 --memory 1M", "at least 48M"),
        ("--seed 1 --time-limit nan", "more than 0"),
        ("--seed 1 --play free", "play is a setting of moojub"),
        ("--seed 1 --game moojub --draw 1", "draw is a setting of klondike"),
        ("--seed 1 --game moojub --backend cpsat", "Klondike only"),
        ("--seed 1 --shortest --max-score", "one of them"),
        ("--seed 1 -o no/such/folder.txt", "No such file"),
        ("batch 9..1", "empty"),
        ("batch 1..2147483648 --shuffle solvitaire", "0 to 2147483647"),
        ("batch 1..5 --retry-unknown", "needs -o"),
        ("strategy 1..5 --game moojub", "Klondike only"),
        ("hint --seed 1 --game moojub", "Klondike only"),
    ],
)
def test_bad_options(arguments, message):
    result = cli(arguments)
    assert (result.exit_code, message in result.stderr) == (2, True), result.stderr


def test_the_input_is_never_overwritten(tmp_path):
    (deal := tmp_path / "deal.txt").write_text(EASY.read_text("utf-8"))
    assert cli(deal, "-o", deal).exit_code == cli("batch", deal, "-o", deal).exit_code == 2
    assert deal.read_text("utf-8") == EASY.read_text("utf-8")


def test_verify_names_the_move_and_the_rule(tmp_path):
    cli(EASY, "-o", win := tmp_path / "win.txt")
    lines = win.read_text("utf-8").splitlines()
    first = lines.index("moves:") + 1
    lines[first] = "1. 5C t1 t2"
    result = cli("verify -", input="\n".join(lines))
    assert result.exit_code == 1
    assert "move 1, '5C t1 t2', is illegal: columns build down" in result.stdout


def test_analyze_a_played_game():
    row = json.loads(cli("analyze --json", DATA / "klondike-thrown-away.txt").stdout)
    assert (row["verdict"], {option["verdict"] for option in row["options"]}) == ("unwinnable", {"unwinnable"})
    assert f"Move {row['losing_move']} threw the win away" in cli("analyze", DATA / "klondike-thrown-away.txt").stdout
    assert "Q♠ *" in cli("analyze", DATA / "klondike-lost.txt").stdout.replace("]*", " *")


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_examples(command):
    assert "Examples:\n    solitaire-solve " in cli(command, "--help").stdout


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("ba", "batch"), ("--see", "--seed"), ("--seed 1 --shuffle gr", "greenfelt"), ("batch --mo", "--moves")],
)
def test_completion(typed, offered):
    asking = {
        "_SOLITAIRE_SOLVE_COMPLETE": "bash_complete",
        "COMP_WORDS": f"solitaire-solve {typed}",
        "COMP_CWORD": str(len(typed.split())),
    }
    assert f"plain,{offered}" in subprocess.run(COMMAND, env=os.environ | asking, capture_output=True, text=True).stdout


def test_solve_says_why_a_deal_is_lost():
    assert "both red kings are under" in json.loads(cli(DATA / "klondike-lost.txt", "--json").stdout)["reason"]
    assert "can be won with worry-back" in cli(DATA / "klondike-worry-back.txt", "--no-worry-back").stdout


@pytest.mark.parametrize(
    ("options", "megabytes"),
    [
        ("--seed 2 --memory 1G", 60),
        ("--seed 2009442 --no-worry-back --backend dfs --memory 64M", 64),
        ("--seed 1000002 --shortest --memory 64M", 64),
        (f"--seed {HARD_LOSS} --backend cpsat --memory 256M", 256),
    ],
)
def test_peak_memory(options, megabytes):
    """Outside Windows it is measured from a small parent, as a child starts with its parent's peak."""
    command = [sys.executable, "-c", PEAK, *COMMAND, "--shuffle", "solvitaire", "--json", *options.split()]
    row, peak = subprocess.run(command, capture_output=True, text=True).stdout.splitlines()
    assert "verdict" in json.loads(row)
    assert 10 < int(peak) / (1 << 10 if sys.platform == "linux" else 1 << 20) < megabytes


def test_a_position_from_a_transcript():
    game = DATA / "klondike-thrown-away.txt"
    assert [cli("-", input=cli("deal", game, "--after", moves).stdout).exit_code for moves in (6, 7)] == [0, 1]
    assert cli("deal", game, "--after 99").exit_code == 2
    assert "[??]" in cli("hint", game).stdout

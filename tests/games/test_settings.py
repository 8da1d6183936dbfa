"""A setting is declared once."""

import csv
import json
import shutil
import subprocess
from pathlib import Path

import pytest

import solitaire_solver
from solitaire_solver import InputError, MoojubRules, Rules
from tests.support.helpers import COMMAND, cli, words

STORED = Path(__file__).parents[1] / "stored"
DECLARATION = """\
    jokers: str = setting("none", "what jokers do", words={"none": "none", "wild": "wild"}, is_newer=True)

    def __post_init__"""


@pytest.fixture
def later_release(tmp_path):
    """Runs a copy of the library that has one more line in Klondike's rules."""
    package = shutil.copytree(Path(solitaire_solver.__file__).parent, tmp_path / "solitaire_solver")
    rules = package / "games" / "klondike" / "rules.py"
    rules.write_text(rules.read_text("utf-8").replace("\n    def __post_init__", DECLARATION))

    def run(*arguments):  # `-m` looks in the working folder first
        done = subprocess.run([*COMMAND, *words(*arguments)], cwd=tmp_path, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


def test_options_files_rows_and_columns_follow_from_the_declaration(later_release, tmp_path):
    assert "what jokers do" in later_release("solve --help")
    (tmp_path / "deal.txt").write_text(later_release("deal --seed 24 --jokers wild"))
    assert json.loads(later_release("deal.txt --json"))["rules"]["jokers"] == "wild"
    assert later_release("deal --seed 24") == cli("deal --seed 24").stdout

    later_release("batch 1..2 --jokers wild --jobs 1 -o wild.csv")
    header, row, _ = csv.reader((tmp_path / "wild.csv").read_text("utf-8").splitlines())
    assert (header[-1], row[-1]) == ("jokers", "wild")
    assert json.loads(later_release("stats wild.csv --json"))["rules"]["jokers"] == "wild"

    for name in ("older.csv", "older.jsonl"):
        cli("batch 1..2 --jobs 1 -o", tmp_path / name)
        later_release(f"batch 1..3 --jobs 1 -o {name}")
        summary = json.loads(later_release(f"stats {name} --json"))
        assert (summary["deals"], summary["rules"]) == (3, {"draw": 3, "passes": None, "worry_back": True})


def test_a_row_that_lacks_a_setting_has_its_default(tmp_path):
    file, rows = tmp_path / "rows.jsonl", cli("batch 1..3 --jobs 1 --json").stdout
    assert rows.count(', "worry_back": true') == 3
    file.write_text(rows.replace(', "worry_back": true', ""))
    assert cli("batch 1..4 --jobs 1 -o", file).exit_code == 0
    assert json.loads(cli("stats --json", file).stdout)["deals"] == 4


def test_the_columns_keep_their_order(tmp_path):
    cli("batch 1..1 -o", file := tmp_path / "rows.csv")
    released = (STORED / "batch-1.csv").read_text("utf-8").splitlines()[0]
    later = (
        ",confirmed_by,version,rating,spaces,points,scoring,player,won,fault,player_digest,date,generated,player_files"
    )
    assert file.read_text("utf-8").splitlines()[0] == released + later


@pytest.mark.parametrize(
    ("rules", "settings"),
    [
        *[(Rules, {"draw": value}) for value in (0, 25, True, None, "3x", 3.5)],
        *[(Rules, {"passes": value}) for value in (0, False, "many")],
        *[(Rules, {"worry_back": value}) for value in (1, 0, None, "yes")],
        *[(MoojubRules, {"play": value}) for value in ("FREE", None, [])],
        (MoojubRules, {"decks": 3}),
    ],
)
def test_a_value_that_is_not_declared_is_refused(rules, settings):
    with pytest.raises(InputError, match=next(iter(settings)).replace("_", "-") + " must be"):
        rules(**settings)

import json

import pytest

from solitaire_solver.klondike import solving
from tests.helpers import cli


def rows(*arguments):
    return [json.loads(line) for line in cli("batch 1..40 --jobs 1 --json", *arguments).stdout.splitlines()]


@pytest.mark.parametrize("rules", ["--draw 1", "--draw 3", "--passes 3 --no-worry-back", "--game moojub --play free"])
def test_rows_are_the_same_but_for_their_lengths(rules):
    quick, full = rows(rules, "--verdict-only"), rows(rules)
    assert [row | {"seconds": 0} for row in quick] == [row | {"seconds": 0, "length": None} for row in full]
    assert any(row["length"] for row in full)


def test_every_win_is_still_refereed(monkeypatch):
    spell = solving.spell
    monkeypatch.setattr(solving, "spell", lambda problem, steps: spell(problem, steps)[:-1])
    result = cli("batch 24..24 --jobs 1 --verdict-only")
    assert (result.exit_code, "the referee rejects" in result.stderr) == (70, True)


@pytest.mark.parametrize("other", ["--moves", "--transcripts wins", "--shortest", "--max-score"])
def test_what_needs_the_moves_is_refused(other):
    result = cli("batch 1..2 --verdict-only", other)
    assert (result.exit_code, other.split()[0] in result.stderr) == (2, True)


@pytest.mark.parametrize("name", ["rows.csv", "rows.jsonl"])
def test_its_files_resume_and_sum_up(tmp_path, name):
    cli("batch 1..5 --jobs 1 --verdict-only -o", path := tmp_path / name)
    assert json.loads(cli("stats --json", path).stdout)["length"] is None
    assert "5 done before" in cli("batch 1..8 --jobs 1 -o", path).stderr

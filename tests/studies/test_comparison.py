import json

import pytest

from solitaire_solver import Rules, numbered_deal, solve
from solitaire_solver.studies.statistics.intervals import paired_difference
from tests.support.helpers import cli


@pytest.fixture
def made(tmp_path):
    def make(name, options):
        assert cli("batch", options, "--jobs 1 -o", tmp_path / name).exit_code == 0
        return tmp_path / name

    return make


def test_only_deals_that_both_have_decided_are_paired(made):
    first, second = made("a.jsonl", "1..150 --draw 3"), made("b.csv", "41..200 --draw 4 --verdict-only")
    rows = [json.loads(line) for line in first.read_text("utf-8").splitlines()]
    rows[-1]["verdict"] = "unknown"
    first.write_text("".join(json.dumps(row) + "\n" for row in rows))
    pairs = [[solve(numbered_deal(n, rules=Rules(draw))).verdict.is_win for draw in (3, 4)] for n in range(41, 150)]
    only_first, only_second = pairs.count([True, False]), pairs.count([False, True])
    assert only_first > only_second > 0
    found = json.loads(cli("stats --compare --json", first, second).stdout)
    assert (found["deals"], found["only_first"], found["only_second"]) == (109, only_first, only_second)
    assert found["interval"][0] < found["difference"] == (only_second - only_first) / 109 < found["interval"][1]
    assert found["unpaired"] == [41, 51]
    assert f"{100 * found['difference']:+.2f} points" in cli("stats --compare", first, second).stdout


def test_an_interval_has_a_width_even_if_no_deal_differs():
    assert paired_difference(0, 0, 98) == pytest.approx((0, -0.0196, 0.0196), abs=1e-4)


@pytest.mark.parametrize("other", ["21..30", "1..20 --shuffle solvitaire", "1..20 --game moojub"])
def test_files_with_no_deal_in_common_are_an_error(made, other):
    result = cli("stats --compare", made("a.jsonl", "1..20"), made("b.jsonl", other))
    assert (result.exit_code, "no deal in common" in result.stderr) == (2, True)


def test_other_files_that_cannot_be_compared(made):
    one, two = made("one.jsonl", "1..5 --game moojub"), made("two.jsonl", "1..5 --game moojub --decks 2")
    assert "no deal in common" in cli("stats --compare", one, two).stderr
    assert "takes two files" in cli("stats --compare", one).stderr
    two.write_text(two.read_text("utf-8") + one.read_text("utf-8"))
    assert "more than one set of rules" in cli("stats --compare", one, two).stderr

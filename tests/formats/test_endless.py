"""An input that is far from what was asked for is refused before much of it has been read."""

import io

import pytest

from solitaire_solver import InputError
from solitaire_solver.formats.results.reading import rows_in
from solitaire_solver.formats.transcripts.many import deals_in
from solitaire_solver.support.sources import bounded_lines
from tests.formats.examples import CLEAN
from tests.support.helpers import cli
from tests.support.systems import not_on_windows

PROSE = "The rain had not let up since the morning, and nobody came.\n"


@pytest.mark.parametrize(
    ("unit", "most"),
    [(PROSE, 100_000), ("\n", 200_000), ("# a note\n", 1_000_000), ("word ", 2_100_000), ("draw\n", 600_000)],
)
@pytest.mark.parametrize("deals", [0, 2])
def test_a_file_of_deals(unit, most, deals):
    file, found = io.StringIO(CLEAN * deals + unit * (5_000_000 // len(unit))), []
    with pytest.raises(InputError, match=r"a deal must come within|more than 2,000,000 characters"):
        found.extend(deals_in(bounded_lines(file), [{}], 0))
    assert file.tell() < most
    if unit in (PROSE, "\n"):
        assert [isinstance(deal, InputError) for _, [deal] in found][: deals - 1] == [False] * (deals // 2)


def test_the_limit_is_for_each_gap():
    assert len(list(deals_in(bounded_lines(io.StringIO((CLEAN + "\n" * 40_000) * 4)), [{}], 0))) == 4


@pytest.mark.parametrize("unit", [PROSE, "\n", "1,"])
def test_a_file_of_results(unit):
    file = io.StringIO(unit * (5_000_000 // len(unit)))
    with pytest.raises(InputError):
        list(rows_in(bounded_lines(file), "rows"))
    assert file.tell() < 2_100_000


@not_on_windows("/dev/zero")
@pytest.mark.parametrize("command", ["stats", "batch", "strategy", "generate", "verify", "solve", "analyze --seed 1"])
def test_a_device_without_end(command):
    assert "/dev/zero is not text" in cli(command, "/dev/zero").stderr


def test_an_answer_without_end():
    assert "more than 2,000,000 characters" in cli("play", input="y" * 3_000_000).stderr

"""A batch under several values of a rule, and the plot of the win rate against it."""

import json

import pytest

from solitaire_solver import format_deal, numbered_deal
from solitaire_solver.studies.statistics.plot import figure_of
from solitaire_solver.studies.statistics.tallies import tally
from tests.support.helpers import cli
from tests.workers.test_faults import timeless


def rows_of(*arguments):
    return [json.loads(line) | {"seconds": 0} for line in cli("batch --json", *arguments).stdout.splitlines()]


@pytest.fixture(params=["seeds", "file"])
def deals(request, tmp_path):
    (file := tmp_path / "deals.txt").write_text("\n".join(format_deal(numbered_deal(seed)) for seed in range(1, 13)))
    return "1..12" if request.param == "seeds" else file


@pytest.mark.parametrize(
    ("several", "each"),
    [
        ("--draw 1 --draw 3 --draw 1", ["--draw 1", "--draw 3"]),
        ("--passes 2..3,unlimited --jobs 2", ["--passes 2", "--passes 3", "--passes unlimited"]),
        (
            "--draw 1,3 --no-worry-back --worry-back",
            [f"--draw {n} --{no}worry-back" for n in "13" for no in ("no-", "")],
        ),
        ("--scoring none,vegas", ["--scoring none", "--scoring vegas"]),
    ],
)
def test_the_rows_are_those_of_a_run_for_each_value(deals, several, each):
    apart = [rows_of(deals, "--jobs 1", options) for options in each]
    assert rows_of(deals, "--jobs 1", several) == [row for rows in zip(*apart, strict=True) for row in rows]


def test_text_and_the_summary_name_the_values(tmp_path):
    done = cli("batch 7..7 --draw 1,3 --passes 1 --jobs 1 --verdict-only")
    assert [line.split("\t")[:2] for line in done.stdout.splitlines()] == [["7", "draw 1"], ["7", "draw 3"]]
    assert done.stderr.splitlines()[2].startswith("  draw 3: 1 unwinnable")
    cli("batch 24..24 --draw 1,3 --jobs 1 --transcripts", tmp_path)
    assert ["draw: 1" in (tmp_path / name / "24.txt").read_text("utf-8") for name in ("draw-1", "draw-3")] == [1, 0]


@pytest.mark.parametrize("name", ["rows.csv", "rows.jsonl"])
def test_it_resumes_from_any_row_and_takes_more_values(deals, tmp_path, name):
    cli("batch --jobs 1 --draw 1,2,3", deals, "-o", whole := tmp_path / name)
    lines, part = whole.read_text("utf-8").splitlines(keepends=True), tmp_path / f"part-{name}"
    for kept in range(2, 8):
        part.write_text("".join(lines[:kept]) + lines[kept][:20], "utf-8")
        assert cli("batch --jobs 1 --draw 1,2,3", deals, "-o", part).exit_code == 0
        assert timeless(part) == timeless(whole)
    cli("batch --jobs 1 --draw 1", deals, "-o", grown := tmp_path / f"grown-{name}")
    assert "(12 done before)" in cli("batch --jobs 1 --draw 1,2,3", deals, "-o", grown).stderr
    assert timeless(grown) == timeless(whole)
    assert cli("batch --jobs 1 --draw 1,2,3 --rate", deals, "-o", grown).exit_code == 0
    assert [json.loads(line)["deals"] for line in cli("stats --json", grown).stdout.splitlines()] == [12] * 3
    before = whole.read_bytes()
    refused = cli("batch --jobs 1 --draw 1,2,4", deals, "-o", whole)
    assert (refused.exit_code, "made with rules" in refused.stderr, whole.read_bytes()) == (2, True, before)


def test_a_game_is_picked_by_its_rules(tmp_path):
    cli("batch 24..24 --draw 1,3 --moves --jobs 1 -o", file := tmp_path / "rows.jsonl")
    assert "several sets of rules" in cli("analyze --seed 24", file).stderr
    assert json.loads(cli("analyze --seed 24 --draw 1 --json", file).stdout)["rules"]["draw"] == 1


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        *((f"{it} --draw 1 --draw 3", "`batch` takes several") for it in ("--seed 1", "generate", "strategy 1..2")),
        ("--seed 1 --worry-back --no-worry-back", "more than once"),
        ("--seed 1 --seed 2", "more than once"),
        ("batch 1..2 --game moojub --game klondike", "more than once"),
        ("batch 1..2 --shuffle kpat --shuffle pysolfc", "more than once"),
        ("batch 1..2 --draw 1,3 --tally run.json", "one set of rules"),
        ("batch 1..2 --draw 1,,3", "draw must be"),
        ("batch 1..2 --draw 1..25", "from 1 to 24"),
        ("batch 1..2 --passes 3..1", "must rise"),
        ("batch 1..2 --passes 1..999999999", "must rise"),
        ("batch 1..2 --draw 1..24 --passes 1..24", "at most 200"),
        ("batch 1..2 --draw 1,2 --scoring vegas", "give the passes"),
        ("batch - --game moojub --decks 1,2", "one number of decks"),
    ],
)
def test_no_value_is_dropped_in_silence(tmp_path, monkeypatch, arguments, words):
    monkeypatch.chdir(tmp_path)
    done = cli(arguments)
    assert (done.exit_code, words in done.stderr, done.stdout) == (2, True, ""), done.stderr


def plotted(tmp_path, *batches):
    files = [tmp_path / f"{number}.jsonl" for number in range(len(batches))]
    for file, options in zip(files, batches, strict=True):
        cli("batch 1..30 --jobs 1", options, "-o", file)
    assert cli("stats", *files, "--plot", tmp_path / "plot.png").exit_code == 0
    tallies = tally([(file.name, file) for file in files]).all()
    return figure_of(tallies).axes, [100 * one.summary()["win_rate"] for one in tallies]


def test_the_win_rate_is_drawn_against_the_rule(tmp_path):
    (axes, *_), rates = plotted(tmp_path, "--draw 1,3 --passes unlimited,1,2")
    assert (axes.get_xlabel(), [it.get_text() for it in axes.get_xticklabels()]) == ("passes", ["1", "2", "unlimited"])
    curves = {bars.get_label(): list(bars.lines[0].get_ydata()) for bars in axes.containers}
    assert curves == {"draw 1": [rates[1], rates[2], rates[0]], "draw 3": [rates[4], rates[5], rates[3]]}


@pytest.mark.parametrize(
    ("batches", "against", "panels"),
    [
        (["--verdict-only"], "%", 2),
        (["--draw 1", "--draw 3"], "draw", 3),
        (["--draw 24 --passes 1"], "%", 2),  # with no win
        (["--draw 1,3 --scoring vegas"], "%", 4),  # which differ in the passes too
        (["--spaces any --spaces kings --verdict-only"], "spaces", 2),
        (["", "--game moojub"], "%", 4),
    ],
)
def test_no_panel_is_empty(tmp_path, batches, against, panels):
    axes, _ = plotted(tmp_path, *batches)
    assert (axes[0].get_xlabel(), [one.has_data() for one in axes]) == (against, [True] * panels)

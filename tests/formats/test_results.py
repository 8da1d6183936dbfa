import csv
import json
import shutil
from dataclasses import replace

import pytest

from solitaire_solver import format_deal, numbered_deal
from solitaire_solver.studies.statistics.intervals import paired_difference, wilson, win_interval
from tests.support.helpers import DATA, HARD_LOSS, cli
from tests.workers.test_faults import timeless

STORED = DATA.parent / "tests" / "stored"


def batch(*arguments):
    return cli("batch --jobs 1", *arguments)


def stats(*files):
    return [json.loads(line) for line in cli("stats --json", *files).stdout.splitlines()]


@pytest.fixture(params=["rows.jsonl", "rows.csv"])
def path(request, tmp_path):
    return tmp_path / request.param


@pytest.mark.parametrize(
    "other", ["--draw 1", "--no-worry-back", "--shuffle greenfelt", "--game moojub", "--max-score", "--moves"]
)
def test_a_file_of_other_rules_is_left_alone(path, other):
    batch("1..3 -o", path)
    before = path.read_bytes()
    refused = batch("1..6", other, "-o", path)
    assert (refused.exit_code, "left as it is" in refused.stderr, path.read_bytes()) == (2, True, before)


@pytest.mark.parametrize("text", ["my notes", "my notes\n", '{"a": 1}\n', "a,b\n1,2"])
def test_a_file_that_is_no_batch_is_left_alone(path, text):
    path.write_text(text)
    assert (batch("1..3 -o", path).exit_code, path.read_text("utf-8")) == (2, text)


def test_ranges_merge_in_order(path, tmp_path):
    for seeds in ("10..12", "20..22", "5..11", "1..25"):
        assert batch(seeds, "--moves -o", path).exit_code == 0
    batch("1..25 --moves -o", whole := tmp_path / f"whole{path.suffix}")
    assert timeless(path) == timeless(whole)


def test_unknown_rows_are_retried_only_when_asked(path):
    seeds = f"{HARD_LOSS - 1}..{HARD_LOSS + 1} --shuffle solvitaire"
    batch(seeds, "--backend dfs --memory 48M -o", path)
    batch(seeds, "-o", path)
    shutil.copy(path, first := path.with_stem("first"))
    assert stats(path)[0]["unknown"] == 1
    batch(seeds, "--retry-unknown -o", path)
    for files in ([path], [first, path], [path, first, path]):
        assert (stats(*files)[0]["deals"], stats(*files)[0]["unknown"]) == (3, 0)


def test_a_file_of_deals(path, tmp_path):
    deals, titles = tmp_path / "deals.txt", ['=HYPERLINK("x")', "007", "+1, Café"]
    texts = [format_deal(replace(numbered_deal(seed), title=title)) for seed, title in enumerate(titles)]
    deals.write_text("\n".join([texts[0], texts[1].replace("stock: ", "stock: XS "), texts[2]]), "utf-8")
    first = batch(deals, "--transcripts", tmp_path / "wins", "-o", path)
    assert (first.exit_code, "line 20: 'XS'" in first.stderr, stats(path)[0]["deals"]) == (2, True, 2)
    assert cli("verify", *(tmp_path / "wins").iterdir()).exit_code == 0
    deals.write_text("\n".join(texts), "utf-8")
    assert "3 deals" in (second := batch(deals, "-o", path).stderr)
    assert "2 done before" in second
    if path.suffix == ".csv":
        assert [row["title"] for row in csv.DictReader(path.open(encoding="utf-8"))] == [
            "'" + title for title in titles
        ]
    before = path.read_bytes()
    for others in ("\n".join(texts[::-1]), format_deal(numbered_deal(9), "cards")):
        deals.write_text(others, "utf-8")
        assert ("other deals" in batch(deals, "-o", path).stderr, path.read_bytes()) == (True, before)


def test_large_seeds_survive(path):
    seed = 10**60 + 1
    assert "no random sample" in batch(f"{seed}..{seed} --shuffle microsoft -o", path).stderr
    assert stats(path)[0]["hardest"][0]["seed"] == str(seed)


def test_format_1_still_opens_and_resumes(path):
    shutil.copy(STORED / f"batch-1{path.suffix}", path)
    assert "3 done before" in batch("1..5 -o", path).stderr
    assert stats(path)[0]["deals"] == 5


def test_stats(tmp_path):
    files = [tmp_path / name for name in ("a.jsonl", "b.csv", "moojub.csv")]
    for file, arguments in zip(files, ["1..60", "41..100", "1..50 --game moojub"], strict=True):
        batch(arguments, "-o", file)
    files[1].write_text(
        files[1].read_text("utf-8").replace("true", "TRUE").replace(",", ";").replace(".", ","), "utf-16"
    )
    rows = [json.loads(line) for line in batch("1..100 --json").stdout.splitlines()]
    lengths = sorted(row["length"] for row in rows if row["length"])
    klondike, moojub = stats(*files)
    assert (klondike["deals"], klondike["wins"]) == (100, len(lengths))
    assert (klondike["length"]["p50"], klondike["length"]["max"]) == (lengths[(len(lengths) - 1) // 2], lengths[-1])
    assert (sum(moojub["scores"].values()), moojub["scores"]["52"]) == (50, moojub["wins"])
    assert "95% interval" in cli("stats", *files, "--plot", tmp_path / "rates.png").stdout
    assert (tmp_path / "rates.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (",107,", ",107.0,", "3 wins"),
        ("seed,", "sep=,\nSeed,", "3 wins"),
        ("\n2,", "\n9.88E+19,", "line 3: '9.88E+19' is no seed; a spreadsheet"),
        (",123,", ",#N/A,", "line 3: '#N/A' is no length"),
        ("2,winnable", "2,", "line 3: this is no row of results: it has no verdict"),
    ],
)
def test_rows_that_were_saved_again(old, new, message):
    assert message in cli("stats -", input=(STORED / "batch-1.csv").read_text("utf-8").replace(old, new)).output


def test_files_that_disagree_are_refused(tmp_path):
    row = batch("1..1 --json").stdout
    (tmp_path / "rows.jsonl").write_text(row + row.replace('"winnable"', '"unwinnable"'))
    assert "disagree" in cli("stats", tmp_path / "rows.jsonl").stderr


def test_intervals():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)  # Newcombe's example (1998)
    assert win_interval(70, 11, 263) == (wilson(70, 263)[0], wilson(81, 263)[1])
    assert paired_difference(30, 10, 100) == pytest.approx((0.2, 0.0824, 0.3176), abs=1e-4)


def test_generate_is_the_winnable_seeds_in_order(tmp_path):
    wins = [line for line in batch("50..90 --draw 4").stdout.splitlines() if "\twinnable" in line]
    for jobs in (1, 2):
        assert cli(f"generate --count 12 --seed 50 --draw 4 --jobs {jobs}").stdout.splitlines() == wins[:12]
    row = cli("generate --count 1 --difficulty hard --moves --json --jobs 1").stdout
    assert cli("verify -", input=row).exit_code == 0
    assert json.loads(cli("analyze - --json", input=cli("deal -", input=row).stdout).stdout)["difficulty"] == "hard"
    short = cli("generate --count 9 --shuffle solvitaire --seed 2147483645 --jobs 1")
    assert (short.exit_code, "only" in short.stderr) == (2, True)


@pytest.mark.parametrize("options", ["--spaces any", "", "--spaces any --moves"])
@pytest.mark.parametrize("rows", [1, 2])
def test_a_row_that_is_cut_anywhere_is_neither_counted_nor_kept(path, options, rows):
    command = f"{8 - rows}..7 {options} -o"
    batch(command, path)
    whole, wanted = path.read_text("utf-8"), timeless(path)
    start = whole.rfind("\n", 0, -1) + 1
    for end in {*range(start, len(whole) - 1, 9), *range(len(whole) - 20, len(whole) - 1)}:
        path.write_text(whole[:end], "utf-8")
        assert [found["deals"] for found in stats(path)] == [1] * (rows - 1), whole[start:end]
        assert (batch(command, path).exit_code, timeless(path)) == (0, wanted), whole[start:end]

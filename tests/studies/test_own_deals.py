"""Deals from a file, and for each day."""

import json
import shutil
from datetime import date

import pytest

from solitaire_solver import Game, Rules, format_deal, numbered_deal, parse_deal, rate, solve, verify
from tests.support.helpers import DATA, HARD_LOSS, cli
from tests.workers.test_faults import timeless
from web.bridge.dealing import new_game

DEALS = [numbered_deal(seed) for seed in range(1, 31)]
WINNABLE = [deal for deal in DEALS if solve(deal).verdict.is_win]
STORED = DATA.parent / "tests" / "stored"


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "deals.txt").write_text("\n".join(map(format_deal, DEALS)))
    return path


def rows(*arguments):
    result = cli(*arguments, "--jobs 1 --json")
    assert result.exit_code == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_a_file_gives_all_its_winnable_deals_or_the_first_of_a_grade(file):
    found = rows("generate --moves", file)
    assert [(row["title"], row["rating"]) for row in found] == [(deal.name, rate(deal)) for deal in WINNABLE]
    assert all(verify(parse_deal(row["deal"]), row["moves"]).won for row in found)
    hard = [deal.name for deal in WINNABLE if deal.solitaire.grade() == "hard"]
    assert [row["title"] for row in rows("generate --difficulty hard --count 2", file)] == hard[:2]
    assert [int(row["seed"]) for row in rows("generate 1..30")] == [deal.seed for deal in WINNABLE]
    short = cli("generate --count 30 --jobs 1", file)
    assert (short.exit_code, len(short.stdout.splitlines())) == (2, len(WINNABLE))
    assert f"only {len(WINNABLE)} such deals were found in {file}, and 30 are needed" in short.stderr


def test_a_file_may_be_replaced_by_its_winnable_deals_only_with_force(file):
    file.write_text("\n".join(format_deal(numbered_deal(seed)) for seed in range(1, 121)))  # longer than a buffer
    expected = [row["title"] for row in rows("generate", file)]
    assert cli("generate", file, "-o", file).exit_code == 2
    cli("generate --jobs 1 --force", file, "-o", file)
    assert [row["title"] for row in timeless(file)] == expected


def test_levels_from_a_file_span_its_ratings(file):
    (under_way := Game(DEALS[0])).play("draw")
    file.write_text("\n".join([file.read_text(), format_deal(DEALS[0]), format_deal(under_way.position)]))
    made = cli(f"generate --levels {len(WINNABLE)} --jobs 1", file)
    assert (made.exit_code, "that of line 6 again" in made.stderr, "under way" in made.stderr) == (2, True, True)
    levels = json.loads(made.stdout)["levels"]
    assert [level["title"] for level in levels] == [deal.name for deal in sorted(WINNABLE, key=rate)]
    for level in levels:
        assert file.read_text().splitlines()[level["line"] - 6] == f"title: {level['title']}"
        assert (level["seed"], verify(parse_deal(" ".join(level["cards"])), level["moves"]).won) == (None, True)
    ends = json.loads(cli("generate --levels 2 --jobs 1", file).stdout)["levels"]
    assert [level["rating"] for level in ends] == [levels[0]["rating"], levels[-1]["rating"]]


def test_a_pack_has_one_set_of_rules(file):
    file.write_text(file.read_text() + "\n" + format_deal(numbered_deal(99, rules=Rules(1))))
    refused = cli("generate --levels 2 --jobs 1", file, "--pack", pack := file.with_name("pack.json"))
    assert (refused.exit_code, "one set of rules" in refused.stderr, pack.exists()) == (2, True, False)
    assert json.loads(cli("generate --levels 2 --jobs 1 --draw 1", file).stdout)["rules"]["draw"] == 1


def test_a_batch_rates_every_deal(file):
    ratings = list(map(rate, DEALS))
    for deals in (file, "1..30"):
        assert [row["rating"] for row in rows("batch --rate --verdict-only", deals)] == ratings
    assert cli("batch 1 --rate").stdout.endswith(f"\trating {ratings[0]:g}\n")
    assert "rating" not in rows("batch 1")[0]


@pytest.mark.parametrize("name", ["rows.jsonl", "rows.csv"])
@pytest.mark.slow
def test_ratings_are_added_to_rows_that_lack_them(tmp_path, name):
    cli("batch 3..9 --jobs 1 -o", path := tmp_path / name)
    before = path.read_text()
    assert len(rows("batch 1..12 --rate --recheck -o", path)) == 12
    cli("batch 1..12 --rate --recheck --jobs 1 -o", fresh := path.with_stem("fresh"))
    assert timeless(path) == timeless(fresh)
    assert [float(row["rating"]) for row in timeless(path)] == list(map(rate, DEALS[:12]))
    assert before.splitlines()[-1][:-30] in path.read_text()  # with its own time, as it was not solved again
    whole = path.read_bytes()
    assert rows("batch 1..12 --rate -o", path) == []
    path.write_bytes(whole[:-9])
    assert [row["seed"] for row in rows("batch 1..12 --rate -o", path)] == ["12"]


def test_an_old_file_gains_a_column_for_ratings(tmp_path):
    path = shutil.copy(STORED / "batch-1.csv", tmp_path)
    before = timeless(tmp_path / "batch-1.csv")
    rated = cli("batch --rate --jobs 1", f"{before[0]['seed']}..{before[-1]['seed']}", "-o", path)
    assert (rated.exit_code, "Added the columns" in rated.stderr) == (0, True), rated.stderr
    for old, new in zip(before, timeless(tmp_path / "batch-1.csv"), strict=True):
        assert (old.items() <= new.items(), float(new["rating"])) == (True, rate(numbered_deal(int(old["seed"]))))


@pytest.mark.parametrize("options", ["", "--difficulty hard --draw 1", "--game moojub --difficulty easy"])
def test_a_day_has_its_own_deal_whichever_day_the_list_starts_on(options):
    days = rows("generate --daily 2027-12-20 --count 80 --moves", options)
    assert [row["date"] for row in days[::36]] == ["2027-12-20", "2028-01-25", "2028-03-01"]
    assert len({row["deal"] for row in days}) == 80
    later = rows("generate --daily 2028-02-28 --moves", options)
    assert [row | {"seconds": 0} for row in later] == [row | {"seconds": 0} for row in days[70:]]
    for row in days[:10]:
        deal = parse_deal(json.dumps(row | {"moves": None}))
        assert (verify(deal, row["moves"]).won, row["difficulty"] in (None, deal.solitaire.grade())) == (True, True)


@pytest.mark.parametrize("grade", [None, "easy"])
def test_it_is_the_web_apps_deal_of_the_day(grade):
    [row] = rows(f"generate --daily {date(2027, 1, 1)} --count 1", f"--difficulty {grade}" if grade else "")
    assert new_game({"draw": "3"}, grade, "2027-01-01", 0)["transcript"]["deal"] == row["deal"]


def test_days_go_to_a_spreadsheet_from_any_number_of_cores(tmp_path):
    cli("generate --daily 2027-01-01 --jobs 2 -o", path := tmp_path / "days.csv")
    expected = [line.split()[:2] for line in cli("generate --daily 2027-01-01 --jobs 1").stdout.splitlines()]
    assert [[row["date"], row["seed"]] for row in timeless(path)] == expected != []


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("generate --daily 01/02/2027", "write year, month and day"),
        ("generate --daily 2027-02-29", "is not a date"),
        ("generate --daily 9999-12-30 --count 3", "past the year 9999"),
        ("generate --daily 2027-01-01 --seed 5", "cannot go with --seed"),
        ("generate --daily 2027-01-01 --shuffle kpat", "cannot go with --shuffle"),
        ("generate --daily 2027-01-01 1..5", "cannot go with a file or a range"),
        ("generate --daily 2027-01-01 --levels 5", "--daily is for a list"),
        ("generate --daily 2027-01-01 --draw 24 --passes 1 --time-limit 0.05 --jobs 2", "raise --time-limit"),
        ("generate 1..5 --seed 3", "either the deals"),
        ("generate 7", "no such deal was found in 7"),
        (f"generate {HARD_LOSS} --shuffle solvitaire --time-limit 0.01", f"seed {HARD_LOSS} is passed over"),
        ("generate 1..5 --levels 6", "6 are needed"),
        ("generate nothing.txt", "cannot read nothing.txt"),
        ("batch 1..5 --rate --game moojub", "a rating is for Klondike only"),
    ],
)
def test_what_is_refused(command, message):
    refused = cli(command)
    assert (refused.exit_code, message in refused.stderr) == (2, True), refused.stderr

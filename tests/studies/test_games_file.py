"""`strategy -o`: resuming it, summing it up, and reviewing a game of it."""

import csv
import json
from random import Random

import pytest

from solitaire_solver import analyze, format_deal, numbered_deal
from tests.support.helpers import DATA, cli
from tests.workers.test_faults import timeless

BOTH = "--player tips --player random"


@pytest.fixture(params=["games.jsonl", "games.csv"])
def path(request, tmp_path):
    return tmp_path / request.param


def played(*arguments):
    result = cli("strategy --jobs 1 --json", *arguments)
    assert result.exit_code == 0, result.stderr
    return [json.loads(line) | {"seconds": 0} for line in result.stdout.splitlines()]


def stats(*arguments):
    return [json.loads(line) for line in cli("stats --json", *arguments).stdout.splitlines()]


def deals_file(path, seeds):
    (file := path.with_name("deals.txt")).write_text("\n".join(format_deal(numbered_deal(seed)) for seed in seeds))
    return file


@pytest.mark.parametrize("options", ["", "--moves", "--scoring vegas"])
@pytest.mark.parametrize("from_a_file", [False, True])
@pytest.mark.slow
def test_it_resumes_wherever_it_was_cut(path, options, from_a_file):
    command = deals_file(path, range(1, 4)) if from_a_file else "1..3", BOTH, options, "-o", path
    summary, rows, whole = played(*command), timeless(path), path.read_bytes()
    ends = [index for index, byte in enumerate(whole) if byte == 10]
    for size in {*Random(1).sample(range(len(whole)), 25), *(end + step for end in ends for step in (-1, 0, 1))}:
        path.write_bytes(whole[:size])
        assert (played(*command), timeless(path)) == (summary, rows), size
        assert path.read_bytes().startswith(whole[: whole.rfind(b"\n", 0, size) + 1])
    assert [file.name for file in path.parent.glob("games*")] == [path.name]


def test_other_seeds_and_players_are_merged_in_and_only_those_asked_for_are_summed_up(path):
    played("4..9 --player tips -o", path)
    played("12..13 --player quick -o", path)
    assert played("1..6 --player random --player tips -o", path) == played("1..6 --player random --player tips")
    players = dict.fromkeys([1, 2, 3], ("random", "tips")) | dict.fromkeys([4, 5, 6], ("tips", "random"))
    players |= dict.fromkeys([7, 8, 9], ("tips",)) | dict.fromkeys([12, 13], ("quick",))
    expected = [(str(seed), player) for seed, names in players.items() for player in names]
    assert [(row["seed"], row["player"]) for row in timeless(path)] == expected
    assert [(row["player"], row["games"], row["gain"] is None) for row in stats(path)] == [
        *(("random", 6, True), ("tips", 9, False), ("quick", 2, True))
    ]


@pytest.mark.parametrize(
    ("first", "second", "cause"),
    [
        (f"strategy 1..2 {BOTH}", f"strategy 1..3 {BOTH} --draw 1", "made with rules"),
        (f"strategy 1..2 {BOTH}", f"strategy 1..3 {BOTH} --shuffle greenfelt", "made with shuffle"),
        (f"strategy 1..2 {BOTH}", f"strategy 1..3 {BOTH} --moves", "without --moves"),
        (f"strategy 1..2 {BOTH}", "batch 1..3", "holds the games of `strategy`"),
        ("batch 1..2", f"strategy 1..3 {BOTH}", "holds the results of a batch"),
        ("strategy 1 --player quick --moves", "solve 1", "left as it is"),
    ],
)
def test_a_file_of_other_work_is_left_alone(path, first, second, cause):
    cli(first, "--jobs 1 -o", path)
    before, refused = path.read_bytes(), cli(second, "--jobs 1 -o", path)
    assert (refused.exit_code, cause in refused.stderr, path.read_bytes()) == (2, True, before), refused.stderr


def test_a_repeated_game_or_the_input_is_not_added_to(path):
    played("1..2", BOTH, "-o", path)
    path.write_text(path.read_text() + path.read_text().splitlines(keepends=True)[-2])
    assert "out of order" in cli("strategy 1..3", BOTH, "-o", path).stderr
    assert "is the input" in cli("strategy", file := deals_file(path, [1]), "-o", file).stderr
    assert "--moves needs -o" in cli("strategy 1..3 --moves").stderr


def test_stats_says_what_strategy_did(path):
    summaries = played("1..60", BOTH, "--scoring standard -o", path)
    for summary, summed in zip(summaries, stats(path, path), strict=True):
        assert {name: summed[name] for name in summary.keys() - {"seconds", "shuffle"}}.items() <= summary.items()
        assert (summed["deals"], summed["losses"]) == (60, 60 - summary["wins"])
    assert "against tips" in cli("stats", path, "--plot", path.with_suffix(".png")).stdout
    assert path.with_suffix(".png").exists()


def test_stats_compares_a_player_with_what_can_be_won(path):
    [summary] = played("1..60 --player tips -o", path)
    cli("batch 1..60 --jobs 1 -o", batch := path.with_stem("batch"))
    [found] = stats(path, batch, "--compare")
    assert (found["only_first"], found["only_second"]) == (0, summary["winnable"] - summary["wins"])
    assert [row["wins"] for row in stats(path, batch)] == [summary["wins"], summary["winnable"]]
    played("1..2 --player random -o", path)
    assert "more than one player" in cli("stats --compare", path, batch).stderr


def test_stats_warns_of_a_deal_that_was_played_again_with_another_result(tmp_path):
    played("1 --player tips -o", first := tmp_path / "first.jsonl")
    (second := tmp_path / "second.jsonl").write_text(first.read_text().replace('"won": true', '"won": false'))
    summed = cli("stats --json", first, second)
    assert (json.loads(summed.stdout)["wins"], "only the first game counts" in summed.stderr) == (1, True)


def test_a_users_own_columns_do_not_make_games_of_a_batch(tmp_path):
    rows = list(csv.reader((DATA.parent / "tests" / "stored" / "batch-1.csv").read_text().splitlines()))
    with (marked := tmp_path / "marked.csv").open("w", newline="") as file:
        csv.writer(file).writerows([[*rows[0], "player", "won"], *([*row, "Ann", "nearly"] for row in rows[1:])])
    assert stats(marked) == stats(DATA.parent / "tests" / "stored" / "batch-1.csv") != []


def test_any_game_can_be_reviewed(path):
    played("2..3", BOTH, "--moves -o", path)
    played("2..3", BOTH, "--moves -o", lines := path.with_name("lines.jsonl"))
    for line in lines.read_text().splitlines():
        row = json.loads(line)
        picked = cli("analyze --json", path, "--seed", row["seed"], "--player", row["player"])
        assert (picked.stdout, picked.stderr) == (cli("analyze - --json", input=line).stdout, "")
        assert (
            json.loads(picked.stdout)["losing_move"]
            == analyze(numbered_deal(int(row["seed"])), row["moves"]).losing_move
        )
    review = cli("analyze --json --seed 3 --player random", path, "-o", page := path.with_suffix(".html"))
    assert ([one["move"] for one in json.loads(review.stdout)["review"]], page.exists()) == (row["moves"], True)


def test_a_game_on_a_deal_from_a_file_is_picked_by_its_line(path):
    played(deals_file(path, [1, 2]), "--player tips --moves -o", path)
    line = timeless(path)[1]["line"]
    assert cli("analyze", path, "--line", line).stdout.startswith("pysolfc 2: ")


@pytest.mark.parametrize(
    ("made", "asked", "message"),
    [
        ("--moves", "", "pick a game by --seed"),
        ("--moves", "--seed 2", "pick one by --player: tips, random"),
        ("--moves", "--player tips", "pick one by --seed"),
        ("--moves", "--seed 9", "has no row for --seed 9"),
        ("--moves", "--seed two", "takes a game number"),
        ("", "--seed 2 --player tips", "made without --moves"),
    ],
)
def test_a_game_that_cannot_be_picked(path, made, asked, message):
    played("1..2", BOTH, made, "-o", path)
    refused = cli("analyze", path, asked)
    assert (refused.exit_code, message in refused.stderr) == (2, True), refused.stderr


def test_a_file_of_this_release_is_summed_up_resumed_and_reviewed(path):
    path.write_bytes(stored := (DATA.parent / "tests" / "stored" / "0.3.0" / path.name).read_bytes())
    [summary] = played("1..3 --player tips --scoring vegas --moves -o", path)
    assert ([row["games"] for row in stats(path)], stats(path)[0]["mean_points"]) == ([3, 3], summary["mean_points"])
    played("1..4 --player tips --scoring vegas --moves -o", path)
    assert (path.read_bytes().startswith(stored), len(timeless(path))) == (True, 7)
    review = cli("analyze --json --review --seed 1 --player benchmarks.outside_tips:choose", path)
    assert json.loads(review.stdout)["points"] == int(timeless(path)[1]["points"])

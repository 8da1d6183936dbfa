"""The commands, given a video or several screenshots."""

import json

import pytest
from click.testing import CliRunner

from solitaire_cli.main import main
from solitaire_solver import analyze, format_deal, numbered_deal, parse_deal, read_transcript
from tests.support.recordings import careless, picture, tables_along, video_of, write_video

DEAL, MOVES = careless(11, 8)


def run(*arguments, typed=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=typed)


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    return video_of(tmp_path_factory.mktemp("recordings") / "game.mp4", DEAL, MOVES)


@pytest.mark.parametrize("name", ["game.txt", "game.json"])
def test_a_video_is_saved_as_a_transcript(video, tmp_path, name):
    row = json.loads(run("scan", video, "--json", "-o", tmp_path / name).stdout)
    deal, moves = read_transcript(tmp_path / name)
    assert (moves, row["moves"], row["rules"]["draw"], row["unsure"]) == (MOVES, list(MOVES), 3, [])
    assert (deal, row["hidden"]) == (parse_deal(row["deal"]), list(tables_along(DEAL, MOVES)[-1].hidden))
    assert "exists, and is left as it is" in run("scan", video, "-o", tmp_path / name).stderr


def test_the_other_commands_take_a_video(video):
    assert len(json.loads(run("analyze", video, "--json").stdout)["review"]) == len(MOVES)
    assert json.loads(run("hint", video, "--json").stdout)["plan"]
    assert "   1. " in run("play", video, "--undo", typed="quit\n").stdout
    assert "is a video, and this needs text" in run("verify", video).stderr
    assert "only Klondike" in run("scan", video, "--game", "moojub").stderr
    assert "is the input" in run("play", video, "-o", video, "--force").stderr


def test_each_game_of_a_video_has_its_row_and_its_file(tmp_path):
    games = [(DEAL, MOVES[:4]), careless(12, 4)]
    video = write_video(tmp_path / "two.mp4", [picture(table) for game in games for table in tables_along(*game)])
    (tmp_path / "game-part-2.txt").write_text("mine")
    assert (run("scan", video, "-o", tmp_path / "game.txt").exit_code, (tmp_path / "game.txt").exists()) == (2, False)
    rows = run("scan", video, "--json", "-o", tmp_path / "game.txt", "--force").stdout.splitlines()
    saved = [read_transcript(tmp_path / name).moves for name in ("game.txt", "game-part-2.txt")]
    assert [tuple(json.loads(row)["moves"]) for row in rows] == saved == [moves for _, moves in games]


def test_several_screenshots_and_one_at_the_prompt(tmp_path):
    paths = [tmp_path / f"Shot {number}.png" for number in range(3)]
    for path, table in zip(paths, tables_along(DEAL, MOVES), strict=False):
        picture(table).save(path)
    typed = f"scan {tmp_path}/none.png\n'{paths[2]}'\nquit\n"
    said = run("play", *paths[:2], "--draw", 3, "-o", tmp_path / "game.txt", typed=typed).stdout
    assert (read_transcript(tmp_path / "game.txt").moves, "none.png" in said) == (MOVES[:2], True)
    (tmp_path / "deal.txt").write_text(format_deal(DEAL))
    assert "deal.txt: this is no PNG" in run("hint", paths[0], tmp_path / "deal.txt").stderr


def thrown_away(span):
    deal, moves = read_transcript("data/klondike-thrown-away.txt")
    lost = analyze(deal, moves).losing_move
    return parse_deal(f"{format_deal(deal)}unordered: {span.format(lost=lost, next=lost + 1)}"), moves, lost


def test_a_review_blames_no_move_whose_order_was_not_seen():
    deal, moves, lost = thrown_away("{lost}-{next}")
    found = analyze(deal, moves, review=True)
    assert (found.losing_move, found.lost_among, found.outcome.kind) == (None, (lost, lost + 1), "open")
    assert {one.kind for one in found.review[lost - 1 : lost + 1]} == {"unordered"}
    assert (parse_deal(format_deal(deal)).unordered, found.deal_verdict) == (((lost, lost + 1),), "winnable")


@pytest.mark.parametrize("line", ["unordered: 3-4, 7", "Unordered : 3 – 4 7-7", "unordered: 3..4\nunordered: 7"])
def test_spans_as_a_person_may_type_them(line):
    assert parse_deal(f"{format_deal(numbered_deal(1))}{line}").unordered == ((3, 4), (7, 7))


def test_a_game_with_a_doubt_is_reviewed_and_has_no_verdict(tmp_path):
    (path := tmp_path / "game.txt").write_text(f"{format_deal(DEAL)}unsure: draw\nmoves: {', '.join(MOVES)}")
    row = json.loads(run("analyze", path, "--json").stdout)
    assert (row["verdict"], row["deal_verdict"], len(row["review"])) == ("unknown", "unknown", len(MOVES))
    assert "read that again" in run("analyze", path, "--draw", 1).stderr


def test_a_saved_game_under_way_does_not_know_its_pass(tmp_path):
    video = write_video(tmp_path / "late.mp4", [*map(picture, tables_along(DEAL, MOVES)[1:5])])
    run("scan", video, "-o", saved := tmp_path / "game.txt")
    assert [
        json.loads(run("hint", saved, "--json", *more).stdout)["unsure"].count("pass") for more in ((), ("--passes", 2))
    ] == [0, 1]

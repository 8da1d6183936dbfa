"""A pack, a level, a list of generated deals and a position in JSON are read like any deal."""

import csv
import json
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest

from solitaire_solver import Game, InputError, MoojubRules, Rules, hint, numbered_deal, parse_deal, solve
from tests.support.helpers import cli, piles_and_rules

STORED = Path(__file__).parents[1] / "stored"
PILES = "game", "columns", "hidden", "stock", "waste", "foundations", "current_pass"


def rows_of(*arguments, input=None):
    done = cli(*arguments, "--json", input=input)
    assert (done.exit_code, "Warning" in done.stderr) == (0, False), done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def assert_are_solved_afresh(rows, seeds, rules):
    wanted = [solve(numbered_deal(seed, rules=rules)) for seed in seeds]
    assert [(it["seed"], it["length"]) for it in rows] == [(str(it.deal.seed), it.length) for it in wanted]


@pytest.fixture(scope="module")
def pack():
    return json.loads(cli("generate 1..12 --levels 4 --draw 1 --passes 3 --jobs 1").stdout)


@pytest.mark.parametrize("saving", [{}, {"indent": 2}, {"indent": "\t", "sort_keys": True}])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_pack(pack, saving, encoding):
    content = json.dumps(pack, **saving).encode(encoding)
    rows = rows_of("batch - --jobs 1", input=content)
    assert_are_solved_afresh(rows, [level["seed"] for level in pack["levels"]], Rules(1, 3))
    assert [row["line"] for row in rows] == [1, 2, 3, 4]
    checked = [(row["level"], row["won"], row["length"]) for row in rows_of("verify -", input=content)]
    assert checked == [(level["level"], True, level["par"]) for level in pack["levels"]]


def test_a_pack_that_is_longer_than_any_line_of_a_deal(pack):
    text = json.dumps(pack | {"levels": [pack["levels"][0] | {"notes": [0] * 20_000}] * 40})
    assert len(text) > 2_000_000
    assert len(rows_of("verify -", input=text)) == 40
    assert "`batch` takes many deals" in cli("solve -", input=text).stderr


def test_one_level(pack):
    text, seed = json.dumps(level := pack["levels"][2], indent=1), level["seed"]
    for command in ("batch - --jobs 1", "solve -"):
        assert_are_solved_afresh(rows_of(command, input=text), [seed], Rules(1, 3))
    assert rows_of("verify -", input=text)[0]["won"]
    assert parse_deal(text) == numbered_deal(seed, rules=Rules(1, 3))
    assert rows_of("hint -", input=text)[0]["plan"]
    assert rows_of("solve - --after", str(len(level["moves"])), input=text)[0]["moves"] == []


def test_a_level_with_no_rules_is_never_solved_under_others(pack):
    text = json.dumps({name: value for name, value in pack["levels"][0].items() if name != "rules"})
    assert "give those of its pack" in cli("batch -", input=text).stderr
    assert rows_of("verify - --draw 1", input=text)[0]["won"]


def test_a_bad_level_is_named_and_the_others_are_checked(pack):
    first, second, third, _ = pack["levels"]
    levels = [first | {"moves": first["moves"][:-1]}, second | {"cards": second["cards"][1:]}, third]
    done = cli("verify -", input=json.dumps(pack | {"levels": levels}))
    assert [line[:18] for line in done.stdout.splitlines()] == ["level 1: Not a win", "level 3: A legal w"]
    assert (done.exit_code, "51 cards on line 2" in done.stderr) == (2, True)


@pytest.mark.parametrize("command", ["batch", "verify"])
def test_a_bad_pack(pack, command):
    for text, words in {
        json.dumps(pack)[:-99]: "one JSON object",
        json.dumps(pack) * 2: "alone in its file",
        json.dumps(pack | {"levels": []}): "no deal",
        json.dumps(pack | {"levels": [24]}): "not an object",
        json.dumps(pack | {"rules": {"draw": 3}}): 'differ in "rules"',
    }.items():
        done = cli(command, "-", input=text)
        assert (done.exit_code, words in done.stderr, done.stdout) == (2, True, ""), done.stderr


@pytest.mark.parametrize("name", ["deals.csv", "deals.jsonl"])
@pytest.mark.parametrize("moves", ["", "--moves"])
def test_generated_deals(tmp_path, name, moves):
    cli("generate --count 8 --draw 1 --jobs 1", moves, "-o", file := tmp_path / name)
    seeds = [row["seed"] for row in rows_of("generate --count 8 --draw 1 --jobs 1")]
    assert_are_solved_afresh(rows_of("batch --jobs 1", file), seeds, Rules(1))
    assert [(row["seed"], row["won"]) for row in rows_of("verify", file)] == [(seed, True) for seed in seeds]
    assert "`batch` takes many deals" in cli("solve", file).stderr
    assert cli("verify --draw 24 --passes 1", file).exit_code == 1


@pytest.mark.parametrize("name", ["rows.csv", "rows.jsonl"])
@pytest.mark.parametrize("command", ["batch", "strategy --player tips"])
def test_a_row_with_moves_stands_for_its_deal(tmp_path, command, name):
    cli(command, "1..8 --moves --jobs 1 -o", file := tmp_path / name)
    assert_are_solved_afresh(rows_of("batch --jobs 1", file), range(1, 9), Rules())


def test_a_pack_of_someone_elses_making(pack):
    levels = [{"cards": level["cards"], "moves": level["moves"]} for level in pack["levels"]]
    rows = rows_of("batch - --jobs 1", input=json.dumps({"draw": 1, "passes": 3, "levels": levels}))
    wanted = rows_of("batch - --jobs 1", input=json.dumps(pack))
    assert [(row["rules"], row["length"]) for row in rows] == [(row["rules"], row["length"]) for row in wanted]


def test_csv_that_was_saved_again(tmp_path):
    cli("generate --count 3 --moves --jobs 1 -o", file := tmp_path / "deals.csv")
    wanted, cells = [row["deal"] for row in rows_of("batch --jobs 1", file)], csv.reader(file.read_text().splitlines())
    with (sheet := tmp_path / "sheet.csv").open("w", encoding="utf-16", newline="") as out:
        csv.writer(out, delimiter=";").writerows([["Our deals"], *cells])
    table = pd.read_csv(file)
    table.assign(deal=table.deal.str.replace(" / ", "\n")).to_csv(frame := tmp_path / "frame.csv")
    for saved, lines in ((sheet, [3, 4, 5]), (frame, [2, 10, 18])):
        rows = [json.loads(line) for line in cli("batch --jobs 1 --json", saved).stdout.splitlines()]
        assert [(row["deal"], row["line"]) for row in rows] == list(zip(wanted, lines, strict=True))


@pytest.mark.parametrize("name", ["0.2.0/pack.json", "0.2.0/generated.jsonl", "0.3.0/pack.json", "0.3.0/daily.csv"])
def test_those_of_earlier_releases(name):
    solved, checked = rows_of("batch --jobs 1", STORED / name), rows_of("verify", STORED / name)
    assert [row["length"] > 50 for row in solved] == [row["won"] for row in checked] == [True] * len(solved)


def as_json(deal, **changes):
    rules = {name: getattr(deal.rules, name) for name in deal.rules.__slots__}
    return json.dumps({name: getattr(deal, name) for name in PILES} | {"rules": rules} | changes)


@pytest.mark.parametrize("rules", [Rules(), Rules(1, 3), MoojubRules(), MoojubRules("free", 2)], ids=str)
def test_every_position_of_a_game_as_json(rules):
    game = Game(deal := numbered_deal(24, rules=rules))
    for move in solve(deal).moves[:-1]:
        game.play(move)
        read = parse_deal(as_json(game.position))
        assert (as_json(read), Game(read).legal_moves()) == (as_json(game.position), game.legal_moves())
        if isinstance(rules, Rules) and game.view.piles.cards().count("??") > 1:
            assert piles_and_rules(parse_deal(as_json(game.view))) == piles_and_rules(game.view)


def test_a_position_is_never_taken_for_its_number_and_keeps_its_doubts():
    deal = numbered_deal(24)
    [row] = rows_of("hint -", input=as_json(deal, shuffle="pysolfc", seed=24, title=None, unsure=[]))
    assert tuple(row["plan"]) == hint(deal).plan
    assert parse_deal(as_json(deal, unsure=["AC"])).unsure == ("AC",)
    in_floats = as_json(deal, hidden=[*map(float, deal.hidden)], current_pass=2.0, format=1.0)  # as Lua writes them
    assert (parse_deal(in_floats).hidden, parse_deal(in_floats).current_pass) == (deal.hidden, 2)
    assert parse_deal(as_json(deal, current_pass=None, currentPass=3)).current_pass == 3
    bare = json.dumps({"columns": deal.columns, "stock": deal.stock})
    assert parse_deal(bare) == replace(deal, shuffle=None, seed=None)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"columns": "AC"}, "list of lists"),
        ({"columns": [["1X"]] * 7}, "'1X' in column 1"),
        ({"hidden": [0, 1]}, "for each column"),
        ({"hidden": [0, 1, 2, 3, 4, 5, 9]}, "9 cannot be hidden"),
        ({"hidden": [0] * 7}, "cannot lie on"),
        ({"stock": 24}, "list of cards"),
        ({"waste": ["AC"]}, "AC is repeated"),
        ({"current_pass": 0}, "cannot be pass 0"),
        ({"current_pass": "two"}, "one whole number"),
        ({"current_pass": 1, "pass": 2}, "one whole number"),
        ({"unsure": "AC"}, "must be a list"),
        ({"cards": []}, "not both"),
        ({"game": "moojub", "rules": {}}, "4 columns"),
    ],
)
def test_a_bad_position(changes, words):
    with pytest.raises(InputError, match=words):
        parse_deal(as_json(numbered_deal(24), **changes))

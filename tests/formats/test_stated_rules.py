"""A rule that is written down is never ignored, and a number brings its program's rules."""

import json

import pytest

from solitaire_solver import InputError, MoojubRules, Rules, format_deal, numbered_deal, parse_deal, solve
from solitaire_solver.formats.deals.layouts.table import WRITTEN
from tests.formats.examples import CLEAN, DEAL, kpat_save, read
from tests.support.helpers import cli

SAID = {
    Rules(1): [
        *("Klondike draw 1", "Turn one", "Klondike by ones", "DrawCount: 1", "draw_count = 1", "Klondike (Draw-1)"),
        *("I play draw one", "1-card draw", "One card at a time", "=== FLIP 1 ===", "Draw1", "Game: Klondike, draw 1"),
        *("Draw: 1 card", "Turn,one,,", "Single card Klondike", "Mode: draw one", "Draw one:"),
        *("Klondike #4 draw 1", "Game #12, draw 1", "klondike_draw_1", "KlondikeDrawOne"),
    ],
    Rules(3, 1): ["no redeals", "No re-deal.", "one pass", "Only once through the deck", "single pass"],
    Rules(3, 3): ["two redeals", "3 passes"],
    Rules(1, 1): ["draw 1 with no redeals"],
    Rules(3, 3, scoring="vegas"): ["Vegas", "Vegas scoring", "Klondike by threes, Las Vegas rules"],
    Rules(1, 1, scoring="vegas"): ["Turn one, Vegas", "Vegas\nDraw one", "Vegas\ndraw: 1"],
    Rules(worry_back=False): ["no worry-back", "Klondike without worrying back"],
    Rules(spaces="any"): ["any card in an empty column"],
}
UNCLEAR = {
    "draw: 1": [
        *("I think that my app may draw 1", "not draw three", "drw 1", "turn: 1", "Klondike 1 card", "Deal one"),
        *("Turn one\nTurn three", "cards per draw: 1", "My app flips over one card"),
        *("Klondike Deal 1", "Cards are turned one by one", "Turn over one", "Draw I", "CardsToDraw: 1", "Turn 2"),
        *("Flip once", "from https://example.org/game draw 1", "Easy Klondike, one card"),
    ],
    "passes: 3": [
        "Stock is dealt only once",
        "No reshuffle",
        "Three deals",
        "No second pass",
        "MaxRounds: 1",
        "Redeals: 2",
        "Casino Klondike",
        "Vegas with my aunt",
        "You may go through the deck a few times",
    ],
    "worry-back: no": ["Foundation to tableau not allowed", "Cards cannot come back from the foundations"],
    "spaces: any": [
        "Kings only: no",
        "Kings not required",
        "Empty columns can be filled with anything",
        "empty columns: any card",
    ],
}


@pytest.mark.parametrize(("rules", "line"), [(rules, line) for rules, lines in SAID.items() for line in lines])
def test_plain_words_set_the_rule(rules, line):
    assert read(f"{line}\n{CLEAN}")[0].rules == read(f"{CLEAN}\n{line}")[0].rules == rules
    assert read(f"{line}\n{CLEAN}")[2] == ""
    for format in set(WRITTEN) - {"text"}:
        assert parse_deal(f"{line}\n{format_deal(DEAL, format)}").rules == rules


@pytest.mark.parametrize(("setting", "line"), [(setting, line) for setting, lines in UNCLEAR.items() for line in lines])
def test_other_words_of_a_rule_are_refused_unless_it_is_settled(setting, line):
    name, value = setting.split(": ")
    with pytest.raises(InputError, match=f"line 1: .* write the rule as in `{name}: "):
        parse_deal(f"{line}\n{CLEAN}")
    wanted = parse_deal(f"{setting}\n{CLEAN}").rules
    assert read(f"{line}\n{setting}\n{CLEAN}")[0].rules == wanted
    option = "--no-worry-back" if value == "no" else f"--{name} {value}"
    assert parse_deal(cli("deal -", option, input=f"{line}\n{CLEAN}").stdout).rules == wanted


@pytest.mark.parametrize("line", ["Yukon", "We build down by suit", "The stock is listed in reverse", "with jokers"])
def test_what_no_setting_can_say_is_refused(line):
    with pytest.raises(InputError, match="line 1: "):
        parse_deal(f"{line}\n{format_deal(DEAL)}")


@pytest.mark.parametrize(
    "line",
    [
        "title: Vegas, draw 1",
        "# no redeals",
        "Good luck  # turn one",
        "Deal 1",
        "My turn",
        "From Agnes",
        "Casino night",
        "One step at a time",
        "Game 2 draw",
        "Reverse engineered",
    ],
)
def test_a_title_or_a_comment_is_never_a_rule(line):
    assert read(f"{line}\n{CLEAN}")[0].rules == Rules()


def test_a_setting_or_an_option_comes_first():
    assert read(f"Turn one\ndraw: 2\n{CLEAN}")[0].rules == read(f"Turn one\n{CLEAN}", draw=2)[0].rules == Rules(2)
    assert read(f"Vegas\n{CLEAN}", draw=1)[0].rules == Rules(1, 1, scoring="vegas")
    with pytest.raises(InputError, match="`passes: 1`"):
        read(f"Vegas\n{CLEAN}", draw=2)


def test_in_a_label_or_a_field():
    assert parse_deal(CLEAN.replace("stock:", "stock (draw 1):")).rules == Rules(1)
    assert parse_deal(CLEAN.replace("stock:", "draw pile (24 cards):")).rules == Rules()
    document = json.loads(format_deal(DEAL, "solvitaire"))
    for field, rules in (({"drawCount": 1}, Rules(1)), ({"format": 1, "mode": "Vegas"}, Rules(scoring="vegas"))):
        assert read(json.dumps(document | field))[0].rules == rules
    assert parse_deal("Moojub\n" + format_deal(DEAL, "cards")).rules == MoojubRules()


def test_turns_of_a_game_are_no_rule():
    assert read(f"{CLEAN}Turn 1: AC t3 f\nTurn 2: draw")[0].rules == Rules()
    with pytest.raises(InputError, match=r"line 9: .*`draw: 1`"):
        read(f"{CLEAN}Turn one\nAC t3 f")


@pytest.mark.parametrize(
    ("text", "draws"),
    [
        (f"Turn one\n\n{CLEAN}\n{CLEAN}", [1, 1]),
        ("Turn one\n" + format_deal(DEAL, "cards") * 2, [1, 1]),
        (f"Turn one\n\n{CLEAN}\nTurn three\n{CLEAN}\n{CLEAN}", [1, 3, 1]),
        (f"{CLEAN}\nTurn one\n{CLEAN}\n{CLEAN}", [3, 1, 3]),
        (f"Turn one\n{CLEAN}\n{CLEAN}\ndraw: 2\n{CLEAN}", [1, 2]),  # the second may be at either, and is refused
        (f"My Vegas nights\n\n{format_deal(DEAL)}\n{CLEAN}", [3]),
    ],
)
def test_in_a_file_of_many(text, draws):
    result = cli("batch - --json --jobs 1", input=text)
    assert [json.loads(line)["rules"]["draw"] for line in result.stdout.splitlines()] == draws
    assert result.exit_code == (0 if len(draws) == text.count("TC TS AD") else 2)


KPATS = {
    "": Rules(1),
    "--draw 3": Rules(3, worry_back=False),
    "--draw 3 --worry-back": Rules(3),
    "--no-worry-back": Rules(1, worry_back=False),
}


@pytest.mark.parametrize(("options", "rules"), KPATS.items())
@pytest.mark.parametrize(
    "command",
    [
        *(f"{command} --seed 4 --shuffle kpat" for command in ("solve", "deal", "analyze", "hint")),
        *("batch 4..4 --shuffle kpat --jobs 1", "strategy 4..4 --shuffle kpat --player tips --jobs 1"),
        "generate --count 1 --shuffle kpat --jobs 1",
        "deal -",
    ],
)
def test_a_kpat_number_has_kpats_rules(command, options, rules):
    row = json.loads(cli(command, options, "--json", input='{"shuffle": "kpat", "seed": 4}').stdout)
    assert Rules(**row["rules"]) == rules


def test_the_verdicts_are_kpats():
    assert solve(numbered_deal(4, shuffle="kpat")).verdict == "winnable"
    assert numbered_deal(4, shuffle="kpat", rules=Rules()).rules == numbered_deal(4).rules == Rules()
    assert [cli("756 --shuffle kpat --draw 3", more).exit_code for more in ("", "--worry-back")] == [1, 0]
    assert "draw 1" in cli("play 4 --shuffle kpat").stdout
    assert read(kpat_save(numbered_deal(4, shuffle="kpat"), []), draw=3)[0].rules == Rules(3, worry_back=False)


@pytest.mark.parametrize(
    ("command", "shuffle"),
    [
        ("batch #ms7", "pysolfc"),
        ("batch #ms7..9", "pysolfc"),
        ("batch #ms31999..32000", "pysolfc-ms"),
        ("generate --count 1 --seed #ms7", "pysolfc"),
        ("strategy ms7..ms8 --player tips", "pysolfc"),
    ],
)
def test_a_number_as_pysolfc_shows_it_is_at_draw_1(command, shuffle):
    rows = [json.loads(line) for line in cli(command, "--jobs 1 --json").stdout.splitlines()]
    assert {(row["shuffle"], row["rules"]["draw"]) for row in rows} == {(shuffle, 1)}


@pytest.mark.parametrize(
    ("seed", "stock"),
    [
        (32000, "3C 9S TD QH 3D"),
        (2147483647, "2C AH 2D 9H 5D"),
        (2147483648, "9C AH 4H JS TS"),
        (4294967296, "7S AS 4S JS 9H"),
        (8589934591, "JC 7H 2H 3C 5H"),
    ],
)
def test_large_ms_numbers(seed, stock):
    """As the package pysol-cards deals them."""
    assert f"stock: {stock}" in cli(f"deal #ms{seed}").stdout

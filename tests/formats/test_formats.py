import io
import json
from dataclasses import replace
from random import Random

import pytest

from solitaire_solver import InputError, MoojubRules, Rules, format_deal, numbered_deal, parse_deal, read_deal, solve
from solitaire_solver.formats.deals.layouts.table import WRITTEN
from solitaire_solver.games.moves import deal_after
from solitaire_solver.games.shuffles import generators
from solitaire_solver.games.shuffles.numberings import NUMBERINGS
from tests.formats.examples import start
from tests.support.helpers import DATA, cli

pytestmark = pytest.mark.filterwarnings("ignore::solitaire_solver.InputWarning")
DEAL = numbered_deal(24)
CLEAN = """\
stock: TC TS AD 4D QS 3H 3S JH TD KC 8H 8S 4S 4H KS 6D 8D 7C JD 9D 2H QD 3D AS
1: 5C
2: [7H] 9H
3: [2D 9S] AC
4: [5D QH 5S] 8C
5: [QC 2C JS 3C] 7D
6: [5H 7S KD 9C JC] 6S
7: [4C AH 2S 6C 6H TH] KH
"""
BARE = CLEAN.replace("[", "").replace("]", "")
SYMBOLS = str.maketrans({"C": "♣\ufe0f", "D": "♦\ufe0f", "H": "♥", "S": "♤"})


@pytest.mark.parametrize(
    ("shuffle", "seed", "first"),
    [
        ("pysolfc", 1, "QH 7H 5D JC 9H"),
        ("pysolfc", 32000, "QS 3H 6D 8D JS"),
        ("solvitaire", 22, "8D QH 8S 6H 5D"),
        ("klondike-solver", 2**31 - 1, "5S 6C 9C 6D QS"),
        ("greenfelt", 815, "JD TD 8S 3S KC"),
        ("kpat", 1130951477, "2C 3D JD 8D 2D"),
        ("microsoft", 37529377358585594134454298882350599254635682470701937210952436445911, "6C QH 4H 9H 9S"),
    ],
)
def test_numberings(shuffle, seed, first):
    assert format_deal(numbered_deal(seed, shuffle=shuffle), "cards").startswith(first)
    for outside in ((seeds := NUMBERINGS[shuffle].seeds).start - 1, seeds.stop):
        with pytest.raises(InputError, match=f"from {int(shuffle == 'kpat')} to {seeds.stop - 1}"):
            numbered_deal(outside, shuffle=shuffle)


@pytest.mark.parametrize("format", WRITTEN)
def test_every_format_round_trips(format):
    for seed in range(60):
        deal = numbered_deal(seed)
        assert start(parse_deal(format_deal(deal, format))) == start(deal)


@pytest.mark.parametrize("rules", [Rules(5, 2, False), MoojubRules(), MoojubRules("free", 2)])
def test_text_keeps_the_rules_and_the_title(rules):
    deal = replace(numbered_deal(7, rules=rules), shuffle=None, seed=None, title="Game: #7, AS = 1")
    assert parse_deal(format_deal(deal)) == deal


@pytest.mark.parametrize("rules", [Rules(), Rules(1, 3, False)])
def test_every_point_of_a_win_reads_back_winnable(rules):
    for result in (solve(numbered_deal(seed, rules=rules)) for seed in (1, 24, 26)):
        for played in range(len(result.moves or ()) + 1 if result.moves else 0):
            deal = deal_after(result.deal, result.moves[:played])
            assert parse_deal(format_deal(deal)) == deal
            assert solve(deal).verdict.is_win
            if start(deal).current_pass == 1:
                assert start(parse_deal(format_deal(deal, "solvitaire"))) == start(deal)


def test_other_solvers_directions():
    assert json.loads(format_deal(DEAL, "solvitaire"))["stock"][-1] == "10C"
    assert json.loads(format_deal(DEAL, "solvitaire"))["tableau piles"][2] == ["2d", "9s", "AC"]
    assert " 3: AC -9S-2D\n" in format_deal(DEAL, "diagram")
    assert format_deal(DEAL, "klondike-solver").startswith("051073022")
    assert start(parse_deal("# mine\nGame: 8721\n")) == start(numbered_deal(8721, shuffle="klondike-solver"))


@pytest.mark.parametrize(
    "text",
    [
        BARE,
        CLEAN.lower().replace("tc", "10c").replace(" ", ", "),
        CLEAN.translate(SYMBOLS),
        "Seed: 5\n-----\n" + CLEAN.replace("stock:", "Stock (24 cards):"),
        CLEAN.replace(":", " -"),
        "As dealt on Tuesday\nDate: 2026-03-01\n\n# a comment\n"
        + CLEAN.replace("\n", "  # more\r\n\r\n")
        + "Good luck",
        CLEAN.replace(":", ".").replace("stock.", "Stock ="),
        CLEAN.replace("\n", "\nColumn ").removesuffix("Column "),
        CLEAN.replace(": ", ";").replace(" ", ";").replace("\n", ";;;\n"),
        "".join(f'"{line}",,\n' for line in CLEAN.splitlines()),
        CLEAN.replace(" KC ", "\n  KC ").replace(" ", "\u00a0"),
        CLEAN.replace("7H]", "??]"),
        "Foundations: H-0 C-0 D-0 S-0\n" + format_deal(DEAL, "pysol").replace("Talon:", "Talon: ==>"),
        format_deal(DEAL, "pysol").replace("\n: ", "\n"),
        format_deal(DEAL, "cards").replace(" ", "\n"),
        format_deal(DEAL, "cards").replace(" ", ""),
        "```json\n// mine\n" + format_deal(DEAL, "solvitaire") + "```\n",
        "\n".join(format_deal(DEAL, "cards")[n : n + 39] for n in range(0, 156, 39)),
        "\n".join(format_deal(DEAL, "columns").splitlines()[-1:] + format_deal(DEAL, "columns").splitlines()[:-1]),
        "1,2,3,4,5,6,7\n" + format_deal(DEAL, "rows").replace("   ", ",").replace(" ", ","),
    ],
)
def test_as_people_type_it(text):
    assert start(parse_deal(text)) == start(DEAL)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("format", WRITTEN)
def test_as_windows_saves_it(encoding, format):
    text = "Café’s deal\n" * (format != "solvitaire") + format_deal(DEAL, format)  # noqa: RUF001
    assert start(read_deal(io.BytesIO(text.replace("\n", "\r\n").encode(encoding)))) == start(DEAL)


UNDER_WAY = (DATA / "klondike-under-way.txt").read_text("utf-8")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no deal"),
        (CLEAN.replace("5S", "5X"), "line 5: '5X' is not a card"),
        (CLEAN.replace("5S", "TC"), r"TC is repeated \(lines 1 and 5\); 5S is missing"),
        (CLEAN.replace(" 5S", ""), "line 5: column 4 has 3 cards .*5S is missing"),
        (BARE.replace(" 5S", "").replace("9H", "5S 9H"), "line 3: column 2 has 3 cards .*line 5: column 4 has 3"),
        (CLEAN.replace(" 5S", "").replace("7H", "7H 5S"), "line 3: .* 2 cards face down"),
        (CLEAN.replace("[2D 9S] AC", "[2D] 9S AC"), "line 4: AC cannot lie on 9S"),
        (CLEAN.replace("[7H] 9H", "[7H 9H]"), "line 3: .*turns up by itself"),
        (CLEAN.replace("[7H] 9H", "7H [9H]"), "line 3: .*out of place"),
        (CLEAN.replace("[7H] 9H", "[7H 9H"), "line 3: .*not closed"),
        (CLEAN.replace("1: 5C\n", "1:\n").replace("AS", "AS 5C"), "hold 25 cards"),
        (CLEAN.replace("1: 5C\n", ""), "column 1 is not given"),
        (CLEAN.replace("2:", "1:"), "line 3: '1' is given twice"),
        (CLEAN.replace("stock", "stok"), "line 1: 'stok' is not a pile"),
        (CLEAN.replace("7H] 9H", "??] ??"), "face-up `..`"),
        ("drwa: 1\n" + CLEAN, "line 1: 'drwa' is not a setting"),
        ("Redeals: 2\n" + CLEAN, "line 1: 'redeals' is not a setting"),
        ("draw: 25\n" + CLEAN, "line 1: draw must be .* 1 to 24"),
        ("draw: 1\ndraw: 3\n" + CLEAN, "line 2: draw is set twice"),
        ("passes: 2\npass: 3\n" + CLEAN, "cannot be pass 3"),
        ("decks: 2\n" + CLEAN, "decks is a setting of moojub"),
        ("format: 2\n" + CLEAN, "later release"),
        (CLEAN + "foundations: AH", "AH is repeated"),
        (CLEAN + CLEAN, "two packs or more"),
        (format_deal(DEAL, "columns").replace("\n", " ", 1), "neither columns"),
        (format_deal(DEAL, "klondike-solver")[:93], "31 cards"),
        ("5.10730220521211E+154", "spreadsheet"),
        (format_deal(DEAL, "solvitaire")[:-9], "not one JSON object"),
        ('{"a": ' + "[" * 60_000, "nested too deeply"),
        ("#" * 70_000 + "\n" + CLEAN, "at most 65,536 characters"),
    ],
    ids=lambda text: repr(text[:30]),
)
def test_errors_name_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        parse_deal(text)


def test_the_command_adds_what_to_do():
    assert "`batch` takes many" in cli("-", input=CLEAN + CLEAN).stderr
    assert "`hint`" in cli("-", input=CLEAN.replace("2D 9S", "?? ??")).stderr


def test_fuzz_ends_in_a_deal_or_a_clear_error():
    random, read = Random(1), 0
    texts = [format_deal(DEAL, format) for format in WRITTEN] + [
        UNDER_WAY,
        "Game: 5",
        "game: moojub\n" + format_deal(DEAL, "cards"),
    ]
    texts.append(
        json.dumps(
            {"format": 1, "game": "klondike", "rules": {"draw": 3}, "shuffle": "pysolfc", "seed": "1", "deal": CLEAN}
        )
    )
    scraps = [
        *'[]<>():,\n\n  "{}#-0189?',
        "??",
        "KS",
        "10h",
        "null",
        "[]",
        "{}",
        "true",
        "1e9",
        "²",
        "\x00",
        "♠",
        "waste:",
        "8:",
        "pass: 0\n",
    ]
    for _ in range(6000):
        text = random.choice(texts)
        for _ in range(random.randint(1, 3)):
            at = random.randrange(len(text) + 1)
            text = text[:at] + random.choice(["", *scraps]) + text[at + random.choice([0, 0, 1, 2, 3, 12]) :]
        try:
            deal = parse_deal(text)
        except InputError:
            continue
        read += 1
        assert parse_deal(format_deal(deal)).piles == deal.piles, text
    assert read > 150


def test_the_twister_draws_as_pythons_does():
    seeds, pack = [0, 32000, 2**32 - 1, 2**32, 2**64 - 1, 2**64, 7, 2**64 + 5, 10**20 - 1], bytes(range(104))
    for seed, shuffled in zip(seeds, generators.python_shuffles(seeds, pack, pack), strict=True):
        fraction, cards = Random(seed).random, bytearray(pack)
        for place in range(103, 0, -1):
            other = int(fraction() * (place + 1))
            cards[place], cards[other] = cards[other], cards[place]
        assert shuffled == cards

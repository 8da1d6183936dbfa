"""The answer is for the game that the user has, however it was given; or the message names the cause."""

import json
import pickle
import re

import pytest

from solitaire_solver import InputError, InputWarning, MoojubRules, Rules, format_deal, numbered_deal, parse_deal, solve
from tests.formats.examples import CLEAN, DEAL, read, start
from tests.support.helpers import DATA, cli

STOCK, COLUMNS = CLEAN.removeprefix("stock: ").split("\n", 1)
BACKWARDS = STOCK.split()[::-1]
SEEN = format_deal(DEAL.as_seen()).partition("\n1:")[1] + format_deal(DEAL.as_seen()).partition("\n1:")[2]
ONE_DRAWN = f"draw: 1\nstock: 23\nwaste: TC{SEEN}"
LOST_AT_3, LOST_AT_BOTH = 7, 68


@pytest.mark.parametrize(
    "label", ["stock from its end", "Stock (drawn from the right)", "deck, last card first", "stock (from the back)"]
)
@pytest.mark.parametrize("columns", [COLUMNS, re.sub(r"\d: |[][]", "", COLUMNS)], ids=["labelled", "bare"])
@pytest.mark.parametrize("gap", [" ", "\n"])
def test_a_stock_may_be_written_from_its_end(label, columns, gap):
    stock = f"{label}: {' '.join(BACKWARDS[:12])}{gap}{' '.join(BACKWARDS[12:])}\n"
    assert start(read(stock + columns)[0]) == start(read(columns + stock)[0]) == start(DEAL)


def test_a_whole_pack_may_be_written_from_its_end():
    for deal in (DEAL, numbered_deal(1, rules=MoojubRules())):
        pack = " ".join(format_deal(deal, "cards").split()[::-1])
        assert parse_deal(f"deck from its end: {pack}", rules=deal.rules).solitaire == deal.solitaire


@pytest.mark.parametrize("remark", ["reversed", "not drawn from the end", "isn't drawn from the back", "from the end?"])
def test_a_label_that_may_mean_either_order_is_refused_with_the_plain_one(remark):
    with pytest.raises(InputError, match="`stock from its end:`"):
        parse_deal(f"stock ({remark}): {STOCK}\n{COLUMNS}")


@pytest.mark.parametrize("command", ["solve", "analyze", "hint"])
def test_a_printed_table_says_which_card_is_drawn_first(command):
    assert "(the 10♣ is drawn first)" in cli(command, "-", input=CLEAN).stdout


@pytest.mark.parametrize(
    "top",
    [
        "stock: 23\nwaste top: TC",
        "stock: 23\nTop of the waste: 10c",
        "FOUNDATIONS:   H: --   D: --   C: --   S: --\nSTOCK: 23 cards   WASTE top: TC\n\nTABLEAU:",
        "\x1b[1mSTOCK: 23\xa0cards\xa0\xa0WASTE\xa0top: \x1b[31mTC\x1b[0m",
        "Stock: 23    Waste: 10♣    Foundations: -",
        "foundations: hearts: none, diamonds: 0, clubs: spades: # all empty\nwaste (top): TC  stock: 23",
    ],
)
def test_the_piles_above_the_columns(top):
    assert read(f"draw: 1\n{top}{SEEN}") == read(ONE_DRAWN)


@pytest.mark.parametrize(
    "up",
    [
        "H: 2  D: A  C: --  S: --",
        "♥: 2♥ ♦: A♦",
        "hearts: 2H diamonds: 1 clubs: none",
        "\nH: 2\nD: A\nC: --",
        "\n  Hearts: 2\n  Clubs: -\n  Diamonds: A",
    ],
)
def test_foundations_by_their_suits(up):
    assert parse_deal(f"Foundations: {up}\nstock: 21{SEEN}").foundations == ("AD", "2H")


@pytest.mark.parametrize(
    ("top", "message"),
    [
        ("foundations: H: 2D\nstock: 22", "'H:' is not a card"),
        ("stock: 22\nwaste, top first: TC TS", "in reverse"),
        ("stock: 22\nwaste top: TC\nTS", "may be in reverse"),
        ("stock: 21\nwaste: TC\nup so far: the two red aces", "line 3: .* the 2 cards in no pile"),
        ("stock: 12\nwaste: [3] TC", "there are 44 cards"),
        ("waste: AD TS TC", "21 cards missing; add a line .* `stock: 21`"),
    ],
)
def test_what_is_left_open_is_refused(top, message):
    with pytest.raises(InputError, match=message):
        parse_deal(top + SEEN)


def test_the_cards_that_are_not_left_to_draw_lie_under_the_waste():
    with pytest.warns(InputWarning, match="the 6 cards in no pile"):
        deal = parse_deal(f"stock: 15\nwaste: AD TS TC{SEEN}")
    assert (deal.stock, deal.waste) == (("??",) * 15, ("??",) * 6 + ("AD", "TS", "TC"))


@pytest.mark.parametrize("left", [0, 15, 21])
def test_play_asks_how_many_are_left_to_draw(tmp_path, left):
    (table := tmp_path / "table.txt").write_text(f"waste: AD TS TC{SEEN}")
    played = cli("play", table, "-o", saved := tmp_path / "game.txt", input=f"22\nmany\n{left}\n")
    assert (played.stdout.count("left to draw>"), played.stdout.count("from 0 to 21")) == (3, 2)
    assert (len(read(saved.read_text("utf-8"))[0].stock), played.exit_code) == (left, 0)
    assert [cli("play", table, more, input="").exit_code for more in ("", "--json")] == [2, 2]


def test_a_waste_that_no_draw_of_three_leaves_is_at_draw_1():
    deal, _, warning = read(ONE_DRAWN.removeprefix("draw: 1\n"))
    assert (deal.rules.draw, "so it is draw 1" in warning) == (1, True)
    assert [read(f"{draw}stock: 21\nwaste: AD TS TC{SEEN}")[0].rules.draw for draw in ("", "draw: 1\n")] == [3, 1]
    assert read(ONE_DRAWN.replace("draw: 1", "draw: 3"))[0].rules.draw == 3


@pytest.mark.parametrize("form", ["{suit} {rank}\n", "{rank} of {suit}, ", "{rank}_of_{suit} "])
@pytest.mark.parametrize("command", ["solve -", "batch - --jobs 1"])
def test_cards_in_words_are_named(form, command):
    ranks, suits = ["Five", "Ace", "10", "Queen"], ["Clubs", "Hearts"]
    refused = cli(command, input="".join(form.format(rank=rank, suit=suit) for suit in suits for rank in ranks))
    assert (refused.exit_code, bool(re.search("cards are in words.* is 5C", refused.stderr))) == (2, True)


@pytest.mark.parametrize(
    ("words", "draw"), [("Single card deals", 1), ("Three card deals", 3), ("One-card deal", 1), ("Deal one card", 1)]
)
def test_a_draw_that_is_called_a_deal(words, draw):
    deal, _, warning = read(f"{words}\n{CLEAN}")
    assert (deal.rules.draw, warning) == (draw, "")


NOT_TEXT = [
    *((pickle.dumps("PySolFC", protocol) + b"K\x02.", "saved by PySolFC.*status bar") for protocol in (1, 2, 4)),
    (b"\x89PNG\r\n\x1a\n" + bytes(2_000_000), "picture"),
    (b"\xff\xd8\xff\xe0\0\x10JFIF", "picture"),
    (b"RIFF\n\0\0\0WEBPVP8 ", "picture"),
    (b"\0\0\0\x18ftypheic", "picture.*save it as PNG"),
    (b'<?xml version="1.0"?>\n<svg>', "picture.*save it as PNG"),
    (b"\0\0\0\x18ftypmp42", "video"),
    (b"%PDF-1.7", "a PDF"),
    (b"PK\x03\x04", "a workbook"),
    (bytes(1000), "not text"),
]


@pytest.mark.parametrize(("content", "named"), NOT_TEXT, ids=range(len(NOT_TEXT)))
def test_a_file_that_is_no_text_is_named(tmp_path, content, named):
    (file := tmp_path / "game").write_bytes(content)
    for command in ("solve", "hint", "play", "analyze", "verify", "deal", "batch", "stats", "strategy", "generate"):
        refused = cli(command, file)
        assert (refused.exit_code, bool(re.search(named, refused.stderr))) == (2, True), command
    assert ("--force" in cli("24 -o", file).stderr, file.read_bytes()) == (True, content)


@pytest.mark.parametrize(
    ("arguments", "draw"),
    [
        ("deal 12345678901234567890", 1),
        ("deal #12345678901234567890", 1),
        ("deal --seed 00000000000000123456 --shuffle pysolfc", 1),
        ("deal 12345678901234567890 --draw 3", 3),
        ("deal 12345678901234567890 --shuffle microsoft", 3),
        ("deal 1234567890123456789", 3),
        ("batch 10000000000000000000..10000000000000000000 --jobs 1", 1),
        ("generate 1..99999999999999999999 --count 1 --jobs 1", 3),
    ],
)
def test_twenty_digits_are_pysolfcs(arguments, draw):
    assert json.loads(cli(arguments, "--json").stdout)["rules"]["draw"] == draw


def test_every_loss_of_a_plain_number_has_the_verdict_at_draw_1_too():
    others = []
    for seed in range(1, 70):
        row = json.loads(cli(seed, "--json").stdout)
        assert ("other_draw" in row) == (row["verdict"] == "unwinnable")
        if other := row.get("other_draw"):
            assert (other["rules"]["draw"], other["verdict"]) == (1, solve(numbered_deal(seed, rules=Rules(1))).verdict)
            others.append(other["verdict"])
    assert set(others) == {"winnable", "unwinnable"}


def cards_of(seed):
    return format_deal(numbered_deal(seed), "columns")


@pytest.mark.parametrize(
    ("arguments", "text", "headline"),
    [
        (LOST_AT_3, None, "Unwinnable at draw 3, but winnable at draw 1."),
        (f"analyze {LOST_AT_3}", None, "Unwinnable at draw 3, but winnable at draw 1."),
        (f"{LOST_AT_3} --max-score", None, "Unwinnable at draw 3, but winnable at draw 1."),
        ("-", f"Eine Karte ziehen\n{cards_of(LOST_AT_3)}", "Unwinnable at draw 3, but winnable at draw 1."),
        ("hint -", cards_of(LOST_AT_3), "Unwinnable at draw 3, but winnable at draw 1."),
        (LOST_AT_BOTH, None, "Unwinnable at draw 1, and at draw 3 too: "),
        (f"{LOST_AT_3} --draw 3", None, "\nUnwinnable: "),
        (f"#ms{LOST_AT_BOTH}", None, "\nUnwinnable: "),
        ("-", f"Draw three\n{cards_of(LOST_AT_3)}", "\nUnwinnable: "),
        (DATA / "klondike-lost.txt", None, "\nUnwinnable: "),
        ("- --play free", (DATA / "moojub-lost.txt").read_text("utf-8"), "\nUnwinnable: "),
    ],
    ids=range(11),
)
def test_the_headline_has_both_draws_unless_one_was_chosen(arguments, text, headline):
    assert headline in cli(arguments, input=text).stdout


def test_the_other_draw_brings_its_own_rules():
    row = json.loads(cli(LOST_AT_3, "--scoring vegas --json").stdout)
    assert (row["rules"]["passes"], row["other_draw"]["rules"]["passes"]) == (3, 1)

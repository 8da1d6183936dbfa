"""A foreign layout is known by its whole signature, and no label is taken by the number of its cards."""

import json
import re

import pytest

from solitaire_solver import InputError, Rules, format_deal, numbered_deal, parse_deal
from solitaire_solver.games.cards import SYMBOL
from solitaire_solver.games.moves import deal_after
from tests.formats.examples import CLEAN, DEAL, WIN, position_in, start
from tests.support.helpers import cli

STOCK, COLUMNS = " ".join(DEAL.stock), "\n".join(format_deal(DEAL, "columns").splitlines()[:7]) + "\n"


def ksolve(deal, order=1):
    piles = [deal.stock, *(column[::-1] for column in deal.columns)]
    return "naloT: " + "".join(" ".join(card[::order].lower() for card in pile) + " \n" for pile in piles)


def sigoden(deal):
    def run(cards):
        return "".join(card[0] + SYMBOL[card[1]] for card in cards)

    piles = {
        "Stock": run(deal.stock[::-1]),
        "Waste": run(deal.waste[:-1]) + "|" * bool(deal.waste) + run(deal.waste[-1:]),
    }
    piles |= {f"Foundation{n}": run([top]) for n, top in enumerate(deal.foundations, 1)}
    for n, (cards, hidden) in enumerate(zip(deal.columns, deal.hidden, strict=True), 1):
        piles[f"Tableau{n}"] = f"{run(cards[:hidden])}|{run(cards[hidden:])}" if cards else ""
    return "".join(f"{name}: {cards}\n" for name, cards in piles.items() if cards) + f"DrawCount: {deal.rules.draw}\n"


AS_SAVED = [
    str,
    str.upper,
    str.lower,
    lambda text: "\ufeff# mine\n" + text.replace("\n", "  # a note\r\n\r\n"),
    lambda text: "".join(f'"{line}",,\n' for line in text.splitlines()),
    lambda text: text.replace(" ", "\t").rstrip(),
    lambda text: re.sub("T(?=[♣♦♥♠])|\\bt(?=[cdhs]\\b)", "10", text),
]


@pytest.mark.parametrize("saved", AS_SAVED)
@pytest.mark.parametrize(
    "text", [ksolve(DEAL), ksolve(DEAL, -1), sigoden(DEAL)], ids=["ksolve", "suit first", "sigoden"]
)
def test_a_fresh_deal(text, saved):
    assert position_in(saved(text)) == start(DEAL)


def test_every_point_of_a_first_pass_on_sigodens_board():
    for played in range(WIN.index("redeal")):
        assert parse_deal(sigoden(deal := deal_after(DEAL, WIN[:played]))) == deal
    assert parse_deal(sigoden(numbered_deal(24, rules=Rules(1)))).rules == Rules(1)


@pytest.mark.parametrize("gap", ["", "\n"])
def test_many_in_a_file(gap):
    one = numbered_deal(1, rules=Rules(1))
    text = gap.join([ksolve(DEAL, -1), sigoden(one), sigoden(DEAL), ksolve(one), CLEAN, sigoden(one)])
    rows = [json.loads(line) for line in cli("batch - --json --jobs 1", input=text).stdout.splitlines()]
    found = [(position_in(row["deal"]), row["rules"]["draw"]) for row in rows]
    assert found == [(start(deal), draw) for deal, draw in zip([DEAL, one] * 3, [3, 1, 3, 3, 3, 1], strict=True)]


def test_a_board_in_a_list():
    assert position_in(re.sub("(?m)^(?=.)", "- ", sigoden(DEAL))) == start(DEAL)


def test_labels_that_anyone_might_type_are_no_signature():
    assert position_in(re.sub(r"(?m)^(\d)", r"Tableau\1", CLEAN).replace("stock", "Stock")) == start(DEAL)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ksolve(DEAL).replace("5c \n", ""), "line 1: KSolve's layout is"),
        (ksolve(DEAL).replace("5c", "5x"), "line 2: '5x' is not a card"),
        (sigoden(DEAL).replace("|", ""), "line 2: this is in part a board of sigoden"),
        (re.sub("DrawCount.*", "", sigoden(DEAL)).translate(str.maketrans("♣♦♥♠", "CDHS")), "in part a board"),
        (sigoden(DEAL).replace("Tableau", "Tableau "), "in part a board"),
        (re.sub("([♣♦♥♠])", r"\1 ", sigoden(DEAL)), "in part a board"),
        *((CLEAN.replace("stock", f"stock ({order})"), "in reverse") for order in ("bottom-up", "last card is next")),
        ("Tableau (visible card first):\n" + format_deal(DEAL, "columns"), "line 1: .*in reverse"),
        (CLEAN.replace("stock", "deck (already drawn)"), "line 1: .* is not a pile"),
        (sigoden(DEAL).replace("Count: 3", "Count: many"), "line 9: DrawCount must be"),
        (f"left over: {STOCK}\n{COLUMNS}", "line 1: 'left over' is not a pile"),
        (f"{COLUMNS}kcotS:\n{STOCK}", "line 8: 'kcots' is not a pile"),
        (f"stock: {STOCK}\nwhat I see = {COLUMNS}", "line 2: 'what i see' is not a pile"),
        (f"stock: {STOCK}\nStacks, upside down:\n{COLUMNS}", "line 2: .* is not a pile"),
        (CLEAN.replace("stock", "Reserve"), "line 1: 'reserve' is not a pile"),
        (CLEAN.replace("stock", "deck (top card on the right)"), "line 1: .*in reverse"),
        ("shuffled: " + format_deal(DEAL, "cards"), "line 1: 'shuffled' is not a pile"),
        ("game: moojub\nheap: " + format_deal(DEAL, "cards"), "line 2: 'heap' is not a pile"),
        ("WASTE : " + "\U0001f0a0 " * 24 + "\nTABLEAUS :\nK♣\n", "line 1: .*`stock: 24`"),
    ],
    ids=lambda text: repr(text[:30]),
)
def test_errors_name_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        parse_deal(text)

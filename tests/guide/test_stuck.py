"""A game under way: giving it, the three answers, and an app that moves cards by itself."""

import json
import re
from dataclasses import replace
from itertools import islice
from statistics import mean

import pytest

from solitaire_cli.playing.typed import pile_typed
from solitaire_solver import (
    Deal,
    Guide,
    InputError,
    InputWarning,
    Rules,
    hint,
    numbered_deal,
    parse_deal,
    read_transcript,
    solve,
)
from solitaire_solver.guide.events import EndPile
from solitaire_solver.guide.state import GuidedGame
from tests.support.client import Client
from tests.support.helpers import cli
from tests.support.stuck import stuck_games, typed

TABLE = """
foundations: 2C 6D 3H 5S
1: KS QH JC TH 9S 8D 7S 6H
2: KD
3: [2] 9D 8S
4: [1] JD TC 9H 8C 7D 6C
5: KC
6: [3] TD 9C 8H 7C
7: QD
"""
DEAD = f"stock: JH\nwaste: 6S 4H TS 7H 5H KH{TABLE}"
TEXT_ARENA = """Stock: 20 cards
Waste (W): 4♥

Foundations:
  F1: A♥
  F2: --
  F3: --
  F4: --

Tableau:
  T1: 7♠
  T2: XX J♦ 10♣
  T3: XX XX 9♦
  T4: XX XX XX Q♠
  T5: XX XX XX K♥
  T6: XX XX XX XX XX 5♥
  T7: XX XX XX XX XX XX 5♣
"""


def entered(rules, lines):
    state = GuidedGame.entering(rules, is_fresh=False)
    for line in lines:
        state = state.apply(*pile_typed(line, state.entry.question()))
    if not state.game and rules == Rules(1):  # the waste is turned over
        state = state.apply(EndPile())
    return state.transcript.deal if state.game else None


@pytest.mark.parametrize("rules", [Rules(1), Rules(3)])
def test_a_stuck_game_takes_few_keys_and_is_read_as_it_lies(rules):
    keys = []
    for _, position in islice(stuck_games(rules), 30):
        deal, seen = entered(rules, (lines := typed(position, rules))[1:]), position.as_seen()
        top = seen.waste[-1:] if rules.draw > 1 else ()  # at draw 1 the waste is turned over
        waste = ("??",) * (len(seen.waste) - 1) + top if top else ()
        stock = ("??",) * (len(seen.stock + seen.waste) - len(waste))
        assert deal.piles == replace(seen, stock=stock, waste=waste, current_pass=1)
        keys.append(len("\n".join(lines)) + 1)
    assert mean(keys) < 100


@pytest.mark.parametrize("line", ["2 10h 9s 8d", "2 thsd", "210HSD", "[2] 10♥ 9♠ 8♦", "2, 10h, s, 8d"])
def test_ways_to_type_a_column(line):
    assert entered(Rules(1), ["", "1 kc", line, "3 qd", "4 qs", "5 js", "6 jc", "2c ad"]).columns[2] == (
        "??",
        "??",
        "TH",
        "9S",
        "8D",
    )


@pytest.mark.parametrize(
    ("line", "fault"),
    [("1 9h 8d", "is no run"), ("2 9h", "is dealt 1"), ("kc", "seen already"), ("1", "how many"), ("1 acd", "an ace")],
)
def test_a_slip_is_refused_at_once_and_loses_nothing(line, fault):
    said = cli("play", input=f"n\nkc\n{line}\n1 9h\nundo\nseen\n").stdout
    assert fault in said
    assert re.findall(r"Column (\d)>", said) == ["1", "2", "2", "3", "2", "2"]
    assert ("K♣" in said.rpartition("Column 3>")[2], "9♥" in said.rpartition("Column 3>")[2]) == (True, False)


def test_with_a_pass_limit_it_asks_where_the_cards_are():
    table = ["ks qh jc 10hsdsh", "kd", "2 9ds", "1 jdchcdc", "kc", "3 tdchc", "qd", "2c 6d 3h 5s"]
    position = entered(Rules(3, 3), [*table, "2", "kh", "1"]).piles
    assert (position.current_pass, position.stock, position.waste) == (2, ("??",), ("??",) * 5 + ("KH",))
    assert entered(Rules(1, 1), [*table, ""]).stock == ("??",) * 7


def test_a_file_may_leave_out_the_stock():
    with pytest.warns(InputWarning, match="draw to the end of the stock and turn the waste over"):
        assert parse_deal(TABLE) == parse_deal(f"stock: 7{TABLE}")
    with pytest.raises(InputError, match="with a pass limit"):
        parse_deal(f"passes: 3{TABLE}")


def test_the_board_of_textarena():
    deal = parse_deal(TEXT_ARENA)
    assert (deal.stock, deal.waste, deal.foundations) == (("??",) * 20, ("??", "??", "4H"), ("AH",))
    assert (deal.columns[1], deal.hidden) == (("??", "JD", "TC"), (0, 1, 2, 3, 3, 5, 6))


def test_hint_says_what_is_proved():
    fields = json.loads(cli("hint - --json", input=DEAD).stdout)
    assert (fields["verdict"], fields["plan"], {one["win_chance"] for one in fields["options"]}) == (
        "unwinnable",
        [],
        {0},
    )
    words = cli("hint -", input=DEAD).stdout
    assert ("This position is lost, whatever the unseen cards are" in words, "restart" in words, "%" in words) == (
        True,
        True,
        False,
    )
    sure = "foundations: JC JD KH KS\n1: QC\n2: QD\n3:\n4:\n5:\n6:\n7:\nstock: 2"
    fresh = numbered_deal(24).as_seen()
    deals = parse_deal(sure), fresh, numbered_deal(24), numbered_deal(7)
    assert [hint(deal).verdict for deal in deals] == ["winnable", "unknown", "winnable", "unwinnable"]


def test_from_a_lost_position_to_the_win_in_one_sitting(tmp_path):
    for seed, position in stuck_games(Rules()):
        deal = numbered_deal(seed)
        if solve(deal).verdict.is_win and hint(Deal(position.as_seen(), Rules())).verdict == "unwinnable":
            break
    lines = typed(position, Rules())
    stuck, twin = Client(Deal(position, Rules())), Guide(entered(Rules(), lines[1:]))
    stuck.seen = set(twin.position.solitaire.position.cards())
    for client, guide in ((stuck, twin), (Client(deal), Guide(undo=True))):
        while (advice := guide.advise()).status == "playing":
            guide.follow(cards := client.take(advice.do, advice.shows))
            lines.append(" ".join(cards))
        lines.append("restart" if client is stuck else "done")
    said = cli("play -o", tmp_path / "game.txt", input="\n".join(lines) + "\n")
    assert "This position is lost, but the deal may not be" in said.stdout
    assert (said.exit_code, said.stdout.endswith("Won!\n")) == (0, True)
    assert read_transcript(tmp_path / "game.txt").deal.piles.is_fresh()


@pytest.mark.parametrize(("draw", "more", "is_turned_over"), [(1, "", True), (3, "kh\n1\n", False)])
def test_the_waste_is_turned_over_only_where_that_costs_nothing(draw, more, is_turned_over):
    table = "n\nks qh jc 10hsdsh\nkd\n2 9ds\n1 jdchcdc\nkc\n3 tdchc\nqd\n2c 6d 3h 5s\n"
    assert ("Before the steps" in cli(f"play --draw {draw}", input=table + more).stdout) == is_turned_over


def test_a_deal_is_called_lost_only_if_it_is():
    verdicts = []
    for seed in range(1, 16):
        guide = Guide()
        if Client(deal := numbered_deal(seed)).follow(guide) == "lost":
            verdicts.append(guide.advise().deal_verdict)
            assert verdicts[-1] in ("unknown", solve(deal).verdict)
    assert {"unknown", "unwinnable"} <= set(verdicts)


def test_seven_cards_are_not_taken_for_a_fresh_deal_in_silence():
    assert "taken for a fresh deal" in cli("play", input="5c 9h ac 8c 7d 6s kh\n").stdout
    words = cli("play", input="maybe\nn\nundo\ny\n5c 9h ac 8c 7d 6s kh\n").stdout
    assert ("Answer `y` or `n`" in words, words.count("Is this a fresh deal"), "1. Draw" in words) == (True, 3, True)


def test_an_app_that_moves_every_card_up_does_not_derail_the_player():
    """As soon as a step allows, as most apps do with aces and twos."""
    for seed in (24, 1, 2, 3):
        guide, kept, early = Guide(numbered_deal(seed)), 0, 0
        while do := guide.advise().do:
            guide.play(do[0])
            for move in guide.position.solitaire.referee().legal_moves():
                if move[0] in "A2" and move.endswith(" f") and " w " not in move:
                    before = guide.advise().do
                    assert guide.went_up(move[:2]) == 0
                    early, kept = early + 1, kept + (len(guide.advise().do) == len(before) - 1)
        assert (guide.advise().status, kept > early / 2) == ("win", True)


def test_a_card_that_went_up_some_steps_on():
    do = (guide := Guide(numbered_deal(24))).advise().do
    number = do.index("AD w f")
    assert (guide.went_up("ad"), guide.transcript.moves, guide.advise().do) == (
        number,
        do[: number + 1],
        do[number + 1 :],
    )
    with pytest.raises(InputError, match="A♦ cannot go up"):
        guide.went_up("AD")
    words = cli("play", input="y\n5c 9h ac 8c 7d 6s kh\nup ad\nup ac\n").stdout
    assert ("A♦ cannot go up" in words, "The A♣ went up." in words) == (True, True)


def test_draws_are_told_by_the_card_that_they_reach():
    words = cli("--seed 24").stdout
    assert "Draw until the A♦ shows" in words
    assert ("Draw to the end of the stock" in words, "Draw 2 times" in words) == (True, False)

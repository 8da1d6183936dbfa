"""A player is led from a table that a picture left in doubt."""

from dataclasses import replace
from random import Random

import pytest

from solitaire_solver import Game, Guide, Rules, Scan
from solitaire_solver.games.cards import UNKNOWN, twin_of
from solitaire_solver.guide.events import (
    Back,
    ConfirmCards,
    CorrectCard,
    CorrectCount,
    EndPile,
    GiveCard,
    GiveNumber,
    ReenterPile,
    TurnStock,
)
from solitaire_solver.guide.scanned import entry_from
from solitaire_solver.guide.state import GuidedGame
from solitaire_solver.guide.storing import fields_of, led_game_from
from tests.support.helpers import hurry
from tests.support.screenshots import game_under_way

TABLE = game_under_way(5).view
SCAN = Scan(TABLE.columns, TABLE.hidden, TABLE.foundations, TABLE.waste[-1:])


def begun(scan=SCAN, rules=TABLE.rules, is_draw_known=True):
    return GuidedGame.from_entry(entry_from(scan, rules, is_draw_known, confirms=True), may_undo=True)


def with_column(number, cards, **changes):
    return replace(SCAN, columns=(*SCAN.columns[: number - 1], cards, *SCAN.columns[number:]), **changes)


def asked(state):
    return state.entry.question() and state.entry.question().pile


def test_doubts_come_first_then_the_draw_then_the_counts():
    misread = with_column(3, ("KH",), likely={"t3": (("KH",), ("KD",))})
    state, piles = begun(misread, Rules(scoring="vegas"), is_draw_known=False), []
    for answer in (2, 3, 1, len(TABLE.stock)):
        piles.append(asked(state))
        state = led_game_from(fields_of(state.apply(GiveNumber(answer))))
    assert (piles, state.position.columns) == (["t3", "table", "pass", "stock"], TABLE.columns)
    assert begun(rules=Rules(scoring="vegas"), is_draw_known=False).apply(GiveNumber(1)).entry.rules == Rules(
        1, scoring="vegas"
    )


def test_an_empty_stock_needs_no_count_and_a_turned_waste_none():
    assert begun(replace(SCAN, has_stock=False)).apply(EndPile()).position.stock == ()
    turned = begun().apply(EndPile(), EndPile()).position
    assert (turned.waste, len(turned.stock)) == ((), len(TABLE.stock) + len(TABLE.waste))


def test_an_answer_that_takes_the_card_of_another_pile_has_that_pile_asked_for():
    state = begun(replace(SCAN, likely={"t3": (("KD",), ("3C",))})).apply(GiveNumber(2))
    assert (asked(state), state.position.columns[2:4]) == ("t4", (("3C",), ()))


def test_something_else_and_a_corrected_count():
    state = begun(replace(SCAN, likely={"t3": (("KD",),), "t4": (TABLE.columns[3],)}))
    state = state.apply(ReenterPile("t3"), CorrectCount("t4", 1), GiveNumber(0), GiveCard("KH"), EndPile())
    assert (asked(state), state.position.columns[2:4]) == ("table", (("KH",), (UNKNOWN,) * 3 + ("3C",)))


def test_a_card_that_was_not_turned_up_is_asked_for():
    state = begun(with_column(6, (UNKNOWN,) * 4))
    assert (asked(state), state.apply(GiveCard("3S"), EndPile()).position.columns) == ("t6", TABLE.columns)


def with_a_wrong_seven():
    """The 7♥ of column 1 is read as the 7♦, which the first draw shows."""
    state = begun(with_column(1, ("7D", "6S", "5H"), unsure=("7D", "JD")), Rules(1)).apply(EndPile(), GiveNumber(5))
    return state.apply(TurnStock(), GiveCard("7D"))


def test_a_suit_that_play_has_shown_outlasts_a_replay():
    state = with_a_wrong_seven().apply(ConfirmCards(), CorrectCount("stock", 1))
    assert (state.position.columns[0][0], state.position.waste[-1], state.position.unsure) == ("7H", "7D", ())


def test_a_doubt_returns_when_the_card_that_settled_it_was_a_slip():
    assert with_a_wrong_seven().position.unsure == ("JD",)
    state = with_a_wrong_seven().apply(CorrectCard("7D", "2H"), CorrectCount("stock", 1))
    assert (set(state.position.unsure), state.position.waste[-1]) == ({"7H", "JD"}, "2H")


def test_one_covered_suit_does_not_settle_another():
    scan = with_column(3, ("5H",), unsure=("6S",), likely={"t3": (("KD",), ("6S", "5D"))})
    scan = replace(scan, columns=(*scan.columns[:2], ("KD",), scan.columns[3], (UNKNOWN, "3H"), *scan.columns[5:]))
    assert set(begun(scan).apply(GiveNumber(2)).entry.unsure) == {"6S", "6C"}


def test_back_leaves_no_doubt_of_a_card_that_is_gone():
    assert begun(replace(SCAN, likely={"w": (("8C",),)})).apply(Back()).entry.answers["w"] == ("8C",)
    assert begun(replace(SCAN, unsure=("8D",))).apply(*[Back()] * 6).entry.unsure == ()


def misread(game, random):
    """Its table, with each covered suit unsure and perhaps wrong, unless its twin shows."""
    seen = game.view
    covered = {card for column in seen.columns for card in column[:-1]} - {UNKNOWN}
    sure = {
        *(card for column in seen.columns for card in column[-1:]),
        *seen.piles.foundation_cards(),
        *seen.waste[-1:],
    }
    open_cards = sorted(card for card in covered if twin_of(card) not in sure)
    wrong = {twin for card in open_cards if random.random() < 0.4 for twin in (card, twin_of(card))}
    columns = tuple(tuple(twin_of(card) if card in wrong else card for card in column) for column in seen.columns)
    unsure = tuple(twin_of(card) if card in wrong else card for card in open_cards)
    return Scan(columns, seen.hidden, seen.foundations, seen.waste[-1:], unsure)


@pytest.mark.parametrize("seed", range(1, 13))
def test_wrong_covered_suits_mend_themselves_and_no_verdict_hangs_on_one(seed, monkeypatch):
    hurry(monkeypatch)
    real = Game(game_under_way(seed, draw=1).position)
    guide = Guide(undo=False)
    guide.state = replace(begun(misread(real, Random(seed)), real.position.rules), may_undo=False).apply(EndPile())
    guide.apply(*[GiveNumber(len(real.position.stock))] * (not guide.state.game))
    assert guide.transcript.deal.unsure
    while (advice := guide.advise()).do or advice.shows:
        assert advice.status == "playing" or not guide.transcript.deal.unsure
        for move in advice.do:  # a player moves the card that lies there, whichever suit the advice names
            real.play(move if move in real.legal_moves() else twin_of(move[:2]) + move[2:])
        guide.follow(shown(guide, real, advice))
        guide.state = led_game_from(fields_of(guide.state))
        known, true = guide.position.piles.cards(), real.position.piles.cards()
        assert {card for card, right in zip(known, true, strict=True) if card not in (right, UNKNOWN)} <= set(
            guide.transcript.deal.unsure
        )
    if guide.transcript.deal.unsure:
        assert advice.status == "unknown"
        guide.apply(ConfirmCards())
    assert guide.advise().status == ("win" if real.won else "lost")


def shown(guide, real, advice):
    notes = guide.state.led.notes.after_all(advice.do)
    places = notes.positions[-1].cards()
    return [real.position.piles.cards()[places.index(card)] for card in notes.stand_ins_in_sight()]

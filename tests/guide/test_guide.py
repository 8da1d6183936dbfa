from random import Random
from threading import Event

import pytest

from solitaire_solver import (
    Deal,
    Game,
    Guide,
    InputError,
    Limits,
    MoojubRules,
    Rules,
    SolverError,
    format_deal,
    numbered_deal,
    parse_deal,
    solve,
)
from solitaire_solver.analysis.klondike.hints import as_seen
from solitaire_solver.games.cards import UNKNOWN
from solitaire_solver.games.klondike.hidden.view import Dealer, mapped
from solitaire_solver.games.klondike.players import best, undoing
from solitaire_solver.guide import advice as advice_module
from tests.support.client import Client
from tests.support.helpers import hurry, piles_and_rules
from tests.support.under_way import random_position, random_rules

OPENING = "5C 9H AC 8C 7D 6S KH"  # of seed 24


@pytest.fixture(autouse=True)
def quick_race(monkeypatch):
    hurry(monkeypatch)


def begun(**options):
    guide = Guide(**options)
    guide.follow(OPENING)
    return guide


@pytest.mark.parametrize("rules", [Rules(), Rules(1), Rules(3, 3), Rules(1, 1, False), Rules(5, None, False)], ids=str)
def test_with_undo_just_the_winnable_deals_are_won(rules):
    endings = set()
    for seed in range(4, 12):
        client = Client(numbered_deal(seed, rules=rules))
        endings.add(status := client.follow(Guide(rules, undo=True)))
        assert status == ("win" if solve(client.deal).verdict.is_win else "lost"), seed
    assert "win" in endings


def test_games_under_way_with_any_cards_unseen():
    """Also in the waste, with no pass left, and under face-down cards that are known."""
    endings, actions = [], set()
    for seed in range(150):
        random = Random(seed)
        real, rules = random_position(random), random_rules(random)
        face_down = [card for cards, down in zip(real.columns, real.face_down, strict=True) for card in cards[:down]]
        unseen = {card for card in (*face_down, *real.stock, *real.waste[:-1]) if random.random() < 0.5}
        client = Client(Deal(real, rules), set(real.cards()) - unseen)
        table = Deal(mapped(real, lambda card, unseen=unseen: UNKNOWN if card in unseen else card), rules)
        endings.append(client.follow(Guide(table, undo=True)))
        assert endings[-1] == ("win" if solve(client.deal).verdict.is_win else "lost"), seed
        actions.update(client.actions)
    assert min(endings.count("win"), endings.count("lost")) > 20
    assert {"undo", "restart"} <= actions


def test_the_exact_search_alone_leads_to_the_win(monkeypatch):
    monkeypatch.setattr(undoing.GameHistory, "likeliest_route", lambda _: None)
    monkeypatch.setattr(undoing.GameHistory, "short_win", lambda _: None)
    assert [Client(numbered_deal(seed)).follow(Guide(undo=True)) for seed in (24, 7)] == ["win", "lost"]


@pytest.mark.parametrize("rules", [Rules(), Rules(3, 3)], ids=str)
def test_without_undo_it_plays_as_best_does(rules):
    for seed in range(6):
        client, dealer = (
            Client(numbered_deal(seed, rules=rules)),
            Dealer(*piles_and_rules(numbered_deal(seed, rules=rules))),
        )
        dealer.play_out(lambda view, _: best.best_player(view, Random(0)) if view.unseen_count() > 1 else [], Random())
        blind = list(dealer.moves)  # after which any win will do
        won = dealer.play_out(best.best_player, Random(0))
        assert (client.follow(Guide(rules)) == "win") >= won  # where `best` gives up, the exact search may go on
        assert client.actions[: len(blind)] == blind[: len(client.actions)]
        assert not {"undo", "restart"} & set(client.actions)


def test_going_back_takes_the_shorter_way():
    played = ["draw"] * 7
    assert undoing.Route(5, ["x"]).actions(played) == ["undo", "undo", "x"]
    assert undoing.Route(1, ["x"]).actions(played) == ["restart", "draw", "x"]


def test_a_deduced_card_is_asked_for_all_the_same():
    deal = numbered_deal(24)
    table = parse_deal(format_deal(deal).replace("[7H]", "[??]"))
    guide = Guide(table, undo=True)
    assert guide.transcript.deal.columns[1] == ("??", "9H")
    assert Client(deal, set(deal.solitaire.position.cards()) - {"7H"}).follow(guide) == "win"


@pytest.mark.parametrize(
    ("cards", "reason"),
    [
        ("TC TS 9H", "9♥ has been seen already: it is in column 2"),
        ("TC TC AD", "10♣ has been seen already: it is in the waste"),
        ("TC TS 1X", "'1X' is not a card"),
        ("TC ?? AD", "is not a card"),
        ("TC TS AD 4D", "no card has turned up that could be 4♦"),
    ],
)
def test_a_card_that_cannot_be_is_refused_and_changes_nothing(cards, reason):
    guide = begun()
    before = guide.transcript, guide.advise()
    with pytest.raises(InputError, match=reason):
        guide.follow(cards)
    assert (guide.transcript, guide.advise()) == before


def test_a_move_of_ones_own_waits_for_its_card_and_what_was_seen_stays_known():
    guide = begun()
    guide.play("AC t3 f")
    assert (guide.advise().do, guide.advise().shows) == ((), 1)
    with pytest.raises(InputError, match="must be given first"):
        guide.play("draw")
    guide.follow(["9s"])
    guide.play("undo")
    assert (guide.position.columns[2], guide.transcript.moves) == (("??", "9S", "AC"), ())
    with pytest.raises(InputError, match="no move to take back"):
        guide.play("undo")
    with pytest.raises(InputError, match="alternating"):
        guide.play("5C t1 t2")


def test_a_correction_reaches_the_moves_that_were_made():
    guide = begun()
    for move, card in (("8C t4 t2", "5S"), ("7D t5 t2", "3C")):
        guide.play(move)
        guide.follow(card)
    guide.correct("8C", "8S")
    guide.correct("5S", "3C")
    assert guide.transcript.moves == ("8S t4 t2", "7D t5 t2")
    assert (guide.position.columns[3][-1], guide.position.columns[4][-1]) == ("3C", "5S")
    with pytest.raises(InputError, match=r"move 1, '8H t4 t2', is illegal.*undo 2"):
        guide.correct("8S", "8H")
    with pytest.raises(InputError, match="8♣ has not been given"):
        guide.correct("8C", "8S")


def test_a_correction_leaves_a_position_that_can_be_read():
    game = Game(numbered_deal(24))
    for move in ("AC t3 f", "8C t4 t2"):
        game.play(move)
    guide = Guide(game.position)
    for wrong, right, reason in (("AC", "AS", "foundations"), ("8C", "2D", "no run")):
        with pytest.raises(InputError, match=reason):
            guide.correct(wrong, right)


@pytest.mark.parametrize("undo", [False, True])
def test_a_limit_gives_unknown_and_never_lost(undo):
    cancel = Event()
    cancel.set()
    advice = Guide(numbered_deal(24), undo=undo, limits=Limits(cancel=cancel)).advise()
    assert (advice.status, advice.reason) == ("unknown", "the work was cancelled")


@pytest.mark.parametrize("undo", [False, True])
@pytest.mark.parametrize("table", [numbered_deal(24), as_seen(numbered_deal(24), ["draw"] * 8)])
def test_advice_that_was_cancelled_is_not_kept(table, undo):
    guide = Guide(table, undo=undo, limits=Limits(cancel=(cancel := Event())))
    cancel.set()
    assert guide.advise().status == "unknown"
    cancel.clear()
    assert guide.advise() == Guide(table, undo=undo).advise()


@pytest.mark.parametrize("moves", [["AC t3 t1"], []])
def test_the_referee_checks_the_advice(monkeypatch, moves):
    monkeypatch.setattr(advice_module, "route", lambda *_: undoing.Route(0, moves))
    with pytest.raises(SolverError, match="referee rejects"):
        begun(undo=True).advise()


def test_only_klondike_and_only_legal_moves():
    with pytest.raises(InputError, match="Klondike only"):
        Guide(MoojubRules())
    with pytest.raises(InputError, match="move 1"):
        Guide(numbered_deal(24), ["redeal"])

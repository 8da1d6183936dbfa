"""In Vegas, every player and adviser goes for the most cards."""

import json
from dataclasses import replace
from random import Random

import pytest

from solitaire_solver import Deal, Guide, Rules, analyze, hint, numbered_deal, parse_deal, solve
from solitaire_solver.games.klondike.hidden.guaranteed_score import guaranteed_score
from solitaire_solver.games.klondike.hidden.view import Dealer, View, mapped
from solitaire_solver.games.klondike.position import Position
from solitaire_solver.studies.tournament.players import PLAYERS
from solitaire_solver.support.limits import Budget, Limits
from tests.support.client import Client
from tests.support.exhaustive import most_cards_unaided, random_game
from tests.support.helpers import cli, hurry, piles_and_rules

GAMES = [Rules(scoring="vegas"), Rules(1, scoring="vegas")]
OTHERS = [Rules(3, None, False, scoring="vegas"), Rules(2, 2, scoring="vegas"), Rules(1, 1, True, "any", "vegas")]
# No card can be shown, and four more can go up.
NEARLY_OVER = """
scoring: vegas
pass: 3
waste: KD JD 4H 8S 6S 9S
foundations: 3C TD AH 4S
1: 7S 6H
2: KS QD JS TH 9C 8H 7C
3: KH QS JH TC
4: 5C
5: [3] TS 9H 8C 7H 6C 5H 4C 3H
6: KC QH
7: 2H
"""


@pytest.mark.parametrize("spaces", ["kings", "any"])
def test_the_guaranteed_score_against_exhaustive_search(spaces):
    random, compared, gains = Random(5), 0, 0
    while compared < (400 if spaces == "kings" else 100):
        position, rules = random_game(random, spaces)
        hidden = [
            card for cards, down in zip(position.columns, position.face_down, strict=True) for card in cards[:down]
        ]
        hidden += position.stock + position.waste[:-1]
        unseen = random.sample(hidden, min(len(hidden), random.randint(2, 5)))
        view = View(mapped(position, lambda card, unseen=unseen: "??" if card in unseen else card), rules)
        if len(unseen) > 1 and (most := most_cards_unaided(view)) is not None:
            cards, moves = guaranteed_score(view, Budget(Limits()))
            played, end = view.up_to_a_new_card(moves)
            assert (cards, played, bool(moves)) == (most, moves, most > sum(position.foundations)), view
            assert not end or sum(end.position.foundations) == most
            compared, gains = compared + 1, gains + bool(moves)
    assert gains > compared / 4


def test_a_card_under_the_waste_is_reached_though_tidying_would_bury_its_lid():
    stock = "JD", "QS", "KS", "KH", "TD", "QC", "??"
    view = View(Position((("KC",), ("KD",)), (0, 0), stock, ("??", "JC", "TC"), (9, 8, 12, 11), 2), Rules(3, 3))
    cards, moves = guaranteed_score(view, Budget(Limits()))
    assert (cards, view.up_to_a_new_card(moves)) == (most_cards_unaided(view), (moves, None))
    stock, waste = ("TH", "QD", "JS", "JD", "KD", "JC"), ("KC", "KH", "??", "??", "JH", "TD", "TS")
    position = Position((("QC",), ("QS", "TC")), (0, 1), stock, waste, (9, 9, 9, 9), 2)
    assert Guide(Deal(position, GAMES[0])).advise().shows


@pytest.mark.parametrize("rules", GAMES + OTHERS, ids=str)
@pytest.mark.parametrize("player", PLAYERS)
def test_no_player_stops_while_a_card_can_be_gained(monkeypatch, player, rules):
    hurry(monkeypatch)
    for seed in range(12 if rules in GAMES else 3):
        dealer = Dealer(*piles_and_rules(numbered_deal(seed, rules=rules)))
        dealer.play_out(PLAYERS[player], Random(0))
        assert guaranteed_score(dealer.view(), Budget(Limits())).cards == dealer.game.score()


@pytest.mark.parametrize("rules", GAMES, ids=str)
def test_with_undo_a_deal_pays_all_that_it_can(monkeypatch, rules):
    hurry(monkeypatch)
    endings = set()
    for seed in range(5, 11):
        client, guide = Client(deal := numbered_deal(seed, rules=rules)), Guide(rules, undo=True)
        endings.add(client.follow(guide))
        assert guide.advise().points == client.game.points == solve(deal).points
        guide.follow()
        assert guide.advise().do == ()
    assert "lost" in endings


def test_play_takes_the_last_cards(tmp_path):
    (path := tmp_path / "game.txt").write_text(NEARLY_OVER, "utf-8")
    for options in ("", "--undo"):
        said = cli("play --json", path, options, input="")
        reply = json.loads(said.stdout)
        assert (said.exit_code, reply["status"], reply["points"], len(reply["do"])) == (1, "lost", 58, 4)
    words = cli("play", path, input="done\n").stdout
    assert words.index("Score: $38") < words.index("This nets $58") < words.index("Score: $58") < words.index("Lost: ")


def test_a_hint_is_in_dollars():
    found = hint(parse_deal(NEARLY_OVER))
    assert (found.plan[0], found.mean_points[found.plan[0]], found.options[found.plan[0]]) == ("2H t7 f", 58, 0)
    fresh = Dealer(*piles_and_rules(numbered_deal(24, rules=GAMES[0]))).view()
    found = hint(Deal(fresh.position, fresh.rules))
    assert list(found.mean_points) == list(found.options)
    assert list(found.mean_points.values()) == sorted(found.mean_points.values(), reverse=True)
    assert all(-52 < points < 208 and 0 < found.options[move] < 1 for move, points in found.mean_points.items())
    assert hint(Deal(fresh.position, Rules(3, 3))).mean_points is None


def an_ace_passed_over():
    """The first lost deal whose best line pays less once an ace is drawn past, and its moves as far as that."""
    for seed in range(100):
        deal = numbered_deal(seed, rules=GAMES[1])
        moves = solve(deal).moves
        for number, move in enumerate(moves):
            if move[0] == "A" and " w " in move and moves[number:].count("draw") > 1:
                return deal, moves[:number]
    raise AssertionError


def test_with_every_card_known_a_hint_is_exact():
    deal, moves = an_ace_passed_over()
    here = Deal(View(deal.piles, deal.rules).later(moves).position, deal.rules)
    found = hint(here)
    for move, points in found.mean_points.items():
        assert points == solve(Deal(View(here.piles, here.rules).later([move]).position, deal.rules)).points
    assert found.mean_points[found.plan[0]] == solve(deal).points > found.mean_points["draw"]


def test_a_review_and_a_practice_say_what_a_move_costs(tmp_path):
    deal, moves = an_ace_passed_over()
    last = analyze(deal, [*moves, "draw"], review=True).review[-1]
    assert (last.kind, last.best[0], last.best_mean_points - last.mean_points >= 4) == ("mistake", "A", True)
    options, typed = f"--seed {deal.seed} --draw 1 --scoring vegas", "\n".join([*moves, "draw", ""])
    words = cli("play --warn --peek -o", path := tmp_path / "game.txt", options, input=typed).stdout
    assert words.count("with every card known, this move costs $") == 1
    assert cli("play --warn", options, input=typed).stdout.count("Warning: that move costs $") >= 1
    assert f"This move costs ${last.best_mean_points - last.mean_points:.2f}." in cli("analyze --review", path).stdout


def test_taking_the_guaranteed_score_is_no_mistake():
    deal = parse_deal(NEARLY_OVER)
    moves = [*hint(deal).plan]
    assert {one.kind for one in analyze(deal, moves).review} == {"good"}
    assert analyze(replace(deal, rules=Rules(3, 3)), moves).review[0].mean_points is None

"""`analyze --review`: mistakes, bad luck, and verdicts that hold however the unseen cards lie."""

import json
from itertools import permutations
from random import Random
from threading import Event

import pytest

from solitaire_solver import Deal, InputError, Limits, Rules, analyze, numbered_deal, parse_deal, read_transcript, solve
from solitaire_solver.analysis.klondike.move_evaluator import MoveComparison
from solitaire_solver.analysis.klondike.reasons import why_better
from solitaire_solver.games.klondike.hidden import prover as prover
from solitaire_solver.games.klondike.hidden.view import Dealer, View, mapped
from solitaire_solver.games.klondike.players.best import best_player
from solitaire_solver.games.klondike.players.evaluation import Evaluation
from solitaire_solver.games.klondike.players.simple import tips_player
from solitaire_solver.support.limits import Budget
from tests.support.exhaustive import random_game
from tests.support.helpers import DATA, cli, piles_and_rules

PLAYED = DATA / "klondike-lost-game.txt"
# No card can turn up unless the K♥ has the one empty column.
ONE_SPACE = """
foundations: 7C 7D 7H 7S
waste: KS
worry-back: no
1:
2: [1] JC
3: [2] JS
4: [2] JD
5: [3] JH
6: [3] 9C
7: [6] KH
"""


def played(seed, player, most=200, rules=None):
    dealer = Dealer(*piles_and_rules(deal := numbered_deal(seed, rules=rules)))
    dealer.play_out(player, Random(0))
    return deal, dealer.moves[:most]


def as_its_player_knows(deal, moves):
    dealer = Dealer(deal.piles, deal.rules)
    for move in moves:
        dealer.play(move)
    unseen = dealer.view().unseen()
    return Deal(mapped(deal.piles, lambda card: "??" if card in unseen else card), deal.rules)


def chances(analysis):
    return [(one.win_chance, one.best, one.best_chance, one.kind == "mistake") for one in analysis.review]


def test_a_move_is_judged_by_what_had_been_seen_and_nothing_else():
    deal, moves = played(15, tips_player, 30)
    known, blind = analyze(deal, moves, review=True), analyze(as_its_player_knows(deal, moves), moves)
    assert chances(known) == chances(blind)
    assert chances(analyze(as_its_player_knows(deal, moves[:12]), moves[:12])) == chances(known)[:12]
    assert [one.number for one in known.review if one.kind == "unlucky"] == [known.losing_move] == [13]
    assert {one.kind for one in blind.review} == {"good", "mistake"}
    assert all(one.best_chance >= one.win_chance for one in blind.review)


def test_best_makes_no_mistake_and_nor_does_another_order():
    deal, moves = played(24, best_player, 40)
    assert {one.kind for one in analyze(deal, moves, review=True).review} <= {"good", "unlucky"}
    for order in permutations(["AC t3 f", "8C t4 t2", "draw"]):
        assert {one.kind for one in analyze(deal, order, review=True).review} == {"good"}


def test_a_move_that_plainly_loses_is_a_mistake_with_a_reason():
    table = parse_deal(ONE_SPACE)
    found = analyze(table, ["KS w t1"])
    [mistake] = found.review
    assert (mistake.kind, mistake.win_chance, mistake.best, found.verdict) == ("mistake", 0, "KH t7 t1", "unwinnable")
    assert mistake.why == "it keeps the empty column for the K♥ in column 7"


@pytest.mark.parametrize(
    ("rules", "before", "move", "line", "why"),
    [
        (Rules(), ["draw"] * 8, "6S t6 t5", ["redeal"], "it leaves the red 7 for the 6♣, which has yet to turn up"),
        (Rules(3, 1), ["draw"], "draw", ["AD w f", "AC t3 f"], "it plays the A♦ while it can be had"),
        (
            Rules(),
            [],
            "draw",
            ["AC t3 f"],
            "it turns up a card in column 3, which has 2 face down",
        ),
    ],
)
def test_reasons(rules, before, move, line, why):
    dealer = Dealer(*piles_and_rules(numbered_deal(24, rules=rules)))
    for one in before:
        dealer.play(one)
    assert why_better(dealer.view(), move, line).words == why


def test_a_loss_within_the_noise_is_no_mistake():
    def is_mistake(lost):
        return MoveComparison(
            Evaluation((), 0.3, (0,) * lost + (1,) * 9), Evaluation((), 0.6, (1,) * (lost + 9))
        ).is_mistake()

    assert (is_mistake(8), is_mistake(9)) == (False, True)


def test_a_verdict_is_given_just_where_it_holds_for_every_way_that_the_cards_may_lie(monkeypatch):
    monkeypatch.setattr(prover, "GUESSES", 1)  # so that the proofs must find the exceptions
    random, verdicts = Random(1), []
    while len(verdicts) < 600:
        position, rules = random_game(random)
        hidden = [
            card for cards, down in zip(position.columns, position.face_down, strict=True) for card in cards[:down]
        ]
        hidden += position.stock + position.waste[:-1]
        unseen = random.sample(hidden, min(len(hidden), random.randint(2, 4)))
        view = View(mapped(position, lambda card, unseen=unseen: "??" if card in unseen else card), rules)
        each = {solve(Deal(view.filled(cards), rules)).verdict for cards in permutations(unseen)}
        verdicts.append(prover.UnseenCardsProver(Budget(Limits())).outcome(view).verdict)
        assert verdicts[-1] == (each.pop() if len(each) == 1 else "unknown"), view
    assert min(map(verdicts.count, ("winnable", "unwinnable", "unknown"))) > 50


def test_too_many_unseen_cards_leave_it_unknown():
    deal, moves = played(1, best_player, 3)
    found = analyze(as_its_player_knows(deal, moves), moves)
    assert (found.verdict, set(found.options.values()), found.limit) == ("unknown", {"unknown"}, None)


def test_a_limit_leaves_moves_unjudged():
    (cancel := Event()).set()
    found = analyze(*read_transcript(PLAYED), limits=Limits(cancel=cancel))
    assert ({one.win_chance for one in found.review}, found.verdict) == ({None}, "unknown")
    assert found.limit == "the work was cancelled"


def test_the_command():
    words, first, second = (cli("analyze", PLAYED, form) for form in ("", "--json", "--json --review"))
    assert (words.exit_code, first.stdout) == (1, second.stdout)
    fields = json.loads(first.stdout)
    assert [one["move"] for one in fields["review"]] == list(read_transcript(PLAYED).moves)
    assert fields["review"][0].keys() >= {"number", "move", "win_chance", "best", "best_chance", "kind"}
    assert "Move 8, mistake: 7♠ from column 1 to column 7." in words.stdout
    assert "it leaves the red 8 for the 7♣, which has yet to turn up" in " ".join(words.stdout.split())
    assert "81 moves and 11 redeals, with 1 mistake and 1 inaccuracy. The chance went from" in " ".join(
        words.stdout.split()
    )
    assert json.loads(cli("analyze --json", DATA / "klondike-thrown-away.txt").stdout)["review"] is None


def test_what_cannot_be_reviewed():
    with pytest.raises(InputError, match="move 1 cannot be reviewed: a card has turned up in the waste"):
        analyze(as_its_player_knows(numbered_deal(24), []), ["draw", "draw"])
    assert "Klondike only" in cli("analyze --review --game moojub --seed 2").stderr


@pytest.mark.parametrize("command", ["analyze", "verify"])
def test_a_page_replaces_nothing_else(tmp_path, command):
    (kept := tmp_path / "mine.html").write_text("<p>mine</p>")
    for output, reason in ((kept, "left as it is"), (tmp_path / "a.txt", "must end in .html")):
        result = cli(command, PLAYED, "-o", output)
        assert (result.exit_code, reason in result.stderr) == (2, True)
    assert [path.read_text("utf-8") for path in tmp_path.iterdir()] == ["<p>mine</p>"]


def test_the_page_of_an_illegal_game_names_the_move_and_keeps_the_rest(tmp_path):
    (game := tmp_path / "game.txt").write_text(PLAYED.read_text("utf-8") + "AS w f\ndraw\n", "utf-8")
    assert cli("verify", game, "-o", page := tmp_path / "game.html").exit_code == 1
    assert ("Not a win: move 93" in page.read_text("utf-8"), read_transcript(page)) == (True, read_transcript(game))

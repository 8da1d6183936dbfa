from random import Random

import pytest

from solitaire_solver import Limits, MoojubRules, Verdict, numbered_deal, solve, verify
from solitaire_solver.games.cards import PACK
from solitaire_solver.games.moojub.position import MoojubPosition
from solitaire_solver.games.moojub.referee import Referee
from solitaire_solver.games.moojub.verdicts import solve as search
from solitaire_solver.games.outcomes import SearchOutcome
from solitaire_solver.games.verification import verify_outcome
from solitaire_solver.support.errors import IllegalMoveError, SolverError
from solitaire_solver.support.limits import Budget

FREE = MoojubRules("free")


def played(pack, moves, rules=FREE):
    game = Referee(MoojubPosition(tuple(pack.split())), rules)
    for move in moves:
        game.play(move)
    return game


def test_the_first_column_takes_the_lowest_new_suit_and_builds_come_first():
    assert played("KH 5C AH 5S", ["deal"]).legal_moves() == ["AH r3 f1"]
    assert played("2H 5C AH 5S", ["deal", "AH r3 f1"]).legal_moves() == ["2H r1 f1"]
    assert played("KH 5C AH 5S", ["deal", "AH r3 f1"]).legal_moves() == ["5C r2 f2", "5S r4 f2"]


def test_later_foundations_are_a_choice_only_in_free_play_and_an_ace_follows_a_king():
    pack = "2H 5C 9D KS 7H 9H AS 2D 3C 3D 3S 4S"
    moves = ["deal", "2H r1 f1", "5C r2 f2", "9D r3 f3", "KS r4 f4", "deal", "AS r3 f4"]
    assert played(pack, moves).legal_moves() == ["7H r1 f5", "deal"]
    with pytest.raises(IllegalMoveError, match="forced play"):
        played(pack, [*moves, "deal"], MoojubRules())
    with pytest.raises(IllegalMoveError, match="lowest card"):
        played(pack, [*moves, "9H r2 f5"])


def best_score(game):
    scores = [game.score()]
    for move in game.legal_moves():
        child = Referee(game.position(), FREE)
        child.play(move)
        scores.append(best_score(child))
    return max(scores)


def test_free_search_equals_exhaustive_search_on_short_packs():
    random, lost = Random(1), 0
    for _ in range(120):
        game = Referee(MoojubPosition(tuple(random.sample(random.choice([PACK, 2 * PACK[:26], PACK[::2]]), 16))), FREE)
        found = search(game.position(), FREE, "win", Budget(Limits()))
        assert found.score == best_score(game)
        assert found.verdict.is_win == (found.score == 16)
        lost += not found.verdict.is_win
    assert 0 < lost < 120


@pytest.mark.parametrize("decks", [1, 2])
def test_free_play_does_at_least_as_well_as_forced(decks):
    for seed in range(15):
        forced, free = (solve(numbered_deal(seed, rules=MoojubRules(play, decks))) for play in ("forced", "free"))
        assert forced.score == verify(forced.deal, forced.moves).score <= free.score
        assert (forced.verdict is Verdict.WON) == (forced.score == 52 * decks)


def test_a_limit_gives_unknown():
    assert solve(numbered_deal(2, rules=FREE), limits=Limits(seconds=1e-6)).verdict is Verdict.UNKNOWN


def test_a_forced_loss_that_stops_short_is_a_fault():
    with pytest.raises(SolverError, match="after the end of forced play"):
        verify_outcome(played("KH 5C AH 5S", []), SearchOutcome(Verdict.LOST, None, 1, ["deal"], score=0), "it")

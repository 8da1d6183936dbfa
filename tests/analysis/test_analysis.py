from dataclasses import replace
from random import Random

import pytest

from solitaire_solver import (
    Deal,
    InputError,
    Limits,
    MoojubRules,
    Rules,
    Verdict,
    analyze,
    numbered_deal,
    solve,
    verify,
)
from solitaire_solver.games.cards import RANK
from solitaire_solver.games.klondike.blocking import blocking_set
from solitaire_solver.games.klondike.referee import Referee
from solitaire_solver.games.moves import referee_after
from tests.support.exhaustive import after, cases_from, plain
from tests.support.helpers import HARD_LOSS, solvitaire


def test_move_tables_equal_exhaustive_search(games):
    for game in games:
        for case in cases_from(game, 3):
            options = analyze(Deal(case.position, case.rules)).options
            assert list(options) == Referee(case.position, case.rules).legal_moves()
            for move, verdict in options.items():
                if judged := game.get(after(case.position, case.rules, move)):
                    assert verdict.is_win == judged.winnable, (move, case)


def test_losing_moves_equal_exhaustive_search(games):
    random, losing = Random(1), 0
    for game in games:
        start = next(iter(game.values()))
        table, moves, expected = Referee(start.position, start.rules), [], None
        while len(moves) < 25 and (
            legal := [m for m in table.legal_moves() if RANK.get(m[:2], 13) > min(start.position.foundations)]
        ):
            moves.append(random.choice(legal))
            table.play(moves[-1])
            if start.winnable and not expected and not game[plain(table.position(), start.rules)].winnable:
                expected = len(moves)
        deal = Deal(start.position, start.rules)
        analysis = analyze(deal, moves)
        assert analysis.losing_move == expected, (moves, start)
        if expected:
            losing += 1
            assert verify(deal, [*moves[: expected - 1], *analysis.instead]).won
            assert analysis.instead[0] in analysis.better_moves
            assert moves[expected - 1] not in analysis.better_moves
    assert losing > 10


def test_a_blocking_set_proves_the_loss_and_never_moves(games):
    blocked = 0
    for game in games:
        start = next(iter(game.values()))
        for card in blocking_set(start.position, start.rules.any_space):
            blocked += 1
            place = next(column[: column.index(card) + 1] for column in start.position.columns if card in column)
            assert all(any(column[: len(place)] == place for column in position.columns) for position in game)
    assert blocked > 30


def test_the_sentence_for_a_block():
    cause = analyze(numbered_deal(68)).cause
    assert (cause.kind, cause.blockers, set(cause.marked)) == ("blocked", ("QS",), {"QS", "5S", "KH", "KD"})
    assert (
        cause.reason
        == "the Q♠ covers the 5♠, which must go up before it, and both red kings are under the Q♠; so it can never move"
        "; it can be won with any card in an empty column"
    )


def test_every_claim_about_the_rules_is_true():
    strict = Rules(3, 2, False)
    changes = {
        "draw 1": {"draw": 1},
        "3 passes": {"passes": 3},
        "unlimited passes": {"passes": None},
        "worry-back": {"worry_back": True},
        "any card in an empty column": {"spaces": "any"},
    }
    kinds = set()
    for deal in (numbered_deal(seed, rules=strict) for seed in range(70)):
        if cause := analyze(deal).cause:
            kinds.add(cause.kind)
            winning = {
                name for name, change in changes.items() if solve(replace(deal, rules=replace(strict, **change))).moves
            }
            assert set(cause.remedies) == winning - {"unlimited passes" * ("3 passes" in winning)}
            assert (cause.kind == "stock order") == solve(replace(deal, rules=Rules(1, None, False))).verdict.is_win
    assert {"blocked", "stock order", "rules", "searched"} <= kinds


def test_moojub_is_analysed_under_free_play():
    deal = numbered_deal(2, rules=MoojubRules())
    lost = solve(deal).moves
    analysis = analyze(deal, lost)
    before = lost[: analysis.losing_move - 1]
    assert analysis.verdict is Verdict.UNWINNABLE
    assert verify(analysis.deal, before + analysis.instead).won
    assert analyze(deal, before).options[lost[len(before)]] is Verdict.UNWINNABLE
    assert list(analyze(deal, before).options) == referee_after(analysis.deal, before).legal_moves()


def test_a_limit_leaves_moves_unknown():
    analysis = analyze(solvitaire(HARD_LOSS), ["draw"], limits=Limits(seconds=0.01))
    assert (analysis.verdict, analysis.losing_move, analysis.cause) == (Verdict.UNKNOWN, None, None)
    assert set(analysis.options.values()) == {Verdict.UNKNOWN}


def test_an_illegal_game_is_bad_input():
    with pytest.raises(InputError, match="move 2"):
        analyze(numbered_deal(24), ["draw", "redeal"])

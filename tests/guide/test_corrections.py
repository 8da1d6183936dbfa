"""A correction keeps all that still holds, and names the moves that do not."""

from dataclasses import replace

import pytest

from solitaire_solver import Guide, InputError, Rules, numbered_deal, solve
from solitaire_solver.games.cards import UNKNOWN
from solitaire_solver.games.klondike.hidden.view import View
from solitaire_solver.games.klondike.players.undoing import Route, _by_turning_on
from solitaire_solver.guide import events
from solitaire_solver.guide.replaying import replayed
from solitaire_solver.guide.state import GuidedGame
from solitaire_solver.guide.storing import fields_of, led_game_from
from tests.guide.test_state import REAL, WIN, cards_turned_up, entered, led_along, stored_and_loaded
from tests.support.tapping import face_up, piles_of

DEAL = numbered_deal(24)


def fresh(rules=DEAL.rules):
    return GuidedGame.entering(rules, is_fresh=True).apply(*map(events.GiveCard, face_up(DEAL)))


@pytest.mark.parametrize(
    ("pile", "mistaken", "correction"),
    [
        ("t7", events.GiveNumber(REAL.hidden[6] - 1), events.CorrectCount("t7", 1)),
        ("t6", events.GiveNumber(REAL.hidden[5] + 1), events.CorrectCount("t6", -1)),
        ("stock", events.GiveNumber(len(REAL.stock) - 1), events.CorrectCount("stock", 1)),
        ("f", events.GiveCard("2C"), events.CorrectCount("fC", 1)),
    ],
)
def test_a_corrected_count_gives_the_game_that_the_right_one_would_have(pile, mistaken, correction):
    wrong = entered(REAL, **{pile: [mistaken, *piles_of(REAL)[pile][1:]]})
    moves = ["draw", "draw"]
    mended, right = led_along(wrong, REAL, moves).apply(correction), led_along(entered(REAL), REAL, moves)
    assert wrong.position != entered(REAL).position
    assert (mended.transcript, mended.dropped) == (right.transcript, ())


def test_a_count_that_no_deal_can_have_is_refused():
    state = led_along(entered(REAL), REAL, WIN[:5])
    for pile, by in (("t2", 5), ("t7", -9), ("fH", -1), ("fC", 11), ("stock", 30), ("t1", 1)):
        with pytest.raises(InputError):
            state.apply(events.CorrectCount(pile, by))
    with pytest.raises(InputError, match="fresh deal"):
        fresh().apply(events.CorrectCount("t3", 1))


def test_a_card_that_a_move_does_not_fit_takes_the_game_back_only_if_it_may():
    moves = ("AC t3 f", "7D t5 t4", "6S t6 t4")
    state = led_along(fresh(), DEAL, moves)
    with pytest.raises(InputError) as refused:
        state.apply(events.CorrectCard("8C", "8D"))
    mended = state.apply(events.CorrectCard("8C", "8D", may_go_back=True))
    assert (refused.value.facts["back"], mended.transcript.moves, mended.dropped) == (2, moves[:1], moves[1:])
    assert mended.position.columns[5][-2] == DEAL.columns[5][-2]

    # A later replay passes over the line that did not fit.
    mended = mended.apply(events.TurnStock(), *map(events.GiveCard, DEAL.stock[:3]))
    again = mended.apply(events.ReenterPile("t1"), events.GiveCard("5C"))
    assert (again.transcript.moves, again.position.waste, again.dropped) == (("AC t3 f", "draw"), DEAL.stock[:3], ())


def test_a_card_out_of_sight_is_forgotten_and_asked_for_again():
    real = DEAL.columns[2][-2]
    state = fresh().apply(events.TurnStock(), *map(events.GiveCard, (real, *DEAL.stock[1:3])))
    state = led_along(state, DEAL, ["draw"]).apply(events.MakeMove("AC t3 f"), events.ForgetCard(real))
    assert (state.position.waste[0], state.position.columns[2][-1]) == (UNKNOWN, real)
    assert fields_of(stored_and_loaded(state, led_game_from)) == fields_of(state)
    state = led_along(state.apply(events.Restart()), DEAL, ["draw"])
    assert state.position.waste == DEAL.stock[:3]
    with pytest.raises(InputError, match="not out of sight"):
        state.apply(events.MakeMove("7D t5 t4"), events.ForgetCard(DEAL.stock[2]))


def test_other_rules_keep_the_moves_that_they_allow():
    moves = ("AC t3 f", *["draw"] * 8, "redeal", "draw")
    state = led_along(fresh(), DEAL, moves)
    same = state.apply(events.ChangeRules({"draw": "3", "scoring": "vegas"}))
    assert (same.transcript.moves, same.position.stock, same.position.rules.passes) == (moves, state.position.stock, 3)
    one_pass = state.apply(events.ChangeRules({"passes": "1"}))
    assert (one_pass.dropped, one_pass.position.waste) == (("redeal", "draw"), DEAL.stock)


def test_another_draw_keeps_no_card_in_a_place_where_it_may_not_lie():
    state = led_along(fresh(Rules(1)), DEAL, ["AC t3 f"]).apply(events.TurnStock(), events.GiveCard(DEAL.stock[2]))
    state = stored_and_loaded(state.apply(events.ChangeRules({"draw": 3})), led_game_from)
    assert (state.transcript.moves, state.dropped, state.position.waste) == (("AC t3 f", "draw"), (), (UNKNOWN,) * 3)
    state = state.apply(*map(events.GiveCard, DEAL.stock[:3]), events.ReenterPile("t1"), events.GiveCard("5C"))
    assert (state.position.waste, state.position.columns[2][-1]) == (DEAL.stock[:3], DEAL.columns[2][-2])


def test_a_limit_on_passes_asks_which_pass_a_game_under_way_began_in():
    state = led_along(entered(REAL), REAL, WIN[:3]).apply(events.ChangeRules({"passes": 3}))
    assert state.entry.question().pile == "pass"
    assert state.apply(events.GiveNumber(1)).transcript.moves == tuple(WIN[:3])


def test_turning_the_stock_on_reaches_what_going_back_would():
    win, turned = solve(DEAL).moves, 0
    start = View(DEAL.piles, DEAL.rules)
    for kept in range(0, 60, 3):
        for draws in range(1, 9):
            played = list(win[:kept])
            for _ in range(draws):
                played.append("draw" if start.later(played).position.stock else "redeal")
            found = _by_turning_on(route := Route(kept, list(win[kept : kept + 5])), start, played)
            ends = [start.later([*played[: it.kept], *it.moves]).position for it in (route, found)]
            assert len({(end.columns, end.stock, end.waste, end.foundations) for end in ends}) == 1
            turned += found.kept == len(played)
    assert 80 < turned < 160


def test_a_player_who_has_only_looked_through_the_stock_is_not_asked_to_go_back():
    guide = Guide(DEAL.as_seen(), undo=True)
    while UNKNOWN in guide.position.stock:
        guide.follow(cards_turned_up(DEAL, guide.state) if guide.advise() else ())
    while guide.advise().do[0] not in ("undo", "restart") and len(guide.transcript.moves) < 30:
        guide.follow(cards_turned_up(DEAL, guide.state))
    assert "redeal" in guide.transcript.moves


def test_a_replay_goes_back_for_a_card_of_the_waste_and_waits_for_one_of_a_column():
    game, drawn = fresh().led, DEAL.stock[:2]
    assert replayed(game, ("draw", *drawn, "draw", *DEAL.stock[3:6])).dropped == ("draw", "draw")
    waiting = replace(fresh(), to_replay=("AC t3 f", "draw")).apply(events.TakeSteps(0))
    assert (waiting.transcript.moves, waiting.to_replay) == (("AC t3 f",), ("draw",))
    with pytest.raises(InputError, match="earlier"):
        waiting.apply(events.Undo())

"""A game that is led from screenshots, or live."""

from dataclasses import replace

import pytest

from solitaire_solver import Game, Guide, InputError, Limits, Rules, numbered_deal
from solitaire_solver.games.cards import UNKNOWN
from solitaire_solver.guide.advice import Adviser
from solitaire_solver.guide.live import LiveGame
from solitaire_solver.guide.pictured import after_a_screenshot
from solitaire_solver.support.limits import Budget
from solitaire_solver.vision.runtime import run
from tests.support.recordings import Window, careless, picture, take

DEAL = numbered_deal(24)


def show(guide, table, **looks):
    image = picture(table, **looks).convert("RGBA")
    guide.take_over(run(after_a_screenshot(guide.state, image.size), lambda: image))


def assert_is_true(guide, game, deal):
    start, moves = guide.transcript
    assert moves == game.moves
    assert all(card in (real, UNKNOWN) for card, real in zip(start.piles.cards(), deal.piles.cards(), strict=True))


@pytest.mark.parametrize(
    ("draw", "looks"),
    [(3, {"shows_covered_suits": False}), pytest.param(1, {"is_mirrored": True}, marks=pytest.mark.slow)],
)
def test_a_game_is_led_to_its_win_by_screenshots(draw, looks):
    deal = numbered_deal(24, rules=Rules(draw=draw))
    game, guide = Game(deal), Guide(deal.as_seen(), undo=True)
    for _ in range(60):
        for action in guide.advise().do:
            take(game, action)
        if game.won:
            return
        show(guide, game.position, **looks)
        for card in game.position.waste[-draw:]:  # a covered card that could not be read is asked for
            if guide.is_waiting and card in guide.state.led.notes.may_show():
                guide.follow([card])
        assert_is_true(guide, game, deal)
    pytest.fail("the game was not won")


def test_part_of_the_advice_leaves_the_rest_and_other_moves_are_found():
    deal, moves = careless(11, 3)
    game, guide = Game(deal), Guide(deal.as_seen())
    for move in moves:
        show(guide, take(game, move))
        assert_is_true(guide, game, deal)
    guide, game = Guide(DEAL), Game(DEAL)
    plan = guide.advise().do
    for move in plan[:5]:
        game.play(move)
    show(guide, game.position)
    assert guide.advise().do == plan[5:]


def test_another_game_is_refused_and_changes_nothing():
    guide = Guide(DEAL.as_seen())
    with pytest.raises(InputError, match="of another game"):
        show(guide, numbered_deal(25))
    assert guide.transcript == (DEAL.as_seen(), ())


def played_live(deal, draw_table, most):
    live, game = LiveGame({}), Game(deal)
    window = Window(live.watcher)
    while not game.won and len(game.moves) < most:
        window.show(draw_table(game.position))
        live.update()
        assert (live.recording.moves, live.is_in_step) == (game.moves, True)
        plan = live.led.plan or Adviser(live.led, False, Budget(Limits())).advice().do
        live.led = replace(live.led, plan=plan)
        game.play(plan[0])
    return live, game


@pytest.mark.slow
def test_a_game_is_led_live_from_its_deal_to_its_win():
    live, game = played_live(numbered_deal(24, rules=Rules(draw=1)), picture, 300)
    assert (game.won, live.is_sure, live.games) == (True, True, 1)


def test_cards_that_an_app_never_shows_are_guessed_at_and_nothing_is_sure():
    def with_no_fan(table):
        return picture(replace(table, piles=replace(table.piles, waste=table.waste[-1:])))

    live, _ = played_live(DEAL, with_no_fan, 25)
    assert (live.is_sure, live.led.deal.rules, UNKNOWN in live.recording.deal.stock[:3]) == (False, DEAL.rules, True)

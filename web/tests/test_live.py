"""Live help, on a stream of a game's window."""

import pytest

from solitaire_solver import Game, Rules, numbered_deal, solve
from tests.support.recordings import picture, under_a_menu

from .app import DESKTOP
from .shared_window import LATEST, next_step, share_a_canvas, show, waits_while_led

DEAL = numbered_deal(24, rules=Rules(draw=3))


def near_the_end(moves_left):
    game = Game(DEAL)
    for move in solve(DEAL).moves[:-moves_left]:
        game.play(move)
    return game.position


@pytest.fixture
def sharing(phone):
    phone.resize(DESKTOP)
    share_a_canvas(phone)
    phone.go("help")
    phone.gesture(phone.top_of(".from-a-picture > button"), times=2)
    yield phone
    phone.go()
    phone.wait_until(lambda: len(phone.driver.window_handles) == 1)
    assert phone.run("return sharedStream.active") is False


def test_a_game_is_led_to_its_win_with_no_tap(sharing):
    assert len(list(waits_while_led(sharing, near_the_end(14)))) > 10
    assert sharing.run("return documentPictureInPicture.window.document.querySelector('.step').innerText") == "You won!"
    sharing.check("live-won")
    assert sharing.has("Review")


def test_a_menu_and_a_new_deal_are_followed_and_the_game_outlasts_the_sharing(sharing):
    show(sharing, picture(DEAL))
    next_step(sharing, ())
    sharing.check("live")
    show(sharing, under_a_menu(DEAL))
    sharing.wait_until(lambda: "cannot be made out" in sharing.text(".next-step"), 20)
    (game := Game(numbered_deal(3))).play("draw")
    show(sharing, picture(numbered_deal(3)))
    sharing.wait_until(lambda: "cannot be made out" not in sharing.text(".next-step"), 20)
    show(sharing, picture(game.position))
    next_step(sharing, ["draw"])
    sharing.click("Stop")
    sharing.check("live-stopped")
    sharing.click("Go on by hand")
    assert (sharing.game.deal.columns[0], sharing.run(LATEST)["moves"]) == (game.position.columns[0], ["draw"])


@pytest.mark.slow
def test_a_whole_game_with_moves_that_were_not_advised(sharing):
    assert len(list(waits_while_led(sharing, DEAL, strays_at=(3, 10, 20)))) > 70

"""The main paths in WebKit, the engine of every browser on an iPhone."""

from base64 import b64encode
from random import Random

import pytest

from solitaire_solver import MoojubRules, numbered_deal, solve, verify
from tests.support.browsers import webkit
from tests.support.helpers import DATA, HARD_LOSS
from tests.support.screenshots import encoded, screenshot

from .app import App
from .player import Player
from .test_pictures import HAND_OVER, TABLE
from .test_play import DEAL, drag, handle, play, tap


class InWebKit(App):
    """Its window cannot be as narrow as a phone, and its driver has only a mouse."""

    is_phone = False

    def resize(self, size):
        self.driver.set_window_size(*size)
        self.size = tuple(self.run("return [innerWidth, innerHeight]"))


@pytest.fixture(scope="module")
def running(host):
    with webkit() as driver:
        driver.set_script_timeout(200)
        yield InWebKit(driver, host.address, (480, 900))


@pytest.fixture
def app(running):
    running.empty_the_storage()
    running.run("window.errors = []; onerror = onunhandledrejection = (it) => errors.push(String(it.reason ?? it))")
    yield running
    assert running.run("return window.errors ?? []") == []


@pytest.mark.slow
def test_a_led_game_with_slips_is_won_and_reviewed(app):
    Player(app, DEAL, Random(1)).win()
    assert verify(DEAL, app.game.moves).won
    app.click("Review")
    assert app.text("#verdict").startswith("Won in")
    app.check("review")


def test_a_game_is_played_by_taps_and_drags_and_outlasts_a_reload(app):
    play(app, DEAL)
    tap(app, "stock")
    app.gesture(app.top_of(handle("AD")), times=2)
    drag(app, "7D", app.top_of(handle("8C")))
    app.click("Hint")
    app.check("play")
    app.driver.refresh()
    app.idle()
    app.click("Undo")
    assert app.game.moves == ("draw", "AD w f")
    play(app, deal := numbered_deal(3, rules=MoojubRules("free")), solve(deal).moves[:-3])
    app.click("Got it", "Finish")
    app.wait_until(lambda: app.count(".won"))


def test_a_screenshot_is_read(app):
    app.run(HAND_OVER, "drop", b64encode(encoded(screenshot(TABLE))).decode())
    app.wait_until(lambda: app.count(".shot, .notice"), 60)
    app.click("Yes, and it draws three", "4")
    assert app.game.deal.columns == TABLE.columns


def test_a_deal_is_solved_and_a_search_gives_way(app):
    app.go(deal=(DATA / "klondike-lost.txt").read_text("utf-8"))
    assert app.text("#verdict").startswith("Unwinnable")
    play(app, numbered_deal(HARD_LOSS, shuffle="solvitaire"))
    app.run("Worker.prototype.terminate = () => errors.push('the worker was ended')")
    app.click("Menu", "Peek", "Close")
    app.click("Hint", waits=False)
    app.wait_until(lambda: app.count(".working"))
    app.click("Draw")
    assert app.game.moves == ("draw",)

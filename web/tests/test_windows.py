"""One game in two windows, each of which sees the other's writes only some time later."""

import json
from contextlib import contextmanager

from .app import PHONE, App
from .test_help import begin, stop_in_a_draw
from .test_play import DEAL, play, tap

PRESS = """const [times, pause] = arguments; window.left = times;
  const timer = setInterval(() => {
    dispatchEvent(new KeyboardEvent("keydown", {key: "d"}));
    if (--window.left === 0) clearInterval(timer);
  }, pause);"""
JOURNALS = "return Object.keys(localStorage).filter(it => it.includes(':journal:')).length"


@contextmanager
def another_window(app):
    """Gives both handles. Whichever is switched to, `app` then drives."""
    driver, first, address = app.driver, app.driver.current_window_handle, app.driver.current_url
    driver.switch_to.new_window("window")
    second = driver.current_window_handle
    try:
        App(driver, address, PHONE)
        yield first, second
    finally:
        driver.switch_to.window(second)
        driver.close()
        driver.switch_to.window(first)


def overwrite(app, game):
    """As a window does that has not yet seen what came after this."""
    script = "localStorage.setItem(...arguments); dispatchEvent(new Event('storage'))"
    app.run(script, f"solitaire-solve:game:{game['id']}", json.dumps(game))
    app.idle()


def test_every_press_is_a_move_whichever_window_has_it(phone):
    play(phone, DEAL, ["AC t3 f"])
    phone.click("Undo")
    with another_window(phone) as windows:
        assert phone.run(JOURNALS) == 1  # the first window's is not dropped while that is open
        for moves, pressing in ((100, windows[1:]), (200, windows)):
            for window, pause in zip(pressing, (30, 31), strict=False):
                phone.driver.switch_to.window(window)
                phone.run(PRESS, 100 // len(pressing), pause)
            for window in pressing:
                phone.driver.switch_to.window(window)
                phone.wait_until(lambda: phone.run("return window.left") == 0, 60)
            phone.wait_until(lambda moves=moves: len(phone.game.moves) == moves, 20)
        phone.each("[data-card=stock]", "it.click()")
    phone.wait_until(lambda: len(phone.game.moves) == 201)  # the window was closed at once


def test_an_older_state_that_is_written_late_loses_no_tap(phone):
    play(phone, DEAL)
    older = phone.stored
    tap(phone, "AC")
    tap(phone, "stock")
    for _ in range(2):
        overwrite(phone, older)
        assert phone.game.moves == ("AC t3 f", "draw")

    phone.go()
    begin(phone)
    older = phone.stored
    stop_in_a_draw(phone)
    later = phone.stored
    overwrite(phone, older | {"plan": []})
    assert (phone.stored, later["transcript"]["moves"][0]) == (later, "draw")

"""Real touches, at a person's speed."""

import time

import pytest

from solitaire_solver import MoojubRules, numbered_deal, solve
from tests.support.browsers import launched
from tests.support.helpers import DATA
from tests.support.tapping import face_up

from .app import PHONE, App
from .test_help import begin, follow
from .test_play import DEAL, handle, play


def touch(app, kind, *points, at=None):
    points = [{"x": x, "y": y} for x, y in points]
    app.driver.execute_cdp_cmd(
        "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points, "timestamp": at}
    )


def tap_at(app, point, at):
    """The time is given, so that a busy machine makes no gap longer."""
    time.sleep(max(0, at - time.time()))
    touch(app, "Start", point, at=at)
    touch(app, "End", at=at + 0.03)


def middle_of(app, control):
    if control.startswith((".", "[")):
        app.each(control, "it.scrollIntoView({block: 'nearest'})")
        return app.top_of(control)
    script = "arguments[0].scrollIntoView({block: 'center'}); return arguments[0].getBoundingClientRect().toJSON()"
    box = app.run(script, app.named(control))
    return box["left"] + box["width"] / 2, box["top"] + box["height"] / 2


def double_tap(app, control, gap):
    """Only the first of the two may reach the page."""
    point, at = middle_of(app, control), time.time() + 0.42
    app.run("window.taps = []; window.onpointerdown = (it) => taps.push(it.type)")
    tap_at(app, point, at)
    tap_at(app, (point[0] + 3, point[1] + 2), at + 0.03 + gap)
    app.idle()
    assert app.run("return taps") == ["pointerdown"], control


def sheet(app):
    return app.each("dialog h2", "it.innerText")


@pytest.mark.parametrize("gap", [pytest.param(0.08, marks=pytest.mark.slow), 0.3])
def test_a_double_tap_takes_one_step_in_help(touched, gap):
    app = touched
    double_tap(app, "Help with my game", gap)
    assert app.text("h1") == "Help with my game"
    double_tap(app, "A game under way", gap)
    app.each(".picker [data-key=K]", "it.click()")
    double_tap(app, "[data-key=S]", gap)
    double_tap(app, "No more", gap)
    double_tap(app, "1", gap)
    assert app.stored["entry"]["answers"] == {"t1": ["KS", None], "t2": [1]}
    double_tap(app, "Back", gap)
    assert app.stored["entry"]["answers"] == {"t1": ["KS", None]}

    app.go()
    begin(app)
    while app.count(".steps li") < 3:
        follow(app, DEAL, 2)
    plan = app.stored["plan"]
    double_tap(app, "Next step", gap)
    double_tap(app, "Done", gap)
    assert (app.stored["plan"], app.count("[aria-pressed=true]")) == (plan[-len(app.stored["plan"]) :], 0)
    double_tap(app, "Menu", gap)
    assert sheet(app) == ["This game"]
    double_tap(app, "Correct a card", gap)
    assert (sheet(app), app.count("[aria-pressed=true]")) == (["Which card was given wrongly?"], 0)
    double_tap(app, "Close", gap)
    double_tap(app, "Rules", gap)
    assert sheet(app) == ["The rules of your game"]
    app.click("Close", "Menu")
    double_tap(app, "Delete", gap)
    assert sheet(app) == ["Delete this game?"]
    double_tap(app, "Keep it", gap)
    double_tap(app, "Home", gap)
    double_tap(app, ".games a", gap)
    assert (sheet(app), app.count(".stage")) == ([], 1)


@pytest.mark.parametrize(
    "gap", [0.08, pytest.param(0.2, marks=pytest.mark.slow), pytest.param(0.3, marks=pytest.mark.slow)]
)
def test_a_double_tap_takes_one_step_in_play_and_in_a_review(touched, gap):
    app = touched
    double_tap(app, "Play", gap)
    double_tap(app, "Deal", gap)
    app.wait_until(lambda: app.count(".cloth"), 30)
    assert (app.game.moves, sheet(app)) == ((), [])
    double_tap(app, "New", gap)
    assert app.text("h1") == "Play"

    play(app, DEAL, solve(DEAL).moves[:-2])
    moves = app.game.moves
    double_tap(app, handle(solve(DEAL).moves[-2][:2]), gap)
    assert len(app.game.moves) == len(moves) + 1
    double_tap(app, "Finish", gap)
    double_tap(app, "Same deal", gap)
    assert app.game.moves == ()
    app.click("Draw")
    double_tap(app, handle("AD"), gap)
    assert app.game.moves == ("draw", "AD w f")

    app.go(deal=(DATA / "klondike-thrown-away.txt").read_text("utf-8"))
    double_tap(app, "Review the moves", gap)
    double_tap(app, "Step through", gap)
    assert app.text("#caption").startswith("Instead of move 7")
    double_tap(app, "Back to the game", gap)
    assert app.text("#caption").startswith("7 of")
    double_tap(app, "Close the review", gap)
    assert app.text("h1") != "Review"

    play(app, numbered_deal(3, rules=MoojubRules("free")))
    double_tap(app, "Got it", gap)
    double_tap(app, handle("stock"), gap)
    assert app.game.moves == ("deal",)


def test_quick_taps_that_are_meant_all_count(touched):
    app, points = touched, []
    app.click("Help with my game", "A fresh deal")
    for key in "".join(face_up(DEAL)[:3]):
        points.append(middle_of(app, f".picker [data-key='{key}']"))
    at = time.time() + 0.42
    for number, point in enumerate(points):
        tap_at(app, point, at + 0.15 * number)
    app.idle()
    assert list(app.stored["entry"]["answers"].values()) == [[card] for card in face_up(DEAL)[:3]]

    play(app, DEAL)
    for control, moves in ((handle("stock"), 4), ("Undo", 0)):
        point, at = middle_of(app, control), time.time() + 0.42
        for number in range(4):
            tap_at(app, point, at + 0.12 * number)
        app.wait_until(lambda moves=moves: len(app.game.moves) == moves)


@pytest.mark.parametrize("gap", [0.08, 0.3])
def test_a_tap_just_after_a_drag_counts(touched, gap):
    app = touched
    play(app, DEAL)
    (x, y), (to_x, to_y), undo = app.top_of(handle("7D")), app.top_of(handle("8C")), middle_of(app, "Undo")
    app.pause()
    touch(app, "Start", (x, y), at=(at := time.time()))
    for step in range(1, 5):
        touch(app, "Move", (x + (to_x - x) * step / 4, y + (to_y - y) * step / 4), at=at + 0.01 * step)
    touch(app, "End", at=at + 0.045)
    tap_at(app, undo, at + 0.045 + gap)
    app.wait_until(lambda: sum(app.stored.get("taken", {}).values()) == 2)
    app.idle()
    assert app.game.moves == ()


def test_a_double_click_sends_one_card_up(app):
    play(app, DEAL, ["draw"])
    app.pause()
    point = app.top_of(handle("AD"))
    app.gesture(point, times=2)
    app.idle()
    assert app.game.moves == ("draw", "AD w f")


def test_cards_glide(host):
    with launched("chromium") as driver:
        play(app := App(driver, host.address, PHONE), DEAL)
        app.run("window.gliding = []; addEventListener('transitionrun', (it) => gliding.push(it.target.dataset.card))")
        app.click("A♣ from column 3", "Draw")
        app.wait_until(lambda: set(app.run("return gliding")) >= {"AC", *DEAL.stock[:3]})

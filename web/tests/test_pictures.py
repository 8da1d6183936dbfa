"""Help with my game, from a screenshot."""

from base64 import b64encode
from dataclasses import replace

import pytest
from PIL import Image

from solitaire_solver import scan
from tests.support.screenshots import encoded, game_under_way, screenshot

from .app import PHONE, App
from .host import Host

TABLE = game_under_way(5).view
# It is a `paste` or a `drop`, with this picture.
HAND_OVER = """const [kind, content] = arguments, data = new DataTransfer();
  data.items.add(new File([Uint8Array.from(atob(content), (it) => it.charCodeAt(0))], "shot.png", {type: "image/png"}));
  const options = {bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data};
  document.body.dispatchEvent(kind === "drop" ? new DragEvent(kind, options) : new ClipboardEvent(kind, options));"""
SHARE = """const [content, done] = arguments, body = new FormData();
  body.append("picture", new File([Uint8Array.from(atob(content), (it) => it.charCodeAt(0))], "shot"));
  fetch("shared", {method: "POST", body, redirect: "manual"}).then((answer) => done(answer.type));"""


@pytest.fixture
def shot(tmp_path):
    screenshot(TABLE).save(path := tmp_path / "shot.png")
    return path


def choose(app, path):
    app.open_file(path, "help")


def test_a_stuck_player_has_advice_in_five_taps(phone, shot):
    phone.click("Help with my game")
    phone.check_every_way("help-start")
    choose(phone, shot)
    assert (phone.text(".step").startswith("Is this your table?"), phone.count(".shot image")) == (True, 1)
    phone.check_every_way("scanned")
    phone.click("Yes, and it draws three")
    phone.check("scanned-stock")
    phone.click(str(len(TABLE.stock)))
    assert phone.game.deal == scan(shot).as_deal(TABLE.rules, left_to_draw=len(TABLE.stock))
    assert (phone.game.deal.columns, bool(phone.stored["plan"]), phone.count(".shot")) == (TABLE.columns, True, 0)


def test_a_slip_a_double_tap_and_a_reload_lose_nothing(phone, shot):
    choose(phone, shot)
    phone.gesture(phone.top_of(".choices .primary:first-child"), times=2)
    phone.idle()
    assert (phone.stored["entry"]["rules"]["draw"], phone.text(".step")) == (1, "How many cards are left to draw?")
    phone.click("Back")
    phone.driver.refresh()
    phone.idle()
    wrong, right = (
        TABLE.columns[3][-1],
        next(card for card in ("KC", "KD", "KH", "KS") if card not in TABLE.piles.cards()),
    )
    phone.gesture(phone.top_of(f".handles [data-card='{wrong}']"))
    phone.pick(right)
    phone.click("Yes, and it draws three", "3")
    assert phone.game.deal.columns[3][-1] == right


def test_what_is_unsure_is_asked_first_and_covered_suits_wait(phone, tmp_path):
    picture = screenshot(TABLE, shows_covered_suits=False)
    lowest = max(
        range(7), key=lambda index: 14 * TABLE.hidden[index] + 35 * (len(TABLE.columns[index]) - TABLE.hidden[index])
    )
    end = 272 + 14 * TABLE.hidden[lowest] + 35 * (len(TABLE.columns[lowest]) - TABLE.hidden[lowest]) + 15
    picture.crop((0, 0, picture.width, end)).save(path := tmp_path / "cut.png")
    choose(phone, path)
    assert (phone.text(".step").endswith("which is it?"), phone.count(".shot rect")) == (True, 1)
    phone.check_every_way("scanned-doubt")
    while phone.has("Something else"):
        phone.each(".choices button:first-child", "it.click()")
        phone.idle()
    assert phone.count(".handles .unsure") == len(phone.stored["entry"]["unsure"]) > 0


@pytest.mark.parametrize("kind", ["paste", "drop"])
def test_a_picture_may_be_pasted_or_dropped_on_the_first_screen(either, shot, kind):
    either.run(HAND_OVER, kind, b64encode(shot.read_bytes()).decode())
    either.wait_until(lambda: either.count(".shot"), 60)
    either.idle()
    either.click("Back")
    either.wait_until(lambda: either.has("Use a screenshot"))
    either.go()
    assert not either.count(".games")


def test_a_covered_suit_is_asked_for_once_it_is_uncovered(phone):
    table = "foundations: QC QD QH JS\n1: KD QS\n2: KH\n3: KC\n4: KS\n5:\n6:\n7:\nstock:"
    phone.go(deal=f"unsure: KD\n{table}", undo="yes")
    while not phone.count(".choices .face"):
        assert "win" not in phone.text(".panel")
        phone.click("Done")
    assert phone.each(".choices .face", "it.innerText") == ["K♦", "K♥"]
    phone.check("scanned-uncovered")
    phone.click("K♦")
    assert "These steps win" in phone.text(".panel")


def test_no_loss_hangs_on_a_covered_suit(phone):
    table = "worry-back: no\nfoundations: 9C KD QH 9S\n1: KH QS\n2: KC\n3: [TS KS] JS\n4: [TC JC] QC\n5:\n6:\n7:"
    phone.go(deal=f"unsure: KH\nstock:\n{table}", undo="yes")
    assert phone.text(".step") == "It is lost, if these cards are right."
    phone.check("scanned-lost")
    phone.click("They are right")
    assert phone.text(".step").startswith("This position is lost")


def test_what_cannot_be_read_is_refused_with_the_cause(phone, tmp_path):
    eight = replace(TABLE.piles, columns=(("9S", "2D", "KC", "4H"),) * 8)
    files = {
        "No game of solitaire": encoded(Image.new("RGB", (600, 900), "green")),
        "does not look like Klondike": encoded(screenshot(replace(TABLE, piles=eight), screen=(900, 900))),
        "7,000 by 6,000 pixels": encoded(Image.new("1", (7000, 6000))),
        "This is no picture": b"\x89PNG, and no more",
    }
    for cause, content in files.items():
        (path := tmp_path / "other.png").write_bytes(content)
        choose(phone, path)
        assert cause in phone.text(".notice")
    phone.check("scan-refused")


def test_the_reader_is_fetched_on_first_use_and_then_works_offline_and_from_the_share_sheet(browser, shot):
    with Host() as host:
        app = App(browser[0], host.address, PHONE)
        app.wait_until(
            lambda: app.count("[data-is-kept=true]") and app.run("return navigator.serviceWorker.controller !== null"),
            60,
        )
        assert not [asked for asked in host.requests if "/vision/" in asked and asked.endswith(".bin")]
        choose(app, shot)
        host.is_up = False
        assert app.driver.execute_async_script(SHARE, b64encode(shot.read_bytes()).decode()) == "opaqueredirect"
        app = App(browser[0], f"{host.address}#shared", PHONE)
        app.wait_until(lambda: app.count(".shot"), 60)
        assert not [asked for asked in host.requests if not asked.startswith("GET /")]
        assert app.driver.execute_async_script("caches.match('shared').then(it => arguments[0](Boolean(it)))") is False

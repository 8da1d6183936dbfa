"""Games outlast the page, the site outlasts its host, and nothing leaves the device."""

import json
import shutil
from pathlib import Path

import pytest

from solitaire_solver import numbered_deal, read_transcript
from tests.support.helpers import cli
from tests.support.tapping import face_up

from .app import PHONE, App
from .host import SITE, Host
from .test_play import DEAL, play, tap
from .test_windows import JOURNALS

STORED = sorted((Path(__file__).parents[2] / "tests" / "stored").glob("*/browser*.json"))
STORED = [path for path in STORED if "-saved-" not in path.name]


def test_a_reload_loses_no_tap_even_one_that_the_engine_has_not_seen(phone):
    play(phone, DEAL, ["AC t3 f"])
    phone.run(
        "Worker.prototype.postMessage = () => {}; for (const _ of 'abc') arguments[0].click()",
        phone["[data-card=stock]"],
    )
    assert phone.stored["inputs"] == [{"type": "TurnStock"}] * 3
    phone.driver.refresh()
    phone.idle()
    assert (phone.game.moves, phone.run(JOURNALS)) == (("AC t3 f", "draw", "draw", "draw"), 0)

    phone.go()
    phone.click("Help with my game", "A fresh deal")
    phone.pick(*face_up(DEAL))
    phone.pick(DEAL.stock[0])
    phone.driver.refresh()
    phone.idle()
    assert phone.each(".question .chip", "it.innerText") == ["10♣", "?", "?"]


def test_a_game_goes_to_the_command_by_file_and_to_a_friend_by_link(app, saved):
    app.use("Help with my game", "A fresh deal")
    app.pick(*face_up(DEAL))
    app.pick(*DEAL.stock[:3])
    game = app.game
    app.use("Menu")
    app.check("menu")
    app.wait_until(lambda: app.count("[data-saves=txt]"))
    app.use("Save as a file")
    assert read_transcript(file := saved("*.txt")) == game
    assert json.loads(cli("hint", file, "--json").stdout)["plan"]

    app.use("Share a link")
    app.check("share")
    link = app["input[type=url]"].get_property("value")
    app.use("Close", "Menu", "Delete", "Delete it for good")
    app.wait_until(lambda: app.count(".home") and not app.count(".games"))
    for _ in range(2):
        app.go(link.removeprefix(f"{app.address}#"))
        app.wait_until(lambda: app.count(".picker"))
        assert (app.game, app.stored["undo"]) == (game, True)
        app.go()
    assert app.count(".games a") == 1
    app.each("footer", "it.scrollIntoView()")
    app.check("home-games")


def test_a_stored_game_shows_before_the_engine_has_started(phone):
    play(phone, DEAL, ["AC t3 f"])
    phone.driver.refresh()
    phone.wait_until(lambda: phone.count(".card[data-card='9S']"))
    phone.run("location.hash = ''")
    phone.wait_until(lambda: phone.count(".home"))
    assert (phone.count("[data-is-ready=false]"), phone.count(".thumbnail text") > 7) == (1, True)
    phone.idle()


def test_a_full_storage_is_said_and_the_game_goes_on(phone):
    play(phone, DEAL)
    phone.run("for (const key of Object.keys(localStorage)) if (key.includes(':screen:')) localStorage.removeItem(key)")
    phone.run("""for (let size = 1 << 22, n = 0; size; n++)
      try { localStorage.setItem('x' + n, 'x'.repeat(size)) } catch { size >>= 1 }""")
    for _ in range(3):
        phone.each("[data-card=stock]", "it.click()")
        phone.idle()
    assert (phone.text("#app > .notice")[:20], phone.text(".bar small")) == ("This browser is full", "3 moves")
    phone.run("Object.keys(localStorage).filter(it => it[0] === 'x').forEach(it => localStorage.removeItem(it))")
    tap(phone, "stock")
    assert (phone.count(".notice"), phone.game.moves) == (0, ("draw",) * 4)


@pytest.mark.parametrize("path", STORED, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_what_a_release_stored_opens_whole(phone, path):
    phone.run("Object.assign(localStorage, arguments[0])", items := json.loads(path.read_text("utf-8")))
    games = [json.loads(text) for key, text in items.items() if ":game:" in key]
    for game in games:
        phone.go(f"game/{game['id']}/")
        assert (phone.count(".cloth"), phone.count(".notice")) == (1, 0)
        now, kept = phone.stored, ("kind", "name", "undo", "daily")
        if not game["inputs"]:
            kept += tuple(name for name in ("plan", "isMade", "earlier") if game.get(name))
            kept += () if game.get("cards") else ("transcript",)  # which takes in the cards of a step that waits
            assert all(card in now["transcript"]["deal"] for card in game.get("cards", ()))
        elif game["kind"] == "play":
            assert len(now["transcript"]["moves"]) == len(game["transcript"]["moves"]) + len(game["inputs"])
        else:
            assert set(game["inputs"]) <= set(phone.game.deal.stock)
        assert [now.get(name) for name in kept] == [game.get(name) for name in kept]
    phone.go("play")
    choices = json.loads(items["solitaire-solve:choices"])
    assert {choices["playRules"]["game"], choices["grade"]} <= set(phone.each(":checked", "it.value"))
    phone.go()
    phone.click("Show all")
    assert phone.count(".games a") == len(games)


def test_it_works_offline_and_a_new_version_keeps_the_games(browser, tmp_path):
    with Host(shutil.copytree(SITE, tmp_path / "site"), knows_wasm=False) as host:
        app = App(browser[0], host.address, PHONE)
        app.wait_until(lambda: app.count("[data-is-kept=true]"), 60)
        manifest = json.loads((SITE / "manifest.json").read_text("utf-8"))
        assert all(f"GET /some/where/{icon['src']}" in host.requests for icon in manifest["icons"])
        if app.driver.name == "chrome":
            assert app.driver.execute_cdp_cmd("Page.getInstallabilityErrors", {})["installabilityErrors"] == []
        keys = "caches.open(arguments[0]).then(it => it.keys()).then(it => arguments[1](it.map(key => key.url)))"
        app.wait_until(lambda: app.driver.execute_async_script(keys, f"snapshots {host.address}engine/"))
        [snapshot] = app.driver.execute_async_script(keys, f"snapshots {host.address}engine/")
        assert not (SITE / snapshot.removeprefix(host.address)).exists()
        host.is_up = False
        app = App(app.driver, host.address + "index.html", PHONE)
        app.run("window.asked = 0; navigator.storage.persist = async () => ++window.asked")
        play(app, numbered_deal(1))
        assert app.run("return window.asked") == 1  # with the first game, though the app is not installed
        tap(app, "stock")
        address = app.driver.current_url.partition("#")[2]

        host.is_up = True
        for name, old, new in (("index.html", "<title>", "<title>New "), ("offline.js", 'version:"', 'version:"new')):
            (host.folder / name).write_text((SITE / name).read_text("utf-8").replace(old, new), "utf-8")
        app.go()
        app.run("navigator.serviceWorker.getRegistration().then(it => it.update())")
        app.click("Update to the new version", waits=False)
        app.wait_until(lambda: app.driver.title == "New Solitaire Solve", 30)
        app.go(address)
        caches = app.driver.execute_async_script("caches.keys().then(arguments[0])")
        assert (app.game.moves, sum(name.startswith(host.address) for name in caches)) == (("draw",), 1)


def test_a_host_that_fails_is_said_to_and_can_be_tried_again(browser, tmp_path):
    with Host(shutil.copytree(SITE, tmp_path / "site")) as host:
        [wasm] = host.folder.rglob("*.wasm")
        wasm.rename(tmp_path / "away")
        app = App(browser[0], f"{host.address}#daily", PHONE)
        assert app.text(".notice p").startswith("The solver could not be loaded")
        (tmp_path / "away").rename(wasm)
        app.click("Try again")
        app.wait_until(lambda: app.count(".cloth"), 60)


def test_the_page_may_reach_no_other_host(phone, browser):
    with Host() as other:
        fetched = phone.driver.execute_async_script(
            "fetch(arguments[0], {mode: 'no-cors'}).then(() => 'sent', () => 'refused').then(arguments[1])",
            other.address,
        )
        assert (fetched, other.requests) == ("refused", [])
    browser[1].clear()  # Firefox logs the refusal

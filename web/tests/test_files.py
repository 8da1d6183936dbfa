"""Games out of the app and into it again: one as a transcript, or all in one file."""

import json

import pytest

from solitaire_solver import read_transcript, verify
from tests.support.helpers import DATA

from .test_help import DEAL, begin, stop_in_a_draw
from .test_play import play, tap

STORED = DATA.parent / "tests" / "stored" / "0.3.0"
GAMES = "return Object.entries(localStorage).filter(([key]) => key.includes(':game:')).map(it => JSON.parse(it[1]))"


def save_the_game(app, saved):
    app.click("Menu")
    app.wait_until(lambda: app.count("[data-saves=txt]"))
    app.click("Save as a file", "Close")
    return saved("*.txt")


def all_games(app):
    return {game["id"]: game for game in app.run(GAMES)}


def test_a_game_that_is_solved_is_saved_with_its_moves_and_its_solution_apart(phone, saved):
    deal, moves = read_transcript(DATA / "klondike-thrown-away.txt")
    phone.open_file(DATA / "klondike-thrown-away.txt")
    verdict = phone.text("#verdict")
    file = save_the_game(phone, saved)
    phone.empty_the_storage()
    phone.open_file(file)
    assert (read_transcript(file), phone.game, phone.text("#verdict")) == ((deal, moves), (deal, moves), verdict)

    phone.go(deal="24")
    phone.click("Menu")
    phone.check("menu-solution")
    phone.click("Save the solution")
    assert verify(*read_transcript(saved("game-24-pysolfc-*-solution.txt"))).won


@pytest.mark.parametrize("is_busy", [False, True])
def test_a_helped_game_opens_as_it_was_even_in_the_middle_of_a_draw(phone, saved, is_busy):
    begin(phone)
    stop_in_a_draw(phone)
    before, screen = phone.stored, phone.text(".stage")
    if is_busy:
        hold = "window.post = Worker.prototype.postMessage; Worker.prototype.postMessage = function (it) {"
        phone.run(hold + "window.goOn = () => (Worker.prototype.postMessage = post).call(this, it) }")
        phone.click("Menu", "Save as a file", "Close")
        phone.run("goOn()")
    file = saved("my-game-*.json") if is_busy else save_the_game(phone, saved)
    phone.empty_the_storage()
    phone.open_file(file)
    kept = "kind", "undo", "transcript", "entry", "plan", "isMade", "said"
    assert [phone.stored[name] for name in kept] == [before[name] for name in kept]
    assert (phone.text(".stage"), phone.text(".bar .rules")) == (screen, "with undo")


@pytest.mark.parametrize(("answer", "words"), [("Yes", "with undo"), ("No", "no undo")])
def test_a_file_that_does_not_say_whether_one_can_undo_is_asked_about(phone, answer, words):
    phone.open_file(file := STORED / "browser-saved-help.txt")
    assert phone.text(".notice p") == "Can you undo in this game?"
    phone.check("undo-question")
    phone.click(answer)
    phone.wait_until(lambda: phone.count(".cloth"))
    assert (phone.game, phone.text(".bar .rules")) == (read_transcript(file), words)


def test_all_games_go_to_another_browser_in_one_file(either, saved):
    app, items = either, json.loads((STORED / "browser-every-kind.json").read_text("utf-8"))
    app.run("Object.assign(localStorage, arguments[0]); dispatchEvent(new Event('storage'))", items)
    app.idle()
    app.click("Show all")
    app.each(".games", "it.scrollIntoView()")
    app.check("home-list")
    assert app.count(".thumbnail:has(text)") >= 13
    games = all_games(app)
    app.click("Save or move all games", "Save all games")
    file = saved("solitaire-games.json")
    app.empty_the_storage()
    app.open_file(file, "backup")
    assert (app.text(".notice p"), all_games(app)) == ("15 games were added to your games.", games)
    choices = json.loads(app.run("return localStorage['solitaire-solve:choices']"))
    assert choices.items() >= json.loads(items["solitaire-solve:choices"]).items()
    app.check("backup")
    app.open_file(file)
    assert (app.text(".notice p").endswith("15 games were here already."), all_games(app)) == (True, games)


def test_opening_saved_games_loses_no_move_of_either_side(phone, saved, tmp_path):
    def backed_up(name):
        phone.go("backup")
        phone.click("Save all games")
        return saved("solitaire-games.json").replace(tmp_path / name)

    def moves_after(file):
        phone.open_file(file, "backup")
        return sorted(game["transcript"]["moves"] for game in all_games(phone).values())

    play(phone, DEAL)
    address = f"game/{phone.stored['id']}/"
    older = backed_up("older")
    phone.go(address)
    tap(phone, "stock")
    newer = backed_up("newer")
    assert moves_after(older) == [["draw"]]
    phone.empty_the_storage()
    assert (moves_after(older), moves_after(newer)) == ([[]], [["draw"]])

    newer.write_text(newer.read_text("utf-8").replace('"taken":{"', '"taken":{"elsewhere'), "utf-8")
    phone.go(address)
    tap(phone, "AC")
    assert moves_after(newer) == moves_after(newer) == [["draw"], ["draw", "AC t3 f"]]


def test_a_damaged_file_of_games_is_said_to_be(phone, tmp_path):
    (file := tmp_path / "games").write_text('{"solitaire-solve-games":1,"games":[null,{"format":1,"id":7}]}')
    phone.open_file(file, "backup")
    assert phone.text(".notice p").endswith("2 games were damaged, or of a later version.")
    file.write_text(file.read_text()[:-9])
    phone.open_file(file, "backup")
    assert (phone.text(".notice p").startswith("This is not a whole file"), all_games(phone)) == (True, {})

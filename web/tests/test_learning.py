"""Fair hints, puzzles, the record and the tips."""

from solitaire_solver import hint
from solitaire_solver.analysis.klondike.hints import as_seen
from solitaire_solver.games.klondike.players.guide import GUIDE_TIPS
from solitaire_solver.games.klondike.players.simple import tips_player
from tests.analysis.test_review import played

from .test_play import handle, play

DEAL, MOVES = played(6, tips_player, 30)
PROGRESS = "return JSON.parse(localStorage.getItem('solitaire-solve:puzzles'))"


def test_the_hint_and_the_warning_go_by_what_has_been_seen(phone):
    play(phone, DEAL, MOVES[:8])
    phone.click("Menu", "Warn me", "Close")
    phone.wait_until(lambda: phone.count(".notice"), 20)
    assert phone.text(".notice p").startswith("That move cut your chance from")
    phone.check("play-fair-warning")
    phone.click("Undo it", "Hint")
    assert phone.text(".tip").startswith("1. ")
    assert hint(as_seen(DEAL, MOVES[:7])).why in phone.text(".tip")
    phone.check("play-fair-hint")


def test_a_mistake_goes_into_the_record_and_comes_back_as_a_puzzle(phone):
    play(phone, DEAL, MOVES)
    game_id = phone.stored["id"]
    phone.run("""const { setItem } = Storage.prototype; // as in a browser that is full
      Storage.prototype.setItem = function (key, it) {
        if (key.endsWith(":summary")) throw new Error("full");
        setItem.call(this, key, it) }""")
    phone.go("record")
    phone.wait_until(lambda: phone.count(".habit"), 60)
    assert "You won 0 of 1 game." in phone.text("main")
    phone.check("record")
    assert phone.named("See it").get_attribute("href").split("/")[-2:] == [game_id, "8"]
    phone.click("The tips")
    assert phone.count(".tips li") == len(GUIDE_TIPS)
    phone.check("tips")
    phone.go("puzzles")
    phone.wait_until(lambda: phone.count(".cloth"), 60)
    puzzle = phone.run(PROGRESS)["puzzle"]
    assert (puzzle["from"], puzzle["obvious"] in MOVES) == ("own", True)
    phone.check("puzzle")
    phone.gesture(phone.top_of(handle(puzzle["obvious"][:2])), times=2)
    phone.wait_until(lambda: phone.count(".asked.wrong"))
    phone.driver.refresh()
    phone.wait_until(lambda: phone.count(".asked.wrong"), 60)
    phone.check_every_way("puzzle-wrong")
    progress = phone.run(PROGRESS)
    assert (progress["done"], progress["right"], [it["due"] for it in progress["missed"]]) == (1, 0, [4])
    phone.click("Next puzzle")
    phone.wait_until(lambda: phone.count(".cloth") and not phone.count(".asked.wrong"), 60)
    assert phone.run(PROGRESS)["puzzle"]["transcript"] != puzzle["transcript"]

"""Recordings, several screenshots, and a new screenshot of a game that is being led."""

from base64 import b64encode

import pytest

from solitaire_solver import Game, Rules, format_deal, numbered_deal, scan
from tests.support.recordings import careless, picture, tables_along, video_of, write_video
from tests.support.screenshots import encoded, game_under_way

from .shared_window import LATEST
from .test_pictures import HAND_OVER

DEAL, MOVES = careless(11, 14)


def give(app, place, *paths, until):
    app.go()
    app.go(place)
    app["input[type=file]"].send_keys("\n".join(map(str, paths)))
    app.wait_until(lambda: app.count(f"{until}, .notice"), 45)


def test_a_recording_is_reviewed_and_one_tap_leads_through_its_deal_again(phone, tmp_path):
    path = video_of(tmp_path / "game.mp4", DEAL, MOVES)
    phone.click("Review a recording")
    phone.check_every_way("recording-start")
    give(phone, "recording", path, until="progress[value]")
    assert phone.text(".working").startswith("Reading")
    phone.check("recording-progress", with_axe=False)
    phone.wait_until(lambda: phone.count("#verdict"), 45)
    deal = phone.game.deal
    assert (phone.run(LATEST)["moves"], deal.columns) == (list(MOVES), scan(path).deal.columns)
    phone.check_every_way("recording-review")
    phone.driver.refresh()
    phone.gesture(phone.top_of("header .actions button"), times=2)
    phone.wait_until(lambda: phone.count(".stage"), 25)
    phone.idle()
    assert (phone.game, bool(phone.stored["plan"])) == ((deal, ()), True)
    phone.go()
    assert phone.count(".games .tile") == 2


@pytest.mark.slow
def test_two_games_in_one_recording_are_listed(phone, tmp_path):
    tables = [*tables_along(DEAL, MOVES[:4]), *tables_along(*careless(12, 4))]
    give(
        phone, "recording", write_video(tmp_path / "two.webm", [*map(picture, tables)], codec="libvpx"), until=".found"
    )
    assert phone.each(".found b", "it.innerText") == ["Recorded game 1", "Recorded game 2"]
    phone.check("recording-games")


def test_screenshots_of_the_stock_give_its_cards_and_what_they_leave_open_is_asked(phone, tmp_path):
    game = game_under_way(5, 44)
    tables = tables_along(game.position, ["draw"])
    for number, table in enumerate(tables, 9):
        picture(table).save(tmp_path / f"shot {number}.png")
    give(phone, "help", *sorted(tmp_path.glob("*.png")), until=".asked")
    if "draw turn" in phone.text(".asked .step"):
        phone.click("3", waits=False)
    phone.wait_until(lambda: "left to draw" in phone.text(".from-a-picture"))
    phone.check_every_way("recording-question")
    phone.click(str(len(tables[-1].stock)), waits=False)
    phone.wait_until(lambda: phone.count(".stage"), 25)
    phone.idle()
    deal, moves = phone.game.deal, phone.run(LATEST)["moves"]
    assert (moves, deal.stock[2], len(deal.stock)) == (["draw"], tables[0].stock[2], len(tables[0].stock))


def test_a_new_screenshot_stands_for_the_taps_since_the_last(phone, tmp_path):
    phone.go(deal=format_deal(DEAL.as_seen()), draw=1, undo="yes")
    game = Game(numbered_deal(11, rules=Rules(draw=1)))
    for _ in range(2):
        for move in phone.stored["plan"]:
            game.play(move)
        picture(game.position).save(path := tmp_path / "now.png")
        phone["input[type=file]"].send_keys(str(path))
        phone.wait_until(lambda: phone.game.moves == game.moves, 25)
        phone.idle()
    phone.check_every_way("led-by-screenshots")
    phone.click("Back")
    assert 0 < len(phone.game.moves) < len(game.moves)
    phone.run(HAND_OVER, "paste", b64encode(encoded(picture(numbered_deal(2, rules=Rules())))).decode())
    phone.wait_until(lambda: phone.count(".notice"), 25)
    assert "of another game" in phone.text(".notice")
    phone.check("led-by-another-game")
    phone.click("Begin a new game from it", waits=False)
    phone.wait_until(lambda: phone.count(".shot"), 25)


@pytest.mark.parametrize(
    ("kind", "cause"),
    [("text", "This is no video"), pytest.param("long", "limit of 60 minutes", marks=pytest.mark.slow)],
)
def test_what_is_no_video_or_too_long_is_refused(phone, tmp_path, kind, cause):
    (path := tmp_path / "game.mp4").write_text("stock: AS")
    if kind == "long":
        write_video(path, [picture(DEAL).resize((148, 180))], frames_each=3700, rate=1)
    give(phone, "recording", path, until=".notice")
    assert cause in phone.text(".notice")

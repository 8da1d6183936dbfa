from datetime import date

import pytest
from selenium.webdriver import Keys

from solitaire_solver import Game, Limits, MoojubRules, Rules, numbered_deal, read_transcript, solve, verify
from solitaire_solver.formats.deals.writing import format_deal
from solitaire_solver.formats.text.narration import action_words
from solitaire_solver.studies.generating.daily import deal_of_the_day
from tests.support.helpers import DATA

DEAL = numbered_deal(24)


def play(app, deal, moves=(), **more):
    app.go(deal=f"{format_deal(deal)}moves:\n{', '.join(moves)}", **{"for": "play"} | more)


def handle(card):
    return f".handles [data-card='{card}']"


def tap(app, card):
    before = app.stored["changed"]
    app.gesture(app.top_of(handle(card)))
    app.wait_until(lambda: app.stored["changed"] > before)
    app.idle()


def drag(app, card, to):
    start = app.top_of(handle(card))
    app.gesture(start, (start[0] + 15, start[1] + 15), to)
    app.idle()


@pytest.mark.parametrize("game", ["klondike", "moojub"])
def test_a_new_game_is_winnable_and_of_its_grade(app, game):
    app.use("Play")
    app.choose(game=game, grade="hard")
    app.check(f"play-start-{game}")
    app.tab_to("Deal of the day") if game == "moojub" else app.each("button.primary", "it.click()")
    app.wait_until(lambda: app.count(".cloth"), 60)
    deal = app.game.deal
    assert (deal.game, deal.solitaire.grade(), solve(deal).verdict) == (game, "hard", "winnable")
    assert app.count(".card:not([data-card='??'])") == (7 if game == "klondike" else 0)


def test_the_deal_of_the_day_is_the_librarys_and_goes_on(phone):
    phone.click("Deal of the day")
    phone.wait_until(lambda: phone.count(".cloth"))
    assert phone.game.deal == deal_of_the_day(date.today(), Rules(), "easy", Limits())
    tap(phone, "stock")
    phone.go()
    phone.click("Deal of the day")
    phone.wait_until(lambda: phone.count(".cloth"))
    assert phone.game.moves == ("draw",)


def test_taps_drags_undo_and_the_score(app):
    play(app, numbered_deal(24, rules=Rules(scoring="standard")))
    tap(app, "AC")
    tap(app, "stock")
    assert (app.game.moves, app.text(".bar output").split()[0]) == (("AC t3 f", "draw"), "15")
    drag(app, "8C", app.top_of(handle("KH")))
    drag(app, "8C", (app.top_of(handle("8C"))[0] - 10, app.top_of(handle("8C"))[1]))
    assert len(app.game.moves) == 2
    drag(app, "7D", app.top_of(handle("8C")))
    drag(app, "8C", app.top_of(handle("9H")))
    assert app.game.moves[2:] == ("7D t5 t4", "8C t4 t2")
    app.use("Hint")
    app.check("play")
    app.use("Undo")
    assert app.game.moves[-1] == "7D t5 t4"


def test_the_warning_comes_at_the_move_that_throws_the_win_away(app):
    deal, moves = read_transcript(DATA / "klondike-thrown-away.txt")
    play(app, deal, moves[:5])
    app.use("Menu", "Warn me", "Close")
    for move in moves[5:7]:
        assert not app.count(".notice")
        app.each(handle(move[:2] if " " in move else "stock"), "it.focus()")
        app.press(Keys.ENTER)
        app.idle()
        if app.count("dialog"):
            app.use(action_words(move))
    assert app.text(".notice p") == f"That move threw the win away: {action_words(moves[6])}."
    app.check("play-warning")
    app.use("Menu", "Review my moves")
    assert (app.move, app.count("#moves li")) == (7, 7)
    app.use("Step through")
    assert app.text("#caption").startswith("Instead of move 7")
    app.use("Close the review")
    app.wait_until(lambda: app.count(".notice"))
    app.use("Undo it")
    assert (app.game.moves, app.count(".notice")) == (moves[:6], 0)


@pytest.mark.parametrize("deal", [DEAL, numbered_deal(3, rules=MoojubRules("free"))], ids=["klondike", "moojub"])
def test_hints_lead_to_the_win(either, deal):
    app = either
    play(app, deal, (win := solve(deal).moves)[:-32])
    while not app.count(".won") and not app.has("Finish"):
        app.click("Hint") if app.is_phone else (app.press("h"), app.idle())
        move = next(move for move in legal_moves(app) if f"{action_words(move)}." == app.text(".tip"))
        if " " not in move:
            tap(app, "stock") if app.is_phone else (app.press("d"), app.idle())
        else:
            drag(app, move[:2], app.top_of(".ring.target"))
        assert app.game.moves[-1] == move
        if len(app.game.moves) == len(win) - 29:
            app.check(f"play-{deal.game}")
    if not app.count(".won"):
        app.use("Finish")
    app.wait_until(lambda: app.count(".won"), 30)
    assert verify(*app.game).won
    app.check("play-won")
    app.use("Review")
    assert app.text("#verdict").startswith("Won in")


def legal_moves(app):
    game = Game(app.game.deal)
    for move in app.game.moves:
        game.play(move)
    return game.legal_moves()

from dataclasses import replace
from datetime import date

import pytest
from selenium.webdriver import Keys

from solitaire_solver import Game, Limits, MoojubRules, Rules, numbered_deal, read_transcript, solve, verify
from solitaire_solver.formats.deals.writing import format_deal
from solitaire_solver.formats.text.narration import action_words
from solitaire_solver.games.klondike.hidden.showing import showing_line
from solitaire_solver.games.klondike.hidden.view import View
from solitaire_solver.studies.generating.daily import deal_of_the_day
from solitaire_solver.support.limits import Budget
from tests.formats.test_page import overlap
from tests.support.helpers import DATA, HARD_LOSS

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
    app.check_every_way("play")
    app.use("Undo")
    assert app.game.moves[-1] == "7D t5 t4"


def test_the_warning_comes_at_the_move_that_throws_the_win_away(app):
    deal, moves = read_transcript(DATA / "klondike-thrown-away.txt")
    play(app, deal, moves[:5])
    app.use("Menu", "Warn me", "Peek", "Close")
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


@pytest.mark.parametrize(
    "deal",
    [pytest.param(DEAL, marks=pytest.mark.slow), numbered_deal(3, rules=MoojubRules("free"))],
    ids=["klondike", "moojub"],
)
def test_hints_lead_to_the_win(either, deal):
    app = either
    play(app, deal, (win := solve(deal).moves)[: -60 if deal.game == "klondike" else -24])
    if app.has("Got it"):
        app.click("Got it")
    app.use("Menu", "Peek", "Close")
    while not app.count(".won") and not app.has("Finish"):
        app.click("Hint") if app.is_phone else (app.press("h"), app.idle())
        move = next(
            move for move in legal_moves(app) if f"With every card known: {action_words(move)}." == app.text(".tip")
        )
        if " " not in move:
            app.press("d")
            app.idle()
        else:
            drag(app, move[:2], app.top_of(".ring.target"))
        assert app.game.moves[-1] == move
        if len(app.game.moves) == len(win) - (57 if deal.game == "klondike" else 21):
            app.check_every_way(f"play-{deal.game}")
    if not app.count(".won"):
        app.use("Finish")
    app.wait_until(lambda: app.count(".won"), 30)
    assert verify(*app.game).won
    app.check_every_way("play-won")
    app.use("Review")
    assert app.text("#verdict").startswith("Won in")


def legal_moves(app):
    game = Game(app.game.deal)
    for move in app.game.moves:
        game.play(move)
    return game.legal_moves()


def test_a_refused_tap_or_drop_says_why(phone):
    play(phone, DEAL, ["draw"])
    for control, words in {
        handle("KH"): "The K♥ can only go in an empty column, or up after the Q♥.",
        handle("TS"): "Only the top card of the waste can be played.",
        ".handles [aria-label='column 7']": "A face-down card turns up when the cards on it have gone.",
    }.items():
        phone.gesture(phone.top_of(control))
        phone.wait_until(lambda words=words: phone.text(".tip") == words)
    drag(phone, "8C", phone.top_of(handle("KH")))
    assert phone.text(".tip") == "The 8♣ can only go on a red 9, or up after the 7♣."
    phone.check("play-refused")


def test_a_dead_game_says_so_and_offers_what_to_do_next(phone):
    game = Game(deal := replace(DEAL, rules=Rules(scoring="vegas")))
    play(phone, deal)
    assert (phone.count(".stuck"), phone.text(".bar small:last-child")) == (0, "2 more passes")
    while turns := [move for move in game.legal_moves() if " " not in move]:
        game.play(turns[0])
    while line := showing_line(View(game.view.piles, deal.rules), Budget(Limits())).moves:
        for move in line:
            game.play(move)
    for move in solve(game.position, goal="max-score").moves:
        game.play(move)
    play(phone, deal, game.moves)
    assert phone.text(".stuck p").startswith("No move can help.")
    assert phone.each(".stuck .actions > *", "it.innerText") == ["Review", "Same deal", "New game"]
    phone.check_every_way("play-stuck")
    phone.go()
    assert phone.text(".standing") == f"Lost after {len(game.moves)} moves"


def test_moojub_teaches_itself(phone):
    play(phone, deal := numbered_deal(3, rules=MoojubRules("free")))
    assert "The goal" in phone.text("dialog")
    phone.check_every_way("moojub-rules")
    phone.click("Got it")
    assert phone.text(".prompt") == "No card can be played. Tap the stock to deal four more."
    tap(phone, "stock")
    [move] = legal_moves(phone)
    assert phone.each(".moved", "it.dataset.card") == [move[:2]]
    phone.gesture(phone.top_of(handle("stock")))
    phone.wait_until(lambda: phone.count(".prompt.refused"))
    assert (phone.text(".prompt").endswith("so it must open a row."), phone.game.moves) == (True, ("deal",))
    play(phone, deal, solve(deal).moves[:-9])
    assert not phone.count("dialog")
    places = phone.boxes(".place")
    assert not any(overlap(one, other) for index, one in enumerate(places) for other in places[:index])
    phone.click("Menu", "Review my moves")
    assert phone.move == len(phone.game.moves)
    phone.check("moojub-review")


def test_a_move_shows_at_once_and_is_taken_while_the_solver_thinks(phone):
    play(phone, numbered_deal(HARD_LOSS, shuffle="solvitaire"))
    phone.run("""window.ended = 0; const { terminate } = Worker.prototype;
      Worker.prototype.terminate = function () { ended++; terminate.call(this) }""")
    phone.click("Menu", "Peek", "Close")
    phone.click("Hint", waits=False)
    phone.wait_until(lambda: phone.count(".working"))
    phone.click("Menu", "Share a link", waits=False)
    phone.wait_until(lambda: phone.count("input[type=url]"))
    phone.click("Close", waits=False)
    assert phone.count(".working") == 1
    move = next(move for move in legal_moves(phone) if " " in move)
    place = f"""document.querySelector(".card[data-card='{move[:2]}']").style.transform"""
    script = f"""const before = {place}; document.querySelector("{handle(move[:2])}").click();
      queueMicrotask(() => queueMicrotask(() => arguments[0](before !== {place})))"""
    assert phone.driver.execute_async_script(script) or phone.count("dialog")
    phone.wait_until(lambda: phone.game.moves)
    assert phone.run("return ended") == 0


def test_the_deal_of_the_day_goes_on_whatever_was_chosen_in_between(phone):
    phone.click("Deal of the day")
    phone.wait_until(lambda: phone.count(".cloth"))
    phone.click("Draw", "Menu", "Share a link")
    link, name = phone["input[type=url]"].get_property("value").partition("#")[2], phone.text("h1")
    phone.go("play")
    phone.choose(game="moojub")
    phone.choose(game="klondike")
    phone.click("Deal of the day")
    phone.wait_until(lambda: phone.count(".cloth"))
    assert phone.game.moves == ("draw",)

    phone.empty_the_storage()
    for cut in (1, 2, 9, len(link) - 12):
        phone.go(link[:-cut])
        assert phone.text(".notice").startswith("This link is cut short")
    phone.go(f"{link}.")
    phone.wait_until(lambda: phone.count(".playing"))
    assert (phone.game.moves, phone.text("h1")) == (("draw",), name)
    phone.go("solve")
    phone.run(
        "arguments[0].value = arguments[1]; arguments[0].dispatchEvent(new Event('input'))",
        phone["textarea"],
        f"{phone.address}#{link}",
    )
    phone.click("Solve")
    phone.wait_until(lambda: phone.count(".playing"))
    phone.go(deal="24", passes="null", **{"for": "pla"})
    assert phone.count(".playing") == 1

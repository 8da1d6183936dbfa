from selenium.webdriver import Keys

from solitaire_solver import Game, Rules, hint, numbered_deal, read_deal, solve, verify
from solitaire_solver.analysis.klondike.hints import as_seen
from solitaire_solver.games.cards import pretty
from solitaire_solver.guide.events import EndPile, GiveNumber
from solitaire_solver.guide.storing import transcript_in
from tests.support.helpers import DATA
from tests.support.tapping import cards_turned, face_up, piles_of, taps_for

DEAL = numbered_deal(24)
BY_HAND = 10
CLICK = "for (const selector of arguments[0]) document.querySelector(selector).click()"


def begin(app, deal=DEAL, **rules):
    app.use("Help with my game")
    app.choose(**rules)
    app.use("A fresh deal")
    app.pick(*face_up(deal))


def follow(app, real, most=400):
    """Takes the steps. After a few, a script presses the buttons, and takes each list of steps at once."""
    for taken in range(most - 1):
        if not (plan := (stored := app.stored)["plan"]):
            break
        cards = cards_turned(real, transcript_in(stored), plan)
        if taken >= BY_HAND:
            keys = [f".picker [data-key='{key}']" for key in "".join(cards)]
            app.run(CLICK, keys or [".panel .primary"])
        elif cards:
            app.pick(*cards)
        else:
            app.click("Done") if app.is_phone else app.press(Keys.RIGHT)
        app.idle()


def stop_in_a_draw(app):
    """After a few moves, with one of its three cards given."""
    while not (app.game.moves and app.count(".question .chip")):
        follow(app, DEAL, 2)
    app.pick(cards_turned(DEAL, app.game, app.stored["plan"])[0])


def test_a_fresh_deal_is_led_to_its_win_and_reviewed(either):
    app = either
    app.check("home")
    app.use("Help with my game")
    app.check("help-start")
    app.use("A fresh deal")
    app.pick(*face_up(DEAL)[:3])
    app.check("help-entry")
    app.pick(*face_up(DEAL)[3:])
    app.check("help-draw")
    follow(app, DEAL, 10)
    app.check("help-step")
    while not (app.count(".picker") and app.count(".arrow")):
        follow(app, DEAL, 2)
    app.check_every_way("help-ask")
    while app.count(".steps li") < 5:
        follow(app, DEAL, 2)
    app.check_every_way("help-steps")
    follow(app, DEAL)
    assert (app.text(".step"), verify(DEAL, app.game.moves).won) == ("You won!", True)
    app.check("help-won")
    app.use("Review")
    assert app.text("#verdict") == f"Won in {len(app.game.moves)} moves."
    app.check_every_way("review")


def test_a_seen_card_is_grey_and_a_slip_is_corrected_later(app):
    real, slip = face_up(DEAL), DEAL.stock[1]
    app.use("Help with my game", "A fresh deal")
    app.pick(slip, *real[1:])
    app.pick(DEAL.stock[0])
    app.each(f".picker [data-key='{slip[0]}']", "it.click()")
    assert app.each(".picker .suit.grey", "it.dataset.key") == [
        suit for suit in "SHCD" if slip[0] + suit in (slip, *real[1:], DEAL.stock[0])
    ]
    app.pick(slip)
    assert app.text("dialog h2") == f"The {pretty(slip)} is already in column 1"
    assert (app.text("dialog button"), app.each(".moved", "it.dataset.card")) == ("I mis-tapped just now", [slip])
    app.check("help-slip")
    app.use("The card in column 1 is wrong")
    app.pick(real[0])
    assert app.text(".note") == f"The {pretty(slip)} in column 1 is now the {pretty(real[0])}."
    app.pick(DEAL.stock[2])
    assert (face_up(app.game.deal), app.game.deal.stock[:3], app.game.moves) == (real, DEAL.stock[:3], ("draw",))

    app.use("Menu", "Correct a card")
    app.pick(DEAL.stock[0])
    app.pick(DEAL.stock[5])
    app.check("help-how-far")
    app.click("Not yet")
    assert app.game.deal.stock[0] == DEAL.stock[5]
    app.use("Back")
    assert app.game.deal.stock[0] == DEAL.stock[0]


def test_a_move_of_the_players_own_and_the_chances(app):
    begin(app)
    app.use("A♣ from column 3")
    app.check("help-card")
    app.use("I played: A♣ from column 3 to the foundations")
    assert (app.text(".question"), app.game.moves) == ("Which card turns up in column 3?", ())
    app.pick(DEAL.columns[2][-2])
    assert app.game.moves == ("AC t3 f",)
    app.use("Menu", "The chance of each move")
    chances = hint(as_seen(DEAL, ["AC t3 f"])).options.values()
    assert app.each(".chances b", "it.innerText") == [f"{chance:.0%}" for chance in chances]
    app.check("help-chances")


def give(app, taps):
    for tap in taps:
        if isinstance(tap, EndPile):
            app.use(app.each(".choices button", "it.innerText")[-1])
        elif isinstance(tap, GiveNumber):
            app.use(str(tap.number))
        elif app.count(".picker"):
            app.pick(tap.card)
        else:
            app.use(pretty(tap.card))


def test_a_game_under_way_in_vegas_without_undo(either):
    app = either
    game = Game(deal := numbered_deal(24, rules=Rules(scoring="vegas")))
    for move in (win := solve(deal).moves)[:-42]:
        game.play(move)
    app.use("Help with my game", "I can undo")
    app.choose(scoring="vegas")
    app.use("A game under way")
    give(app, taps_for(game.position))
    assert (app.game.deal.rules, app.game.deal.hidden, app.stored["undo"]) == (deal.rules, game.position.hidden, False)
    follow(app, game.position)
    assert app.text(".bar output").split()[0].replace("$", "") == str(
        verify(deal, [*win[:-42], *app.game.moves]).points
    )
    assert verify(game.position, app.game.moves).score > game.score


def test_the_first_table_is_corrected_and_the_game_replayed(phone):
    phone.use("Help with my game", "A fresh deal")
    phone.pick("5D", *face_up(DEAL)[1:])
    phone.pick(*DEAL.stock[:3])
    phone.use("Menu")
    phone.check("help-menu")
    phone.use("A card went up by itself")
    phone.check("help-up")
    phone.pick("AC")
    phone.pick(DEAL.columns[2][-2])
    moves = phone.game.moves
    assert moves[-1] == "AC t3 f"
    phone.use("Menu", "Change the table I began with")
    phone.check("help-piles")
    phone.use("Column 1", "Not yet")
    phone.driver.refresh()
    phone.idle()
    phone.check("help-again")
    phone.pick("5C")
    assert (face_up(phone.game.deal), phone.game.moves) == (face_up(DEAL), moves)
    phone.use("Menu", "I went back to the start")
    assert (phone.game.moves, phone.game.deal.stock[:3]) == ((), DEAL.stock[:3])
    phone.go()
    assert phone.count(".games a") == 2


def test_a_correction_that_a_move_does_not_fit_says_how_far_to_go_back(phone):
    begin(phone)
    for move in ("7♦ from column 5 to column 4", "6♠ from column 6 to column 4"):
        phone.click(move, f"I played: {move}")
        phone.pick(DEAL.columns[int(move[15]) - 1][-2])
    phone.each(".handles [data-card='8C']", "it.click()")
    phone.check_every_way("help-wrong-card")
    phone.pick("8D")
    phone.click("No")
    phone.driver.refresh()
    phone.idle()
    assert phone.text(".step") == "Undo 2 moves in your game, to just before “7♦ from column 5 to column 4”."
    phone.check_every_way("help-go-back")
    phone.click("I have gone back")
    assert (phone.game.moves, phone.game.deal.columns[4][-2], phone.count(".picker")) == ((), DEAL.columns[4][-2], 1)


def test_a_count_is_mended_where_it_shows_and_the_rules_in_the_game(phone):
    game = Game(DEAL)
    for move in solve(DEAL).moves[:30]:
        game.play(move)
    piles = piles_of(real := game.position)
    piles["t7"][0] = GiveNumber(real.hidden[6] - 1)
    phone.click("Help with my game", "A game under way")
    give(phone, [tap for pile in piles.values() for tap in pile][:-2])
    phone.each(".handles [aria-label='column 7']", "it.click()")
    phone.check("help-count")
    phone.click(str(real.hidden[6]))
    give(phone, taps_for(real)[-2:])
    assert (phone.game.deal.hidden, len(phone.game.deal.waste)) == (real.hidden, len(real.waste))
    for pile in ("f", "stock"):
        phone.each(f".handles [data-pile={pile}]", "it.nextSibling?.dataset.pile === 'f' || it.click()")
        phone.check(f"help-{pile}")
        phone.click("Close")
    phone.click("Rules")
    phone.choose(draw="1")
    phone.check_every_way("help-its-rules")
    phone.click("Use these rules", "No")
    assert (phone.game.deal.rules, phone.text(".bar .rules")) == (Rules(1), "draw 1 · with undo")


def test_a_stuck_player_is_told_so_and_led_from_a_restart(either):
    app = either
    game = Game(deal := read_deal(DATA / "klondike-lost.txt"))
    app.go(deal=(DATA / "klondike-lost-game.txt").read_text("utf-8"))
    assert app.text(".step").startswith("This position is lost, but the deal")
    app.check_every_way("help-lost")
    app.use("I have restarted the deal")
    app.wait_until(lambda: app.stored["undo"] and app.stored.get("plan"))
    assert app.game.moves == ()

    app.go()
    begin(app, deal)
    follow(app, game.position)
    assert (app.text(".step"), app.has("I have restarted")) == ("This deal is lost: no restart can win it.", False)

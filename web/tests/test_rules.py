"""An answer is for the rules that show."""

from itertools import count

from solitaire_solver import numbered_deal, solve
from tests.support.helpers import DATA

from .test_solve import submit, verdict

EASY = (DATA / "klondike-easy.txt").read_text("utf-8")


def test_going_on_after_a_warning_takes_the_rules_and_the_text_that_show(phone):
    submit(phone, text := f"{EASY}\nWhat a fine day it was\n")
    assert "left out" in verdict(phone)
    phone.choose(draw="1", spaces="any")
    phone.idle()
    assert phone.text("summary") == "Rules (cards in a draw: 1 · an empty column takes: any card)"
    phone.check("solve-warning")
    phone.click("Go on")
    phone.wait_until(lambda: phone.count("#verdict"))
    assert (phone.game.deal.rules.draw, phone.game.deal.rules.spaces) == (1, "any")

    submit(phone, text)
    phone.named("Go on")
    phone["textarea"].send_keys("x")
    assert not phone.has("Go on")


def test_a_rule_that_mends_an_error_waits_for_the_others(phone):
    submit(phone, "24", scoring="vegas", draw="2")
    assert "give the passes" in verdict(phone)
    phone.choose(passes="2")
    phone.named("Go on")
    phone.choose(passes="5")
    phone.idle()
    phone.click("Go on")
    phone.wait_until(lambda: phone.count("#verdict"))
    assert phone.game.deal.rules.passes == 5


def test_the_draw_is_chosen_beside_a_number(phone):
    for text, rules in (("24", {}), ("24", {"shuffle": "greenfelt"}), ("#24", {})):
        phone.go("solve")
        phone["textarea"].send_keys(text)
        phone.choose(**rules)
        phone.click("One")
        phone.click("Solve")
        phone.wait_until(lambda: phone.count("#verdict"))
        assert (phone.game.deal.rules.draw, phone.game.deal.shuffle) == (1, rules.get("shuffle", "pysolfc"))


def test_a_loss_at_a_draw_that_nobody_chose_is_given_at_both(phone):
    seed = next(seed for seed in count(1) if solve(numbered_deal(seed)).verdict == "unwinnable")
    submit(phone, str(seed))
    assert "at draw 1" in verdict(phone)
    submit(phone, str(seed), draw="3")
    assert verdict(phone).startswith("Unwinnable: ")


def test_every_rule_that_is_not_the_usual_one_shows_in_the_form_and_in_the_game(either):
    app, rules = either, {"passes": "1", "worry_back": "no", "spaces": "any"}
    words = "1 pass · no card comes back down · any card in an empty column"
    app.go("help")
    assert app.text("summary") == "More rules"
    app.choose(draw="2", **rules)
    app.go()
    app.go("help")
    assert app.text("summary") == f"More rules: draw 2 · {words}"
    app.check("help-start-rules")
    app.click("A fresh deal")
    assert app.text(".bar .rules") == f"draw 2 · {words} · with undo"
    app.check("help-rules")

    app.go("play")
    app.choose(passes="2")
    app.go("daily")
    app.wait_until(lambda: app.count(".cloth"), 60)
    assert app.text(".bar .rules") == "2 passes"
    app.go(deal="24", draw="1", scoring="standard", **rules, **{"for": "play"})
    assert app.text(".bar .rules") == f"draw 1 · {words} · standard scoring"
    app.check("play-rules")
    app.go(deal="24", scoring="vegas", passes="unlimited", **{"for": "play"})
    assert app.text(".bar .rules") == "no limit on passes · Vegas scoring"


def test_vegas_at_another_draw_has_its_passes_filled_in(phone):
    phone.go("help")
    phone.choose(scoring="vegas", draw="2")
    phone.check("help-start-vegas")
    phone.click("A fresh deal")
    assert phone.text(".bar .rules") == "draw 2 · 3 passes · Vegas scoring · with undo"

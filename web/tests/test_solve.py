import pytest
from selenium.webdriver import Keys

from solitaire_solver import (
    InputError,
    Rules,
    format_deal,
    format_transcript,
    numbered_deal,
    parse_deal,
    read_transcript,
    solve,
)
from solitaire_solver.formats.deals.layouts.table import WRITTEN
from solitaire_solver.formats.text.narration import headline
from solitaire_solver.games.registry import SETTINGS
from solitaire_solver.games.shuffles.numberings import NUMBERINGS
from tests.formats.examples import kpat_save
from tests.support.helpers import DATA, HARD_LOSS

DEAL = numbered_deal(24)
TITLE = "<img src=x onerror=alert(1)> </script> &amp; <b>"


def submit(app, text, **rules):
    app.go("solve")
    app["textarea"].send_keys(text) if len(text) < 20 else app.run(
        "arguments[0].value = arguments[1]; arguments[0].dispatchEvent(new Event('input'))", app["textarea"], text
    )
    app.choose(**rules)
    app.each("button.primary", "it.click()")


def verdict(app):
    app.wait_until(lambda: app.count("#verdict, .notice"), 100)
    return app.text("#verdict, .notice")


def test_a_number_gives_a_win_to_step_through(either):
    app = either
    app.use("Solve a deal")
    app.press(Keys.TAB, "24")
    app.check("solve-start")
    app.press(Keys.ENTER)
    moves = solve(DEAL).moves
    assert verdict(app).startswith(f"Winnable in {len(moves)} moves")
    app.use("Next move", "Next move")
    assert app.each(".moved", "it.dataset.card") == [moves[1][:2]]
    app.check_every_way("solution")
    app.driver.refresh()
    assert (verdict(app)[:8], app.move) == ("Winnable", 2)
    app.press(Keys.END)
    assert app.text("#caption").endswith("The game is won!")
    app.use("Menu", "Play this deal")
    app.wait_until(lambda: app.count(".playing"))
    assert app.game == (DEAL, ())


def test_a_loss_has_its_reason_and_a_game_its_review(app):
    submit(app, text := (DATA / "klondike-lost.txt").read_text("utf-8"))
    assert verdict(app).startswith("Unwinnable: ")
    assert (app.game.deal, app.count(".blocking") > 1) == (parse_deal(text), True)
    app.check("loss")
    submit(app, (DATA / "klondike-thrown-away.txt").read_text("utf-8"))
    assert verdict(app).startswith("Unwinnable")
    app.use("Review the moves")
    assert "move 7" in verdict(app)
    app.check_every_way("review-mistake")


def test_every_rule_and_numbering_can_be_chosen(phone):
    phone.go("solve")
    phone["textarea"].send_keys("1")
    names = set(phone.each("select", "it.name"))
    assert {it or "pysolfc" for it in phone.each("[name=shuffle] option", "it.value")} == set(NUMBERINGS)
    phone.choose(game="moojub")
    assert names | set(phone.each("select", "it.name")) == {"game", "shuffle", *SETTINGS}
    phone.go()
    submit(phone, "24", shuffle="kpat", draw="2", passes="4", worry_back="no", spaces="any", scoring="vegas")
    deal = numbered_deal(24, shuffle="kpat", rules=Rules(2, 4, False, "any", "vegas"))
    assert (verdict(phone)[:8], phone.game.deal) == (headline(solve(deal))[:8], deal)


def test_files_open_as_they_do_for_the_command(phone, tmp_path):
    texts = [format_deal(DEAL, name).encode() for name in WRITTEN]
    texts += [
        format_transcript(solve(DEAL), "html").encode(),
        kpat_save(numbered_deal(24, shuffle="kpat"), [["draw"]]).encode(),
    ]
    texts += [format_deal(DEAL).replace("\n", "\r\n").encode(codec) for codec in ("utf-8-sig", "utf-16", "utf-32")]
    for content in [*texts, (DATA / "moojub-won.txt").read_bytes()]:
        (file := tmp_path / "deal").write_bytes(content)
        phone.open_file(file)
        (deal, moves), (wanted, its_moves) = phone.game, read_transcript(file)
        assert (deal.solitaire, moves) == (wanted.solitaire, its_moves)


def test_bad_input_gets_the_librarys_message_and_stays(phone, tmp_path):
    text = format_deal(DEAL).replace("KH", TITLE)
    submit(phone, text)
    with pytest.raises(InputError) as error:
        parse_deal(text)
    assert (verdict(phone).lower(), phone["textarea"].get_property("value")) == (f"{error.value}.".lower(), text)
    phone.check("solve-error")
    (file := tmp_path / "large.txt").write_text("7H " * 3_000_000)
    phone["input[type=file]"].send_keys(str(file))
    phone.wait_until(lambda: "at most" in "".join(phone.each(".notice", "it.innerText")))
    phone.go(deal="24", worryback="no")
    assert "'worryback' is not a setting" in phone.text(".notice")


def test_text_from_a_link_stays_text(phone):
    phone.go(deal=f"title: {TITLE}\n{format_deal(DEAL, 'columns')}")
    assert (phone.text("h1"), phone.count("img, h1 b")) == (TITLE, 0)
    phone.go()
    assert (phone.text(".games b"), phone.count("img, b b")) == (TITLE, 0)


def test_long_work_shows_and_can_be_cancelled(phone):
    submit(phone, str(HARD_LOSS), shuffle="solvitaire")
    phone.wait_until(lambda: phone.count(".working") and phone.text(".working p") == "Solving…")
    phone.check("working")
    phone.click("Cancel")
    assert (phone.text(".notice p"), phone.has("Try again")) == ("Cancelled.", True)
    submit(phone, "24")
    assert verdict(phone).startswith("Winnable")

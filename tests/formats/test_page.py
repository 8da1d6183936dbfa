"""The replay page, in real browsers."""

from dataclasses import replace

import pytest
from selenium.webdriver import Keys

from solitaire_solver import (
    MoojubRules,
    Rules,
    analyze,
    format_transcript,
    numbered_deal,
    read_deal,
    read_transcript,
    solve,
)
from tests.support.browsers import Page, launched
from tests.support.helpers import DATA, cli

TITLE = "</script><img src=x onerror=alert(1)> & $script"
WIN = solve(numbered_deal(24))
LAST = len(WIN.moves)
PLAYED, THROWN_AWAY = DATA / "klondike-lost-game.txt", DATA / "klondike-thrown-away.txt"


@pytest.fixture(scope="module", params=["chromium", pytest.param("firefox", marks=pytest.mark.slow)])
def browser(request):
    with launched(request.param) as driver:
        driver.script.add_javascript_error_handler((errors := []).append)
        yield driver, errors


@pytest.fixture
def opened(browser, tmp_path):
    """Opens a page, or that of a result. It must load nothing else, and raise no error."""
    driver, errors = browser

    def open_page(source, size=(1200, 750), address=""):
        if hasattr(source, "verdict"):
            result, source = source, tmp_path / "result.html"
            source.write_text(format_transcript(result, "html"), "utf-8")
        page = Page(driver, source.as_uri() + address, size)
        assert page.run("return [innerWidth, innerHeight]") == list(size)
        assert (page.run("return performance.getEntriesByType('resource')"), page.count("[src]")) == ([], 0)
        return page

    errors.clear()
    yield open_page
    assert not errors


@pytest.fixture(scope="module")
def review(tmp_path_factory):
    cli("analyze", PLAYED, "-o", path := tmp_path_factory.mktemp("review") / "review.html")
    return path


def overlap(one, other):
    sides = ("left", "right"), ("top", "bottom")
    return all(min(one[end], other[end]) - max(one[start], other[start]) > 1 for start, end in sides)


def is_within(box, size):
    return min(box["left"], box["top"], size[0] + 1 - box["right"], size[1] + 1 - box["bottom"]) >= 0


@pytest.mark.parametrize(
    "deal", [numbered_deal(24), numbered_deal(1, rules=MoojubRules(decks=2))], ids=["klondike", "moojub"]
)
def test_a_replay(opened, deal):
    page = opened(result := solve(replace(deal, title=TITLE)), (360, 700))
    last = len(result.moves)
    assert page.driver.title == page.text("h1") == TITLE
    assert (page.count(".card"), page.count("#moves li")) == (52 if deal.game == "klondike" else 104, last)

    assert not page.is_visible(".card.down svg")
    page["#reveal"].click()
    assert page.is_visible(".card.down svg")

    for number, move in enumerate(result.moves[:12], 1):
        page.press(Keys.RIGHT)
        assert page.text("#caption").startswith(f"{number} of {last}")
        assert " " not in move or page.count(f".moved[data-card='{move[:2]}']") == 1
    assert page.each(".card", "getComputedStyle(it).transitionProperty")[0] == "transform"
    page["#back"].click()
    assert (page.move, page.text("li[aria-current]") in page.text("#caption")) == (11, True)

    page.each("#scrub", f"[it.value = {last - 2}, it.dispatchEvent(new Event('input'))]")
    page["#play"].click()
    page.wait_until(lambda: page.move == last and not page.run("return document.getAnimations().length"))
    assert (page.text("#play"), page.count(".card.down")) == ("Play", 0)
    assert page.run("return document.documentElement.scrollWidth") <= 360
    assert all(0 <= box["left"] <= box["right"] <= 361 for box in page.boxes(".card, button"))


# At 200% zoom, a window of 1200 by 750 lays the page out as one of 600 by 375.
@pytest.mark.parametrize("size", [(1200, 750), (900, 480), (640, 360), (600, 375), (512, 384)], ids=str)
def test_all_is_in_the_window_and_nothing_overlaps(opened, review, size):
    for source in (WIN, review):
        page = opened(source, size, "#30")
        parts = page.boxes(
            "#verdict, #table, #talon, #caption, #scrub, #buttons > :not(:empty), #graph:not([hidden]), #moves"
        )
        parts = [box for box in parts if box["height"]]
        for index, box in enumerate(parts):
            assert (is_within(box, size), box["height"] > 8) == (True, True)
            assert not any(overlap(box, other) for other in parts[:index])
        [header], [card, *_], [moves] = map(page.boxes, ("header", ".card", "#moves"))
        assert (
            parts[0]["bottom"] <= header["bottom"],
            card["width"] > (30 if size[0] > 512 else 23),
            moves["height"] > 60,
        ) == (True, True, True)


def test_the_piles_are_labelled_and_the_stock_shows_its_order(opened, review):
    page = opened(WIN, address="#5")
    labels = filter(None, page.each(".place b", "it.innerText"))
    assert list(labels) == ["stock", "waste", "foundations", *"1234567"]
    assert not any(overlap(label, card) for label in page.boxes(".place b") for card in page.boxes(".card"))
    assert page.text("#talon").startswith("Waste, top last: 10♣ 10♠ A♦ Stock, drawn from the left: 4♦ Q♠")

    page = opened(review, address="#0")  # a player's own game gives nothing away until asked
    assert page.text("#talon").split()[5:] == ["?"] * 24
    page["#reveal"].click()
    assert "?" not in page.text("#talon")


def test_the_address_keeps_the_place(opened):
    page = opened(WIN, address="#40")
    assert page.text("#caption").startswith("40 of")
    page.press(Keys.RIGHT)
    page.driver.refresh()
    assert page.move == 41
    page["#moves li:nth-child(44) a"].click()
    assert page.move == 44
    page.driver.back()
    page.wait_until(lambda: page.move == 41)
    page.driver.get("about:blank")
    page.driver.back()
    assert page.move == 41
    assert [opened(WIN, address=address).move for address in ("#9999", "#x", "#3-of-line-7")] == [LAST, 0, 3]


@pytest.mark.parametrize("size", [(1200, 750), (640, 360), (360, 700)], ids=str)
def test_a_double_click_stays_on_its_move(opened, size):
    page = opened(WIN, size, "#40")
    [box] = page.boxes("#moves li:nth-child(41)")
    for _ in range(2):
        page.click_at(box["left"] + 20, box["top"] + 5)
    assert (page.move, page.boxes("#moves li:nth-child(41)")) == (41, [pytest.approx(box, abs=1)])


def test_a_change_of_size_sets_no_card_moving(opened):
    page = opened(WIN, address="#40")
    [before, *_] = page.boxes(".card")
    moving = page.run("document.body.style.width = '600px'; return document.getAnimations().length")
    assert (moving, page.boxes(".card")[0]["width"] < before["width"]) == (0, True)


@pytest.mark.parametrize("control", ["#next", "#reveal"])
def test_space_plays_after_a_click_and_presses_what_the_keyboard_reached(opened, control):
    page = opened(WIN)
    page[control].click()
    page.press(" ")
    assert (page.text("#play"), page["#reveal"].is_selected()) == ("Pause", control == "#reveal")
    page.each("#first", "it.focus()")
    page.press(" ")
    assert page.text("#caption") == "The deal"


def test_a_lost_deal_has_nothing_to_play_and_marks_what_blocks(opened):
    deal = read_deal(DATA / "klondike-lost.txt")
    page, cause = opened(solve(deal)), analyze(deal).cause
    assert (page.is_visible("#play"), page.is_visible(".down.blocking svg")) == (False, True)
    assert set(cause.blockers) < set(page.each(".blocking", "it.dataset.card")) == set(cause.marked)


def test_the_heading_counts_as_the_counter_does(opened):
    page = opened(WIN, address="#1")
    assert (page.text("#verdict").split()[2], page.text("#caption").split()[2]) == (str(LAST), f"{LAST}:")


def test_only_a_win_ends_with_saying_so(opened, tmp_path):
    assert opened(WIN, address=f"#{LAST}").text("#caption").endswith("The game is won!")
    cli("verify", THROWN_AWAY, "-o", tmp_path / "game.html")
    page = opened(tmp_path / "game.html", address="#999")
    assert (page.move, "won" in page.text("#caption"), page.text("#verdict")[:9]) == (9, False, "Not a win")


def test_a_printout_has_the_deal_and_every_move(opened):
    page = opened(WIN, address="#50")
    assert not page.is_visible("#deal")
    # A driver cannot look at what is printed, so the page's rules for that are applied to the screen.
    page.run("[...document.styleSheets[0].cssRules].find(it => it.conditionText === 'print').media.mediaText = 'all'")
    assert (page.is_visible("#deal"), page.is_visible("#play")) == (True, False)
    assert page.text("#deal").split() == "\n".join(WIN.deal.solitaire.board()).split()
    [whole], items = page.boxes("#moves"), page.boxes("#moves li")
    assert (len(items), max(item["bottom"] for item in items) <= whole["bottom"]) == (LAST, True)


def test_a_review(opened, review):
    deal, moves = read_transcript(PLAYED)
    assert read_transcript(review) == (deal, moves)
    mistakes = [one for one in analyze(deal, moves).review if one.kind == "mistake"]
    first, page = mistakes[0], opened(review)
    assert page.count("li p.mistake") == page.count("#plot .mistake") == len(mistakes)
    assert page.count(".card.down[data-card='??']") == deal.solitaire.position.cards().count("??")

    [plot] = page.boxes("#plot")
    page.click_at(plot["left"] + plot["width"] * 50 / len(moves), plot["top"] + 2)
    assert page.move == 50
    page.pause()
    page["#plot .mistake"].click()
    assert page.move == first.number
    assert page.text("figcaption") == f"Chance to win, by what had been seen: {first.win_chance:.0%}"

    page.pause()
    page["#remark button"].click()
    assert page.text("#caption") == f"Instead of move {first.number}: the better line"
    for move in first.line:
        page.press(Keys.RIGHT)
        assert " " not in move or page.count(f".moved[data-card='{move[:2]}']") == 1
    page.driver.refresh()
    assert page.text("#caption").startswith(f"{first.number - 1 + len(first.line)} of")
    assert ("%" in page.text("figcaption"), page.each("#other", "it.start")) == (False, [first.number])
    assert page.count("#other li") == page.move == len(first.line)
    page.pause()
    page["#return"].click()
    assert (page.move, page.is_visible("#moves")) == (first.number, True)


def test_a_review_opens_at_its_move_and_the_keyboard_keeps_its_place(opened, review):
    page = opened(review)
    assert (page.move, page.text("#remark").startswith("Mistake.")) == (8, True)
    stops = []
    while "Step through the better line" not in stops:
        page.press(Keys.TAB)
        stops.append(page.run("return document.activeElement.textContent"))
        assert len(stops) < 15
    for move, focus in ((0, "Back to the game"), (8, "Step through the better line")):
        page.press(Keys.ENTER)
        assert (page.move, page.run("return document.activeElement.textContent")) == (move, focus)


@pytest.mark.parametrize("size", [(360, 640), (390, 844), (740, 360)], ids=str)
def test_on_a_phone_a_review_is_on_one_screen_and_stays_there(opened, review, size):
    page = opened(review, size)
    parts = page.boxes("header, #table, #plot, #remark button, nav")
    assert all(is_within(box, size) and box["height"] > 20 for box in parts)
    assert not any(overlap(one, other) for index, one in enumerate(parts) for other in parts[:index])
    assert min(card["width"] for card in page.boxes(".card")) > 34
    [button] = page.boxes("#remark button")
    for _ in range(2):
        page.click_at(button["left"] + 20, button["top"] + 10)
    assert page.text("#caption").endswith("the better line")
    page.press(Keys.RIGHT)
    assert page.boxes("#table") == parts[1:2]


def test_a_known_game_shows_where_it_was_lost(opened, tmp_path):
    cli("analyze", THROWN_AWAY, "-o", tmp_path / "game.html")
    page = opened(tmp_path / "game.html")
    assert (page.move, "lost" in page.text("#remark")) == (7, True)
    page["#remark button:last-child"].click()
    page.press(Keys.END)
    assert page.text("#caption").endswith("The game is won!")


def test_points_follow_the_moves(opened):
    found = solve(numbered_deal(24, rules=Rules(scoring="vegas")))
    page = opened(found)
    assert page.text("#points") == "-$52"
    page.press(Keys.END)
    assert page.text("#points") == f"${found.points}"

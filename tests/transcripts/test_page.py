"""The replay page, in real browsers."""

import io
import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import expect, sync_playwright

from solitaire_solver import MoojubRules, analyze, format_transcript, numbered_deal, read_deal, read_transcript, solve
from tests.helpers import DATA, cli

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
FIREFOX = shutil.which("firefox") or shutil.which("firefox-esr")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
TITLE = "</script><img src=x onerror=alert(1)> & $script"
WIN = solve(numbered_deal(24))
LAST = len(WIN.moves)


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def browser(request):
    if not {"chromium": CHROMIUM, "firefox": FIREFOX}[request.param]:
        pytest.skip(f"{request.param} is not installed, so the page is not tested in it")
    with sync_playwright() as playwright:
        if request.param == "chromium":
            yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        else:  # this channel drives a stock Firefox
            yield playwright.firefox.launch(executable_path=FIREFOX, channel="moz-firefox")


@pytest.fixture
def opened(browser, tmp_path):
    """Opens a result, or the page that a command writes. It must ask for nothing else, and raise no error."""
    path, trouble, pages = tmp_path / "page.html", [], []

    def open_page(source, size=(1200, 750), address=""):
        if isinstance(source, list):
            cli(*source, "--force -o", path)
        else:
            path.write_text(format_transcript(source, "html"), "utf-8")
        pages.append(page := browser.new_page(viewport={"width": size[0], "height": size[1]}))
        page.on("pageerror", lambda error: trouble.append(error))
        page.on(
            "request", lambda request: request.url.startswith((path.as_uri(), "data:")) or trouble.append(request.url)
        )
        page.goto(path.as_uri() + address)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert not trouble


@pytest.fixture(scope="module")
def review():
    return ["analyze", DATA / "klondike-lost-game.txt"]


def boxes(page, selector):
    return page.eval_on_selector_all(selector, "all => all.map(one => one.getBoundingClientRect().toJSON())")


def overlap(one, other):
    return all(
        min(one[end], other[end]) - max(one[start], other[start]) > 1
        for start, end in (("left", "right"), ("top", "bottom"))
    )


def at(page):
    return int(page.input_value("#scrub"))


@pytest.mark.parametrize(
    "deal", [numbered_deal(24), numbered_deal(1, rules=MoojubRules(decks=2))], ids=["klondike", "moojub"]
)
def test_a_replay(opened, deal):
    page = opened(result := solve(replace(deal, title=TITLE)), (360, 700))
    last = len(result.moves)
    assert page.title() == page.inner_text("h1") == TITLE
    assert page.locator(".card").count() == (52 if deal.game == "klondike" else 104)
    assert page.locator("#moves li").count() == last

    expect(page.locator(".card.down svg").first).to_be_hidden()
    page.check("#reveal")
    expect(page.locator(".card.down svg").first).to_be_visible()

    for number, move in enumerate(result.moves[:12], 1):
        page.keyboard.press("ArrowRight")
        assert page.inner_text("#caption").startswith(f"{number} of {last}")
        assert " " not in move or page.locator(f".moved[data-card='{move[:2]}']").count() == 1
    assert page.evaluate("getComputedStyle(document.querySelector('.card')).transitionProperty") == "transform"
    page.click("#back")
    assert page.inner_text("li[aria-current]") in page.inner_text("#caption")
    assert at(page) == 11

    page.locator("#scrub").fill(str(last - 2))
    page.click("#play")
    expect(page.locator("#caption")).to_contain_text(f"{last} of {last}")
    expect(page.locator("#play")).to_have_text("Play")
    assert page.locator(".card.down").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert all(
        box["left"] >= 0 and box["right"] <= 360 and box["bottom"] <= 700
        for box in boxes(page, ".card, button:not([hidden])")
    )


# At 200% zoom, a window of 1200 by 750 lays the page out as one of 600 by 375.
@pytest.mark.parametrize("size", [(1200, 750), (900, 480), (640, 360), (600, 375), (512, 384), (360, 700)], ids=str)
def test_all_is_in_the_window_and_nothing_overlaps(opened, review, size):
    for page in (opened(WIN, size, "#30"), opened(review, size, "#30")):
        parts = boxes(page, "#verdict, #table, #talon, #caption, #scrub, #buttons > *, #graph:not([hidden]), #moves")
        for index, box in enumerate(parts):
            assert min(box["left"], box["top"], size[0] + 1 - box["right"], size[1] + 1 - box["bottom"]) >= 0
            assert box["height"] > 8
            assert not any(overlap(box, other) for other in parts[:index])
        [header], [card, *_], [moves] = (boxes(page, part) for part in ("header", ".card", "#moves"))
        assert (parts[0]["bottom"] <= header["bottom"], card["width"] > 30, moves["height"] > 60) == (True, True, True)


def test_the_piles_are_labelled_and_the_stock_shows_its_order(opened, review):
    page = opened(WIN, address="#5")
    labels = page.locator(".place b").all_inner_texts()
    assert labels == ["stock", "waste", *["foundation"] * 4, *(f"column {n}" for n in range(1, 8))]
    assert not any(overlap(label, card) for label in boxes(page, ".place b") for card in boxes(page, ".card"))
    assert page.inner_text("#talon").startswith("Waste, top last: 10♣ 10♠ A♦ Stock, as drawn: 4♦ Q♠ 3♥ 3♠")

    page = opened(review)  # a player's own game gives nothing away until asked
    assert page.inner_text("#talon").split()[3:] == ["?"] * 24
    page.check("#reveal")
    assert "?" not in page.inner_text("#talon")


def test_the_address_keeps_the_place(opened):
    page = opened(WIN, address="#40")
    assert page.inner_text("#caption").startswith("40 of")
    page.keyboard.press("ArrowRight")
    page.reload()
    assert at(page) == 41
    page.click("#moves li:nth-child(44) a")
    page.evaluate("history.back()")
    expect(page.locator("#scrub")).to_have_value("41")
    page.goto("about:blank")
    page.evaluate("history.back()")
    expect(page.locator("#scrub")).to_have_value("41")
    assert [at(opened(WIN, address=address)) for address in ("#9999", "#x", "#3-of-line-7")] == [LAST, 0, 3]


@pytest.mark.parametrize("size", [(1200, 750), (640, 360), (360, 700)], ids=str)
def test_a_double_click_stays_on_its_move(opened, size):
    page = opened(WIN, size, "#40")
    [box] = boxes(page, "#moves li:nth-child(41)")
    for _ in range(2):
        page.mouse.click(box["left"] + 20, box["top"] + 5)
    assert (at(page), boxes(page, "#moves li:nth-child(41)")) == (41, [box])


@pytest.mark.parametrize("control", ["#next", "#reveal"])
def test_space_plays_after_a_click_and_presses_after_a_tab(opened, control):
    page = opened(WIN)
    page.click(control)
    page.wait_for_function("document.activeElement === document.body")
    page.keyboard.press("Space")
    assert (page.inner_text("#play"), page.is_checked("#reveal")) == ("Pause", control == "#reveal")
    page.focus("#first")
    page.keyboard.press("Space")
    expect(page.locator("#caption")).to_have_text("The deal")


def test_a_lost_deal_has_nothing_to_play_and_marks_what_blocks(opened):
    deal = read_deal(DATA / "klondike-lost.txt")
    page = opened(solve(deal))
    assert not page.is_visible("#play")
    marked = page.eval_on_selector_all(".blocking", "all => all.map(one => one.dataset.card)")
    assert set(analyze(deal).cause.blockers) < set(marked) == set(analyze(deal).cause.marked)
    expect(page.locator(".down.blocking svg").first).to_be_visible()


def test_only_a_win_ends_with_saying_so(opened):
    assert opened(WIN, address=f"#{LAST}").inner_text("#caption").endswith("The game is won!")
    page = opened(["verify", DATA / "klondike-thrown-away.txt"], address="#999")
    assert ("won" in page.inner_text("#caption"), page.inner_text("#verdict")[:9]) == (False, "Not a win")


def test_a_printout_has_the_deal_and_every_move(opened):
    page = opened(WIN, address="#50")
    assert not page.is_visible("#deal")
    # Not every driver can emulate a printer, so the page's own rules for one are applied to the screen.
    page.evaluate(
        "[...document.styleSheets[0].cssRules].find(rule => rule.media?.mediaText === 'print').media.mediaText = 'all'"
    )
    assert page.inner_text("#deal").split() == "\n".join(WIN.deal.solitaire.board()).split()
    [whole], items = boxes(page, "#moves"), boxes(page, "#moves li")
    assert (len(items), max(item["bottom"] for item in items) <= whole["bottom"]) == (LAST, True)
    assert not page.is_visible("#play")


def test_a_review(opened, review):
    deal, moves = read_transcript(review[1])
    mistakes = [one for one in analyze(deal, moves).review if one.kind == "mistake"]
    first, page = mistakes[0], opened(review)
    assert page.locator("li p.mistake").count() == page.locator("#plot .mistake").count() == len(mistakes)
    page.check("#reveal")
    assert page.locator(".card.down[data-card='??']").count() == deal.solitaire.position.cards().count("??")

    [plot] = boxes(page, "#plot")
    page.mouse.click(plot["left"] + plot["width"] * 50 / len(moves), plot["top"] + 2)
    assert at(page) == 50
    page.click("#plot .mistake")
    assert (at(page), page.inner_text("figcaption")) == (first.number, f"Chance to win: {first.win_chance:.0%}")

    page.click("li p button")
    assert page.inner_text("#caption") == f"Instead of move {first.number}: the better line"
    for move in first.line:
        page.keyboard.press("ArrowRight")
        assert " " not in move or page.locator(f".moved[data-card='{move[:2]}']").count() == 1
    page.reload()
    assert (page.locator("#other li").count(), at(page)) == (len(first.line), len(first.line))
    page.click("#return")
    assert (at(page), page.is_visible("#moves")) == (first.number, True)


def test_a_known_game_shows_where_it_was_lost(opened):
    page = opened(["analyze", DATA / "klondike-thrown-away.txt"])
    assert "lost" in page.inner_text("#moves li:nth-child(7) p")
    page.click("text=Step through a win")
    page.keyboard.press("End")
    assert page.inner_text("#caption").endswith("The game is won!")


def test_a_page_holds_its_transcript(tmp_path, review):
    cli(*review, "-o", path := tmp_path / "review.html")
    assert read_transcript(io.BytesIO(path.read_bytes())) == read_transcript(review[1])

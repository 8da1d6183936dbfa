"""Plays a game as the app advises it live, in a window that the app is given as a stream."""

import re
import time
from base64 import b64encode
from contextlib import suppress
from itertools import count

from selenium.common import TimeoutException

from solitaire_solver import Game
from tests.support.recordings import SCREEN, picture, take
from tests.support.screenshots import encoded

# The browser's own choice of a window cannot be made by a test, so a canvas stands in for what is chosen.
SHARE_A_CANVAS = """const [width, height] = arguments;
  window.sharedCanvas = Object.assign(document.createElement("canvas"), {width, height}).getContext("2d");
  navigator.mediaDevices.getDisplayMedia = async () => (window.sharedStream = sharedCanvas.canvas.captureStream());"""
SHOW = """const [content, done] = arguments, bytes = Uint8Array.from(atob(content), (it) => it.charCodeAt(0));
  createImageBitmap(new Blob([bytes])).then((bitmap) => (sharedCanvas.drawImage(bitmap, 0, 0), done()));"""
# A move whose new cards are not all sure is stored as a step that waits for them.
LATEST = """const games = Object.entries(localStorage).filter(([key]) => key.includes(":game:"));
  const [game] = games.map(([, it]) => JSON.parse(it)).sort((one, other) => other.changed - one.changed);
  return game ? {...game.transcript, moves: [...game.transcript.moves, ...(game.isMade ? game.plan : [])]} : {};"""


def share_a_canvas(page):
    page.run(SHARE_A_CANVAS, *SCREEN)


def show(page, image):
    page.driver.execute_async_script(SHOW, b64encode(encoded(image, compress_level=1)).decode())


def next_step(page, moves, seconds=20):
    """Once the app has seen these moves, and has thought."""

    def step():
        words = page.run(LATEST).get("moves") == list(moves) and page.each(".stage .next-step .step", "it.innerText")
        return words and not words[0].endswith("…") and words[0]

    with suppress(TimeoutException):
        page.wait_until(step, seconds)
    assert step(), f"after {moves}, the app has {page.run(LATEST)} and says: {page.text('.panel')}"
    return step()


def action_in(step):
    """The first that the words ask for. `draw` stands for any tap on the stock."""
    if step.startswith(("Undo", "Go back")):
        return "undo" if step.startswith("Undo") else "restart"
    if not (found := re.match(r"(10|\w)([♣♦♥♠]).* from (.*?) to (.*?)(,|$)", step)):
        return "draw"
    piles = (f"t{words[-1]}" if words[-1].isdigit() else words.split()[-1][0] for words in found.group(3, 4))
    return " ".join([found[1].replace("10", "T") + "CDHS"["♣♦♥♠".index(found[2])], *piles])


def waits_while_led(page, deal, strays_at=()):
    """Yields the seconds from each move until the next step shows, up to the win."""
    game, made = Game(deal), count()
    show(page, picture(game.position))
    step = next_step(page, ())
    while not game.won:
        action = "draw" if next(made) in strays_at else action_in(step)
        action = "redeal" if action == "draw" and not game.position.stock else action
        show(page, picture(take(game, action)))
        began = time.perf_counter()
        step = next_step(page, game.moves)
        yield time.perf_counter() - began
    assert step == "You won!"

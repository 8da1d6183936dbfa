"""Live help for KPat, through the browser's own sharing of a window, on a virtual screen."""

import json
import os
import shutil
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress

import pytest
from PIL import ImageGrab
from selenium.common import TimeoutException

from solitaire_solver import Rules, numbered_deal
from solitaire_solver.formats.transcripts.reading import transcript_from
from solitaire_solver.games.cards import SUIT
from solitaire_solver.games.moves import referee_after
from solitaire_solver.vision.recordings.sightings import Sighter
from solitaire_solver.vision.runs import face_at_the_top
from solitaire_solver.vision.runtime import run
from tests.support.browsers import launched

from .app import App
from .shared_window import LATEST, action_in

DEAL = numbered_deal(2, shuffle="kpat", rules=Rules(draw=1))
KPAT = shutil.which("kpat", path=f"{os.environ['PATH']}:/usr/games")
CHOOSE_KPAT = "--auto-select-window-capture-source-by-title=Klondike -"
WINDOW = 0, 0, 1000, 780

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not (KPAT and all(map(shutil.which, ("Xvfb", "openbox", "xdotool")))), reason="needs KPat on X"),
]


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def xdotool(*words):
    subprocess.run(["xdotool", *map(str, words)], check=True, capture_output=True, timeout=30)


class Hand:
    """Finds KPat's cards by a screenshot of its own, and drags them."""

    def __init__(self):
        self.sighter = Sighter()

    def make(self, move, position):
        picture = ImageGrab.grab(WINDOW).convert("RGBA")
        seen = run(self.sighter.screenshot(0, picture.size), lambda: picture)
        if " " not in move:
            return xdotool("mousemove", *self.point(seen.stock.pile), "click", 1)
        card, source, target = move.split()
        (x, y), (to_x, to_y) = (self.place(seen, pile, card, position) for pile in (source, target))
        xdotool("mousemove", x, y, "mousedown", 1)
        for share in (0.2, 0.6, 1):
            xdotool("mousemove", round(x + share * (to_x - x)), round(y + share * (to_y - y)), "sleep", 0.03)
        return xdotool("mouseup", 1)

    @staticmethod
    def point(pile, down=0.1):
        return round(pile.x), round(pile.top + down * pile.width)

    def place(self, seen, pile, card, position):
        if pile == "w":
            return self.point(seen.waste.pile)
        if pile == "f":
            heaps = [
                sight
                for sight in seen.foundations
                if (sight.strip.last["up"] > 0.5) != (card[0] == "A" and card not in position.foundation_cards())
            ]
            return self.point(max(heaps, key=lambda sight: face_at_the_top(sight.strip).suits[SUIT[card]]).pile)
        sight, cards = seen.columns[int(pile[1]) - 1], position.columns[int(pile[1]) - 1]
        faces = [face.at for face in sight.strip.faces if face.certainty > 0.5] or [0]
        return self.point(sight.pile, 0.1 + (faces[cards.index(card) - len(cards)] if card in cards else faces[-1]))


def test_kpat_is_led_from_its_deal_to_its_win(host, tmp_path, monkeypatch):
    (saved := tmp_path / "deal.kpat").write_text(
        f'<kpat-game game-type="klondike" game-type-options="1" deal-number="{DEAL.seed}"/>'
    )
    with ExitStack() as stack:
        xvfb = "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1900x800x24"
        monkeypatch.setenv(
            "DISPLAY",
            f":{stack.enter_context(running(*xvfb, stdout=subprocess.PIPE, text=True)).stdout.readline().strip()}",
        )
        stack.enter_context(running("openbox"))
        stack.enter_context(
            running(KPAT, saved, env=os.environ | {"XDG_CONFIG_HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)})
        )
        xdotool("search", "--sync", "--onlyvisible", "--class", "kpat", "windowsize", *WINDOW[2:], "windowmove", 0, 0)
        # The file has set the draw, and this deals the cards.
        xdotool("sleep", 2, "key", "ctrl+d")
        xdotool("search", "--sync", "--onlyvisible", "--name", "Numbered Deal", "windowactivate", "--sync")
        xdotool("key", "ctrl+a", str(DEAL.seed), "Return", "sleep", 3)
        driver = stack.enter_context(launched("chromium", on_the_screen=[CHOOSE_KPAT]))
        driver.set_window_rect(1010, 0, 880, 600)
        app = App(driver, host.address, (860, 440))
        app.run("localStorage.setItem('solitaire-solve:choices', JSON.stringify({undo: false}))")
        app.go("help")
        app[".from-a-picture > button"].click()
        hand, moves, misses = Hand(), None, 0
        app.wait_until(lambda: app.run(LATEST), 30)
        while True:
            with suppress(TimeoutException):  # on a busy machine, KPat may miss a drag
                app.wait_until(lambda before=moves: app.run(LATEST)["moves"] != before, 5)
            time.sleep(0.4)  # for the cards that KPat sends up by itself
            app.wait_until(lambda: not app.text(".next-step .step").endswith("…"), 30)
            stored, step = app.run(LATEST), app.text(".next-step .step")
            deal, made = transcript_from(json.dumps(stored), {})
            referee, misses, moves = (
                referee_after(deal, made),
                (misses + 1) * (stored["moves"] == moves),
                stored["moves"],
            )
            assert misses < 4, f"after {len(made)} moves, it stays at: {step}"
            if step == "You won!":
                break
            position = referee.position()
            if "made out" not in step and (any(position.face_down) or position.stock or position.waste or misses):
                hand.make(action_in(step), position)
    assert (referee.is_won(), deal.columns, deal.stock) == (True, DEAL.columns, DEAL.stock)

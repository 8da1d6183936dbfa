"""The app as a user has it: by finger on a phone, and by mouse and keyboard on a desktop."""

import json
import os
import time
from pathlib import Path
from urllib.parse import urlencode

from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput

from solitaire_solver.formats.transcripts.reading import transcript_from
from tests.support.browsers import Page

PHONE, DESKTOP = (360, 640), (1280, 760)
AXE = (Path(__file__).parents[1] / "node_modules/axe-core/axe.min.js").read_text("utf-8")
IDLE = """const [done] = arguments, look = () => document.querySelector("[aria-busy=true], .working, .loading")
  ? setTimeout(look, 3) : done(); setTimeout(look, 5);"""
NAMED = """const within = document.querySelector("dialog[open]") ?? document;
  const all = [...within.querySelectorAll("a, button, label, summary")].filter((it) => it.checkVisibility());
  const nameOf = (it) => (it.ariaLabel ?? it.innerText).trim(), [name] = arguments;
  return all.findLast((it) => nameOf(it) === name) ?? all.find((it) => nameOf(it).startsWith(name))"""

WAY_TO = """const [control] = arguments, focus = document.activeElement;
  return control.contains(focus) ? "here" : focus.compareDocumentPosition(control) & 2 ? "back" : "on";"""


class App(Page):
    def __init__(self, driver, address, size):
        super().__init__(driver, address, size)
        self.address, self.tapped = address, 0
        self.idle()

    @property
    def is_phone(self):
        return self.size == PHONE

    def idle(self):
        self.driver.execute_async_script(IDLE)

    def go(self, place="", **link):
        self.driver.execute_async_script(
            "const [to, done] = arguments; if (location.hash.slice(1) === to) done();"
            "else addEventListener('hashchange', () => done(), {once: true}), location.hash = to",
            place or urlencode(link),
        )
        self.idle()
        if link and not self.count(".notice"):
            self.wait_until(lambda: self.count(".cloth"), 60)
            self.idle()

    def named(self, words):
        self.wait_until(lambda: self.run(NAMED, words), 20)
        return self.run(NAMED, words)

    def has(self, words):
        return bool(self.run(NAMED, words))

    def click(self, *labels, waits=True):
        for words in labels:
            self.run("arguments[0].scrollIntoView({block: 'center'})", control := self.named(words))
            self.settle_a_tap(control).click()
            if waits:
                self.idle()

    def settle_a_tap(self, control):
        """Two taps on the panel in a quarter of a second are a double tap."""
        if self.run("return arguments[0].matches('.choices *, .panel .primary')", control):
            time.sleep(max(0, self.tapped + 0.3 - time.monotonic()))
            self.tapped = time.monotonic() + 0.1
        return control

    def tab_to(self, words):
        """And presses it."""
        control = self.named(words)
        for _ in range(30):
            if (way := self.run(WAY_TO, control)) == "here":
                self.press(" " if control.tag_name == "label" else Keys.ENTER)
                return self.idle()
            keys = ActionChains(self.driver)
            (keys.key_down(Keys.SHIFT) if way == "back" else keys).send_keys(Keys.TAB).key_up(Keys.SHIFT).perform()
        raise AssertionError(f"the keyboard does not reach {words!r}")

    def use(self, *labels):
        for words in labels:
            self.click(words) if self.is_phone else self.tab_to(words)

    def pick(self, *cards):
        if not self.is_phone:
            self.press("".join(cards).lower().replace("t", "10"))
        within = "dialog " if self.count("dialog") else ""
        for key in "".join(cards) if self.is_phone else "":
            self[f"{within}.picker [data-key='{key}']"].click()
        self.idle()

    def choose(self, **values):
        for name, value in values.items():
            if self.count(radio := f"input[name={name}][value='{value}']"):
                self[radio].click()
            else:
                self.each("details", "it.open = true")
                self.each(f"select[name={name}]", f"[it.value = '{value}', it.dispatchEvent(new Event('change'))]")

    def open_file(self, path, place="solve"):
        self.go()
        self.go(place)
        self["input[type=file]"].send_keys(str(path))
        self.wait_until(lambda: self.count(".cloth, .notice"), 60)
        self.idle()

    def empty_the_storage(self):
        self.go()
        self.run("localStorage.clear(); dispatchEvent(new Event('storage'))")

    def gesture(self, *points):
        """Down at the first point, and up at the last."""
        actions = ActionBuilder(
            self.driver, PointerInput(kind := "touch" if self.is_phone else "mouse", kind), duration=0
        )
        actions.pointer_action.move_to_location(*points[0]).pointer_down()
        for point in points[1:]:
            actions.pointer_action.move_to_location(*point)
        actions.pointer_action.pointer_up()
        actions.perform()

    def top_of(self, selector):
        """A point of a card that no other covers."""
        box = self.boxes(selector)[-1]
        return round(box["left"] + box["width"] / 4), round(box["top"] + 6)

    @property
    def stored(self):
        return json.loads(
            self.run("return localStorage.getItem('solitaire-solve:game:' + location.hash.split('/')[1])")
        )

    @property
    def game(self):
        return transcript_from(json.dumps(self.stored["transcript"]), {})

    def check(self, name):
        """What must hold of every screen. With SHOTS set to a folder, it also leaves a picture there."""
        self.run(
            "document.getAnimations().filter(it => it.effect.getTiming().iterations < 9).forEach(it => it.finish())"
        )
        if folder := os.environ.get("SHOTS"):
            self.driver.save_screenshot(f"{folder}/{self.driver.name}-{self.size[0]}-{name}.png")
        assert self.run("return document.documentElement.scrollWidth") <= self.size[0]
        for box in self.boxes(".table .card"):
            assert (box["width"] >= 44, 0 <= box["left"] <= box["right"] <= self.size[0]) == (True, True)
        if not self.run("return Boolean(window.axe)"):
            self.run(AXE)
        found = self.driver.execute_async_script(
            "window.axe.run({preload: false}).then(it => arguments[0](it.violations))"
        )
        serious = [it for it in found if it["impact"] in ("serious", "critical")]
        assert [(it["id"], node["html"], node["failureSummary"]) for it in serious for node in it["nodes"]] == []

"""The app as a user has it: by finger on a phone, and by mouse and keyboard on a desktop."""

import json
import os
import re
import time
from pathlib import Path
from urllib.parse import urlencode

from selenium.common import TimeoutException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput

from solitaire_solver.formats.transcripts.reading import transcript_from
from tests.support.browsers import Page

PHONE, SIDEWAYS, SMALL, DESKTOP = (360, 640), (740, 360), (320, 568), (1280, 760)
AXE = (Path(__file__).parents[1] / "node_modules/axe-core/axe.min.js").read_text("utf-8")
# A new address is drawn only when the browser has told of it. A replay changes the end of its own in silence.
IDLE = """const [done] = arguments, place = () => location.hash.split("/", 2).join();
  if (!window.drawn) addEventListener("hashchange", () => (window.drawn = [place()])), (window.drawn = [place()]);
  const look = () => drawn[0] !== place() || document.querySelector("[aria-busy=true], .working, .loading")
    ? setTimeout(look, 3) : done();
  setTimeout(look, 5);"""
NAMED = """const within = document.querySelector("dialog[open]") ?? document;
  const all = [...within.querySelectorAll("a, button, label, summary")].filter((it) => it.checkVisibility());
  const nameOf = (it) => (it.ariaLabel ?? it.innerText).trim(), [name] = arguments;
  return all.findLast((it) => nameOf(it) === name) ?? all.find((it) => nameOf(it).startsWith(name))"""

CLICK = """const [control] = arguments; control.scrollIntoView({block: "center"});
  const {left, top, width} = control.getBoundingClientRect();
  return control.contains(document.elementFromPoint(left + width / 3, top + 8)) && (control.click(), true);"""
# Move notation, options, commands, errors of the language, and terms that the app does not explain.
JARGON = r"\b[2-9TJQKA][CDHS] [twfr]\d?\b|--[a-z]|`|\wError|(?i:worry.back|outlook|redeal|talon|side line)"
WAY_TO = """const [control] = arguments, focus = document.activeElement;
  return control.contains(focus) ? "here" : focus.compareDocumentPosition(control) & 2 ? "back" : "on";"""


class App(Page):
    def __init__(self, driver, address, size):
        super().__init__(driver, address, size)
        self.address, self.tapped_at = address, 0
        self.idle()

    @property
    def is_phone(self):
        return self.size != DESKTOP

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
        try:
            self.wait_until(lambda: self.run(NAMED, words), 20)
        except TimeoutException:
            raise AssertionError(f"there is no {words!r} in: {self.text('body')}") from None
        return self.run(NAMED, words)

    def has(self, words):
        return bool(self.run(NAMED, words))

    def click(self, *labels, waits=True):
        """With no pointer, so that no test waits out a double tap. Nothing may cover the control."""
        for words in labels:
            assert self.run(CLICK, self.named(words)), f"{words!r} is covered"
            if waits:
                self.idle()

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
            assert self.run(CLICK, self[f"{within}.picker [data-key='{key}']"])
        self.idle()

    def choose(self, **values):
        for name, value in values.items():
            if self.count(radio := f"input[name={name}][value='{value}']"):
                self.each(radio, "it.click()")
            else:
                self.each("details", "it.open = true")
                self.each(f"select[name={name}]", f"[it.value = '{value}', it.dispatchEvent(new Event('change'))]")

    def open_file(self, path, place="solve"):
        self.go()
        self.go(place)
        self["input[type=file]"].send_keys(str(path))
        self.wait_until(lambda: self.count(".cloth, .shot, .notice"), 60)
        self.idle()

    def empty_the_storage(self):
        self.go()
        self.run("localStorage.clear(); dispatchEvent(new Event('storage'))")

    def gesture(self, *points, times=1):
        """Down at the first point, and up at the last."""
        if self.tapped_at > time.monotonic() - 0.45:
            self.pause()
        actions = ActionBuilder(
            self.driver, PointerInput(kind := "touch" if self.is_phone else "mouse", kind), duration=0
        )
        for _ in range(times):
            actions.pointer_action.move_to_location(*points[0]).pointer_down()
            for point in points[1:]:
                actions.pointer_action.move_to_location(*point)
            actions.pointer_action.pointer_up()
        actions.perform()
        self.tapped_at = time.monotonic() if len(points) == 1 else 0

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

    def check_every_way(self, name):
        """Upright, sideways, on a small phone and on a desktop."""
        usual = self.size
        for size in (SIDEWAYS, SMALL, DESKTOP, PHONE):
            self.resize(size)
            self.check(name, with_axe=size == usual)
        self.resize(usual)

    def check(self, name, with_axe=True):
        """What must hold of every screen. With SHOTS set to a folder, it also leaves a picture there."""
        self.run(
            "document.getAnimations().filter(it => it.effect.getTiming().iterations < 9).forEach(it => it.finish())"
        )
        if folder := os.environ.get("SHOTS"):
            self.driver.save_screenshot(f"{folder}/{self.driver.name}-{self.size[0]}-{name}.png")
        assert self.run("return document.documentElement.scrollWidth") <= self.size[0]
        assert re.findall(JARGON, self.text("body")) == []
        [cloth] = self.boxes(".cloth") or [None]
        for box in self.boxes(".table .card"):
            assert (
                box["width"] >= (26 if self.size in (SMALL, SIDEWAYS) else 32),
                0 <= box["left"] <= box["right"] <= self.size[0],
            ) == (True, True)
            assert box["bottom"] <= cloth["bottom"] + 1
        assert all(box["right"] <= self.size[0] + 1 for box in self.boxes("button, .button, select"))
        if not with_axe:
            return
        if not self.run("return Boolean(window.axe)"):
            self.run(AXE)
        found = self.driver.execute_async_script(
            "window.axe.run({preload: false}).then(it => arguments[0](it.violations))"
        )
        serious = [it for it in found if it["impact"] in ("serious", "critical")]
        assert [(it["id"], node["html"], node["failureSummary"]) for it in serious for node in it["nodes"]] == []

"""The web app in Chromium: what it weighs, and how it fares on a slow processor. Run web/build first.

Chromium's own throttling leaves workers at full speed, so here the whole browser is stopped for part of the time.
"""

import gzip
import os
import signal
import time
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing import Process
from random import Random
from statistics import median
from typing import Any
from urllib.parse import urlencode

import click
import psutil

from solitaire_solver import Deal, Rules, format_deal, numbered_deal
from solitaire_solver.games.cards import PACK
from solitaire_solver.games.klondike.hidden.view import Dealer
from tests.support.browsers import Page, launched
from tests.support.helpers import HARD_LOSS, piles_and_rules
from tests.support.screenshots import encoded, game_under_way, screenshot
from web.tests.host import SITE, Host

from .running import print_header, print_row, quantile

FIRST_SEED, PHONE = 61_000_000, (360, 640)
PERIOD = 0.008  # seconds, of which the browser runs for its share
READY = """const [done] = arguments, look = () =>
  document.querySelector("[data-is-ready=true]") ? done(performance.now()) : setTimeout(look, 20);
  look();"""
SHOWN = """const [done] = arguments, look = () =>
  document.querySelector(".table .card") ? requestAnimationFrame(() => done(performance.now())) : setTimeout(look, 10);
  look();"""
SPIN = """const code = `let x = 1, t = performance.now(); for (let i = 0; i < 2e8; i++) x = Math.imul(x, 69069) + 1 | 0;
  postMessage([performance.now() - t, x])`;
  new Worker(URL.createObjectURL(new Blob([code]))).onmessage = ({ data }) => arguments[0](data[0]);"""
WATCH = """window.longest = 0; let last = performance.now();
  setInterval(() => { longest = Math.max(longest, performance.now() - last); last = performance.now(); }, 10);"""
# From the tap that gives a card until there is a step again.
TAP = """const [keys, done] = arguments, $ = (selector) => document.querySelector(selector);
  let began;
  for (const key of keys) { began = performance.now(); $(key).click(); await new Promise(requestAnimationFrame); }
  while ($(".stage").ariaBusy === "true") await new Promise(requestAnimationFrame);
  done(performance.now() - began);"""
DROP = """const [content, done] = arguments, dataTransfer = new DataTransfer();
  const bytes = Uint8Array.from(atob(content), (it) => it.charCodeAt(0)), began = performance.now();
  dataTransfer.items.add(new File([bytes], "shot.png", { type: "image/png" }));
  document.body.dispatchEvent(new DragEvent("drop", { bubbles: true, cancelable: true, dataTransfer }));
  const look = () => (document.querySelector(".shot") ? done(performance.now() - began) : setTimeout(look, 10));
  look();"""
STORED = "return JSON.parse(localStorage.getItem('solitaire-solve:game:' + location.hash.split('/')[1]))"


def _hold_back(browser: int, slowdown: float) -> None:
    while True:
        processes = psutil.Process(browser).children(recursive=True)
        for _ in range(5):
            for order, share in ((signal.SIGSTOP, 1 - 1 / slowdown), (signal.SIGCONT, 1 / slowdown)):
                for process in processes:
                    with suppress(ProcessLookupError):
                        os.kill(process.pid, order)
                time.sleep(PERIOD * share)


@contextmanager
def slowed(browser: int, slowdown: float) -> Iterator[None]:
    (holder := Process(target=_hold_back, args=(browser, slowdown))).start()
    try:
        yield
    finally:
        holder.kill()
        holder.join()
        for process in psutil.Process(browser).children(recursive=True):
            process.resume()


def sizes() -> Iterator[tuple[str, str]]:
    packed = {path: len(gzip.compress(path.read_bytes())) for path in SITE.rglob("*.*") if path.is_file()}
    first = sum(size for path, size in packed.items() if path.name.startswith(("index", "app-")))
    yield "before the first screen, compressed", f"{first / 1000:.0f} KB"
    of_pictures = sum(size for path, size in packed.items() if path.parent.name == "vision")
    yield "in all but the picture reader, compressed", f"{(sum(packed.values()) - of_pictures) / 1e6:.2f} MB"
    yield "the picture reader, compressed", f"{of_pictures / 1e6:.2f} MB"


def seconds_to_start(page: Page) -> float:
    return float(page.driver.execute_async_script(READY)) / 1000


def waits_for_advice(page: Page, address: str, deal: Deal, undo: bool) -> Iterator[float]:
    """Plays the deal as the app advises. Only waits in which it has had to think are given."""
    start = deal.as_seen()
    page.driver.get(f"{address}#{urlencode({'deal': format_deal(start), 'undo': 'yes' if undo else 'no'})}")
    page.wait_until(lambda: page.count(".stage[aria-busy=false]"), 60)
    while plan := (stored := page.run(STORED))["plan"]:
        if not page.count(".picker"):
            page.driver.execute_async_script(TAP, [".panel .primary"])
            continue
        dealer, known = Dealer(*piles_and_rules(deal)), stored["transcript"]["deal"]
        for move in (*stored["transcript"]["moves"], *plan):
            dealer.play(move)
        now = dealer.view().position
        tops = [*now.waste[-dealer.rules.draw :], *(column[-1] for column in now.columns if column)]
        cards = [card for card in tops if card in PACK and card not in known]
        keys = [f".picker [data-key='{key}']" for card in cards for key in card]
        yield page.driver.execute_async_script(TAP, keys) / 1000


def seconds_to_scan(page: Page, picture: bytes, is_prepared: bool) -> float:
    """The reader is prepared while a player looks among their photos, but not for a picture that is pasted."""
    page.run("location.hash = 'help'")
    page.wait_until(lambda: page.count(".from-a-picture"))
    if is_prepared:
        page.run("document.querySelector('.from-a-picture > div').click()")
        time.sleep(3)
    return float(page.driver.execute_async_script(DROP, b64encode(picture).decode())) / 1000


def memory_of(browser: int) -> str:
    """All that is resident, of which about half is Chromium's own code; and what no other process shares."""
    pages = [
        one for one in psutil.Process(browser).children(recursive=True) if "--type=renderer" in " ".join(one.cmdline())
    ]
    memory = max((page.memory_full_info() for page in pages), key=lambda it: it.rss)
    return f"{memory.rss >> 20}, {memory.uss >> 20} MB"


@click.command()
@click.option("--slowdown", default=4.0)
@click.option("--visits", default=5)
@click.option("--games", default=2, help="At each draw, with undo and without.")
def main(slowdown: float, visits: int, games: int) -> None:
    print_header("", "measured")
    for row in sizes():
        print_row(*row)
    driver: Any
    with Host() as host, launched("chromium") as driver:
        driver.set_script_timeout(120)
        browser, wait = driver.service.process.pid, driver.execute_async_script
        driver.get(f"{host.address}credits.txt")
        at_full_speed = min(wait(SPIN) for _ in range(3))
        with slowed(browser, slowdown):
            print_row("a loop in a worker is slowed by", f"{min(wait(SPIN) for _ in range(2)) / at_full_speed:.1f}×")
        seconds_to_start(page := Page(driver, host.address, PHONE))
        page.wait_until(lambda: page.count("[data-is-kept=true]"), 60)
        driver.get(f"{host.address}#deal=24&for=play")
        page.wait_until(lambda: page.count(".stage[aria-busy=false]"), 60)
        stored = driver.current_url
        with slowed(browser, slowdown):
            shown = [Page(driver, stored, PHONE).driver.execute_async_script(SHOWN) / 1000 for _ in range(visits)]
            print_row("a stored game on the screen: median, most", f"{median(shown):.2f}, {max(shown):.2f} s")
            starts = [seconds_to_start(Page(driver, host.address, PHONE)) for _ in range(visits)]
            print_row("engine ready on a repeat visit: median, most", f"{median(starts):.1f}, {max(starts):.1f} s")
            seconds_to_start(page := Page(driver, host.address, PHONE))
            page.run(WATCH)
            print_row("memory of the page's process at the start: all, its own", memory_of(browser))
            random = Random(0)
            for draw, undo in ((3, False), (3, True), (1, False), (1, True)) if games else ():
                deals = [numbered_deal(FIRST_SEED + random.randrange(10**6), rules=Rules(draw)) for _ in range(games)]
                waits = [one for deal in deals for one in waits_for_advice(page, host.address, deal, undo)]
                figures = ", ".join(f"{quantile(waits, share):.2f}" for share in (0.5, 0.9, 1))
                print_row(
                    f"advice at draw {draw}{' with undo' if undo else ''}: median, p90, most",
                    f"{figures} s of {len(waits)}",
                )
            tables = [game_under_way(FIRST_SEED + visit).view for visit in range(visits)]
            pictures = [encoded(screenshot(table).resize((1170, 2340))) for table in tables]
            for is_prepared, how in ((False, "with no time to prepare"), (True, "chosen among the photos")):
                scans = [seconds_to_scan(page, picture, is_prepared) for picture in pictures]
                print_row(f"a phone's screenshot, {how}: median, most", f"{median(scans):.1f}, {max(scans):.1f} s")
            print_row("longest pause of the page", f"{page.run('return longest'):.0f} ms")
        print_row("the same, after these games", memory_of(browser))
        driver.get(f"{host.address}#deal={HARD_LOSS}&shuffle=solvitaire")
        page.wait_until(lambda: page.count("#verdict"), 60)
        time.sleep(3)  # for a new worker to take over
        print_row("the same, after a very hard deal", memory_of(browser))


if __name__ == "__main__":
    main()

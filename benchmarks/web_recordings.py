"""Recordings and live help in Chromium: python -m benchmarks.web_recordings VIDEO... Run web/build first."""

import time
from pathlib import Path
from typing import Any

import av
import click
import psutil

from solitaire_solver import Rules, numbered_deal
from tests.support.browsers import Page, launched
from web.tests.host import Host
from web.tests.shared_window import share_a_canvas, waits_while_led

from .running import print_header, print_row, quantile
from .web import PHONE, seconds_to_start, slowed

SEED, DESKTOP = 24, (1280, 760)
SECONDS_AT_REST = 10


def seconds_to_follow(page: Page, video: Path) -> float:
    """From choosing the file until its review begins."""
    page.run("location.hash = 'recording'")
    page.wait_until(lambda: page.count(".from-a-picture"))
    began = time.perf_counter()
    page["input[type=file]"].send_keys(str(video.resolve()))
    while not page.run(
        "return location.hash.startsWith('#review') || document.querySelector('.asked, .found, .notice')"
    ):
        time.sleep(0.5)  # asking more often would take the browser's time
    return time.perf_counter() - began


def share_of_a_core(browser: int) -> float:
    def used() -> float:
        return sum(sum(process.cpu_times()[:2]) for process in psutil.Process(browser).children(recursive=True))

    time.sleep(5)
    before = used()
    time.sleep(SECONDS_AT_REST)
    return (used() - before) / SECONDS_AT_REST


@click.command(help=__doc__)
@click.argument("videos", type=click.Path(True, dir_okay=False, path_type=Path), nargs=-1)
@click.option("--slowdown", default=4.0, help="For the videos. Live help is for a desktop, and is not slowed.")
def main(videos: tuple[Path, ...], slowdown: float) -> None:
    print_header("", "measured")
    driver: Any
    with Host() as host, launched("chromium", is_still=True) as driver:
        driver.set_script_timeout(120)
        browser = driver.service.process.pid
        for video in videos:
            seconds_to_start(page := Page(driver, host.address, PHONE))
            with av.open(video) as file, slowed(browser, slowdown):
                speed = (file.duration or 0) / av.time_base / seconds_to_follow(page, video)
            print_row(f"{video.stem}, as fast as it plays", f"{speed:.2f}×")
        seconds_to_start(page := Page(driver, f"{host.address}#", DESKTOP))
        share_a_canvas(page)
        page.run("localStorage.clear(); location.hash = 'help'")
        page.wait_until(lambda: page.count(".from-a-picture"))
        page[".from-a-picture > button"].click()
        waits = list(waits_while_led(page, numbered_deal(SEED, rules=Rules(draw=3))))
        figures = ", ".join(f"{quantile(waits, share):.2f}" for share in (0.5, 0.9, 1))
        print_row("live, from a move to the next step: median, p90, most", f"{figures} s of {len(waits)}")
        print_row("live, with the table at rest: the browser's share of a core", f"{share_of_a_core(browser):.1%}")


if __name__ == "__main__":
    main()

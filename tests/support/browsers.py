"""Real browsers, through the drivers on PATH. None is ever downloaded."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service as WebKitService

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
PROGRAMS = {
    "chromium": ("chromedriver", ["chromium", "chromium-browser", "google-chrome"]),
    "firefox": ("geckodriver", ["firefox", "firefox-esr"]),
}


def launched(name, downloads=None, is_still=False, on_the_screen=()):
    """With no graphics card, a browser spends most of its time on motion, unless it `is_still`.

    It has no window, unless it is given arguments for one `on_the_screen`.
    """
    driver, browser = shutil.which(PROGRAMS[name][0]), next(filter(None, map(shutil.which, PROGRAMS[name][1])), None)
    if not driver or not browser:
        pytest.skip(f"{name} and {PROGRAMS[name][0]} are not both installed, so the page is not tested there")
    options = webdriver.ChromeOptions() if name == "chromium" else webdriver.FirefoxOptions()
    options.enable_bidi = True
    for argument in on_the_screen or ["--headless"]:
        options.add_argument(argument)
    if is_still and name == "firefox":
        options.set_preference("ui.prefersReducedMotion", 1)
    elif is_still:
        options.add_argument("--force-prefers-reduced-motion")
    if downloads and name == "firefox":
        options.set_preference("browser.download.folderList", 2)
        options.set_preference("browser.download.dir", str(downloads))
        options.set_preference("browser.download.alwaysOpenPanel", False)
    elif downloads:
        options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
    if name == "firefox":  # geckodriver finds it on PATH, also behind a script
        return webdriver.Firefox(options, webdriver.FirefoxService(driver))
    options.binary_location = browser
    for argument in QUIET + ["--disable-gpu"] + ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0):
        options.add_argument(argument)
    return webdriver.Chrome(options, webdriver.ChromeService(driver))


@contextmanager
def webkit():
    """WebKitGTK, which has no mode without a screen, on a virtual one."""
    driver, browsers = shutil.which("WebKitWebDriver"), sorted(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"))
    if not (driver and browsers and shutil.which("Xvfb")):
        pytest.skip("webkit2gtk-driver and xvfb are not both installed, so the page is not tested in WebKit")
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE, text=True) as screen:
        try:
            options = webdriver.WebKitGTKOptions()
            options.binary_location = str(browsers[-1])
            options.add_argument("--automation")
            settings = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            with webdriver.WebKitGTK(options, WebKitService(driver, env=settings)) as browser:
                yield browser
        finally:
            screen.terminate()


class Page:
    def __init__(self, driver, address, size):
        self.driver, self.run = driver, driver.execute_script
        driver.get("about:blank")
        self.resize(size)
        driver.get(address)
        # Firefox aims clicks by what it last painted.
        driver.execute_async_script(
            "requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(arguments[0], 50)))"
        )

    def resize(self, size):
        self.size, viewport = size, {"width": size[0], "height": size[1]}
        self.driver.browsing_context.set_viewport(context=self.driver.current_window_handle, viewport=viewport)

    def __getitem__(self, selector):
        return self.driver.find_element("css selector", selector)

    def each(self, selector, expression):
        return self.run(f"return [...document.querySelectorAll(arguments[0])].map(it => {expression})", selector)

    def count(self, selector):
        return len(self.each(selector, "0"))

    def text(self, selector):
        return self.each(selector, "it.innerText")[0]

    def boxes(self, selector):
        return self.each(selector, "it.getBoundingClientRect().toJSON()")

    def is_visible(self, selector):
        return self.each(selector, "it.checkVisibility({visibilityProperty: true})")[0]

    def press(self, *keys):
        webdriver.ActionChains(self.driver).send_keys(*keys).perform()

    def pause(self):
        """Waits until the next tap is no part of a double tap."""
        time.sleep(0.42)

    def click_at(self, x, y):
        actions = webdriver.ActionChains(self.driver, duration=0)
        actions.w3c_actions.pointer_action.move_to_location(round(x), round(y)).click()
        actions.perform()

    def wait_until(self, condition, seconds=10):
        WebDriverWait(self.driver, seconds, 0.02).until(lambda _: condition())

    @property
    def move(self):
        return int(self["#scrub"].get_property("value"))

"""Run as `pytest web/tests`, after web/build."""

import pytest

from tests.support.browsers import PROGRAMS, launched
from tests.support.helpers import until

from .app import DESKTOP, PHONE, App
from .consumer import Consumer
from .host import Host

OF_THE_SECOND_PROCESS = (
    "test_engine",
    "test_built_site",
    "test_webkit",
    "test_keeping",
    "test_slips",
    "test_solve",
    "test_live",
    "test_learning",
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Firefox is left to the slow run. Each of two processes keeps one Chromium."""
    items[:] = [it for it in items if "touched" not in it.fixturenames or it.callspec.params["browser"] == "chromium"]
    for item in items:
        is_firefox = "browser" in item.fixturenames and item.callspec.params["browser"] == "firefox"
        if is_firefox:
            item.add_marker(pytest.mark.slow)
        is_second = is_firefox or item.path.stem in OF_THE_SECOND_PROCESS
        item.add_marker(pytest.mark.xdist_group("second" if is_second else "first"))


@pytest.fixture(scope="session")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture
def saved(downloads, tmp_path):
    """Waits for a download, and moves it out of the way of the next."""

    def take(pattern):
        until(lambda: any(path.stat().st_size for path in downloads.glob(pattern)), 20)
        [path] = downloads.glob(pattern)
        return path.replace(tmp_path / path.name)

    return take


@pytest.fixture(scope="session", params=PROGRAMS)
def browser(request, downloads):
    with launched(request.param, downloads, is_still=True) as driver:
        driver.set_script_timeout(200)
        driver.script.add_javascript_error_handler((errors := []).append)
        yield driver, errors


@pytest.fixture
def half(browser):
    """0 or 1. Both browsers run the same WebAssembly, so they share the long comparisons with the command."""
    return int(browser[0].name == "firefox")


@pytest.fixture(scope="session")
def host():
    with Host() as serving:
        yield serving


@pytest.fixture(scope="session")
def consumer(tmp_path_factory):
    return Consumer(tmp_path_factory.mktemp("my game"))


@pytest.fixture(scope="session")
def running(browser, host):
    """Starting the engine takes longer than most tests, so they share it."""
    return App(browser[0], host.address, PHONE)


def cleared(app, size, errors, host):
    if app.driver.current_url.partition("#")[0] != app.address:
        app.driver.get(app.address)
    app.resize(size)
    app.empty_the_storage()
    errors.clear()
    yield app
    assert [error.text for error in errors] == []
    assert not [asked for asked in host.requests if not asked.startswith("GET /") or "?" in asked]


@pytest.fixture(params=[PHONE, DESKTOP], ids=["phone", "desktop"])
def app(request, running, browser, host):
    yield from cleared(running, request.param, browser[1], host)


@pytest.fixture
def either(running, browser, host):
    """For a long test: the phone in Chromium, and the desktop in Firefox."""
    yield from cleared(running, PHONE if browser[0].name == "chrome" else DESKTOP, browser[1], host)


@pytest.fixture
def touched(phone):
    """The phone in Chromium, whose driver can send touches through the browser's own recognition of gestures."""
    return phone


@pytest.fixture
def phone(running, browser, host):
    yield from cleared(running, PHONE, browser[1], host)

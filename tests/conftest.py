import compileall
import gc
import signal
import sys
from itertools import islice
from pathlib import Path
from random import Random

import pytest

import solitaire_solver
from tests.support.exhaustive import (
    SHARP_SEEDS,
    SHARP_SEEDS_FOR_ANY_SPACE,
    cases_from,
    judge,
    judged_games,
    random_game,
    some_views,
)
from tests.support.helpers import STARTED

ROOT = Path(__file__).parents[1]
REBUILD = 'pip install -e ".[test]"'


def pytest_configure():
    """A script's background job ignores Ctrl-C, and so would every command that the tests start and interrupt."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_sessionstart(session):
    """Refuses to test code that is older than its source."""
    package = Path(solitaire_solver.__file__).parent
    if package.is_relative_to(ROOT / "solver"):
        refuse_a_stale_build(package)
        if sys.dont_write_bytecode and not hasattr(session.config, "workerinput"):
            for folder in ("solver", "cli"):  # or each command that a test starts would compile them again
                compileall.compile_dir(ROOT / folder, quiet=1)
    else:
        refuse_a_stale_wheel(package.parent)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """Gives each file to one worker, and to one worker all tests that need the costly exhaustive searches."""
    for item in items if config.pluginmanager.hasplugin("xdist") else ():
        if item.path.is_relative_to(ROOT / "tests"):
            is_exhaustive = {"games", "views"} & set(item.fixturenames)
            item.add_marker(pytest.mark.xdist_group("exhaustive" if is_exhaustive else item.path.stem))


def refuse_a_stale_wheel(installed):
    for folder in (ROOT / "solver", ROOT / "cli"):
        for source in (path for kind in ("py", "pyx", "pxd", "h") for path in folder.rglob(f"*.{kind}")):
            copy = installed / source.relative_to(folder)
            if not copy.exists() or copy.read_bytes() != source.read_bytes():
                pytest.exit(f"the installed {source.name} is not that of this checkout: {REBUILD}", 1)


def refuse_a_stale_build(package):
    klondike = package / "games" / "klondike"
    engine = [path for path in (klondike / "engine").rglob("*") if path.suffix in (".py", ".pyx", ".pxd", ".h")]
    sources = {
        klondike / "engine" / "compiled": engine,
        klondike / "referee": [klondike / "referee.py"],
        package / "gym" / "compiled": [package / "gym" / "compiled.pyx", *(package / "gym" / "stepping").glob("*.py")],
        package / "games" / "moojub" / "compiled": [
            package / "games" / "moojub" / name for name in ("compiled.pyx", "search.py", "native.pxd")
        ],
        package / "games" / "moojub" / "referee": [package / "games" / "moojub" / "referee.py"],
        package / "games" / "shuffles" / "generators": [package / "games" / "shuffles" / "generators.py"],
    }
    for module, files in sources.items():
        built = [path for path in module.parent.glob(module.name + ".*") if path.suffix in (".so", ".pyd")]
        if max((path.stat().st_mtime for path in built), default=0) < max(path.stat().st_mtime for path in files):
            pytest.exit(f"{module.name} is older than its source: {REBUILD}", 1)


@pytest.fixture(autouse=True)
def _no_process_outlives_its_test():
    yield
    while STARTED:
        STARTED.pop().kill()


@pytest.fixture(scope="session")
def games():
    sharp = [judge(*random_game(Random(seed)), most_states=5000) for seed in SHARP_SEEDS]
    sharp_spaces = [judge(*random_game(Random(seed), "any"), most_states=5000) for seed in SHARP_SEEDS_FOR_ANY_SPACE]
    judged = [*sharp, *islice(judged_games(1), 250), *sharp_spaces, *islice(judged_games(1, "any"), 25)]
    gc.freeze()  # or every later collection would walk all these positions
    return judged


@pytest.fixture(scope="session")
def cases(games):
    return [case for game in games for case in cases_from(game, 25)]


@pytest.fixture(scope="session")
def views():
    return some_views()

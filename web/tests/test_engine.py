"""`solver.js` in a page of someone else's, against the command; and the soundness tests on its 32-bit build."""

import json
import subprocess
import sysconfig
from pathlib import Path
from random import Random

import pytest

from solitaire_solver import Deal, Rules, format_deal, numbered_deal
from solitaire_solver.games.klondike.hidden.view import Dealer
from solitaire_solver.games.klondike.players.best import quick_player
from tests.support.helpers import HARD_LOSS, cli, piles_and_rules

WEB = Path(__file__).parents[1]
FIRST = 62_000_000
RULES = [
    {"draw": 3},
    {"draw": 1},
    {"draw": 3, "passes": 3, "worry_back": False},
    {"draw": 1, "passes": 1},
    {"draw": 2, "spaces": "any", "scoring": "standard"},
    {"draw": 3, "scoring": "vegas"},
    {"game": "moojub", "play": "free"},
    {"game": "moojub", "decks": 2},
]
SOUNDNESS = [
    "tests/klondike/test_small_decks.py",
    "tests/klondike/test_tunings.py",
    "tests/klondike/test_full_decks.py",
]
SOUNDNESS += ["tests/klondike/test_referee.py", "tests/moojub"]
NOT_IN_A_BROWSER = "cpsat or every_user_of_the_search or threads or more_room"


@pytest.fixture(scope="module")
def using(browser, host):
    """Runs the body of a function that has a `solver` and its `given`."""
    (driver := browser[0]).get(f"{host.address}credits.txt")

    def run(body, given=None):
        script = """const [address, given, done] = arguments;
          window.loading ??= import(address).then((it) => it.load());
          window.loading.then(async (solver) => { BODY }).then(done, (error) => done([error.name, error.message]));"""
        return driver.execute_async_script(script.replace("BODY", body), f"{host.address}solver.js", given)

    return run


def options_for(rules):
    return " ".join("--no-worry-back" if value is False else f"--{name} {value}" for name, value in rules.items())


@pytest.mark.parametrize("rules", RULES, ids=options_for)
def test_the_same_verdicts_and_wins_as_the_command(using, half, rules):
    seeds = range(FIRST + 125 * half, FIRST + 125 * (half + 1))
    lines = cli(f"batch {seeds[0]}..{seeds[-1]} --json --moves --jobs 1", options_for(rules)).stdout.splitlines()
    rows = using(
        "return Promise.all(given.seeds.map((seed) => solver.solve(seed, given.rules)))",
        {"seeds": list(map(str, seeds)), "rules": rules},
    )
    fields = "seed", "rules", "verdict", "moves", "score", "points"
    assert [[row[name] for name in fields] for row in rows] == [
        [json.loads(it)[name] for name in fields] for it in lines
    ]
    assert {row["verdict"] for row in rows} - {"winnable", "unwinnable", "won", "lost"} == set()


def some_view(number):
    """From a game that the quick player has begun."""
    rules = [Rules(3), Rules(1), Rules(3, scoring="vegas"), Rules(1, 1), Rules(2, spaces="any")][number % 5]
    dealer, random = Dealer(*piles_and_rules(numbered_deal(FIRST + number, rules=rules))), Random(number)
    for _ in range(random.randrange(20)):
        for move in quick_player(dealer.view(), random):
            dealer.play(move)
    return format_deal(Deal(dealer.view().position, rules))


def test_the_same_advice_as_the_command(using, half):
    views = list(map(some_view, range(half, 100, 2)))
    rows = using("return Promise.all(given.map((view) => solver.hint(view)))", views)
    assert rows == [json.loads(cli("hint - --json", input=view).stdout) for view in views]
    assert sum(bool(row["plan"]) for row in rows) > 30


def test_a_row_has_all_that_the_commands_has(using):
    row, wanted = (
        using("return solver.solve(24, {draw: 3}, {seconds: Infinity})"),
        json.loads(cli("--seed 24 --json").stdout),
    )
    assert row | {"seconds": 0} == wanted | {"seconds": 0}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("solve('7H 8S')", "there are 2 cards"),
        ("solve('24', {draw: 0})", "draw must be a whole number from 1 to 24"),
        ("solve('24', {worryBack: false})", "'worryBack' is not a setting"),
        ("solve('24', {game: 'spider'})", "game must be klondike or moojub"),
        ("solve('24', {passes: NaN})", "passes must be"),
        ("solve('24', new Map([['draw', 1]]))", "its rules as an object"),
        ("solve(2 ** 60)", "give a game number or a deal as a string"),
        ("solve()", "give a game number or a deal as a string"),
        ("solve('24', {}, {seconds: -1})", "the time limit must be more than 0"),
        ("solve('not a deal')", "no deal in this text"),
        ("solve('Game 24')", "no deal in this text"),
        ("solve('091132102093081043051094')", "there are 24 digits"),
        ("hint('deal.txt')", "no deal in this text"),
    ],
)
def test_bad_input_rejects_with_the_librarys_message(using, call, message):
    kind, words = using(f"return solver.{call}")
    assert (kind, message in words) == ("InputError", True)


def test_a_limit_gives_unknown_and_a_call_can_be_cancelled(using):
    hard = f"solver.solve('{HARD_LOSS}', {{shuffle: 'solvitaire'}}"
    row = using(f"return {hard}, {{seconds: 0.05}})")
    assert (row["verdict"], row["reason"]) == ("unknown", "the time limit of 0.05 s was reached")
    body = f"""const first = {hard}, {{signal: AbortSignal.timeout(20)}}).catch((error) => error.name);
      return [(await solver.solve('24')).verdict, await first]"""
    assert using(body) == ["winnable", "TimeoutError"]


@pytest.mark.slow
def test_the_soundness_tests_pass_on_this_build():
    tests = [*SOUNDNESS, "-k", f"not ({NOT_IN_A_BROWSER})"]
    command = [WEB / ".tools/env/bin/node", WEB / "tests/in-pyodide.ts", sysconfig.get_path("purelib"), *tests]
    done = subprocess.run(command, cwd=WEB.parent, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-5000:] + done.stderr[-2000:]
    assert int(done.stdout.split(" passed")[0].split()[-1]) > 60

"""Ctrl-C at the worst moments: just as the main thread has taken a lock that another thread needs."""

import signal
import subprocess
import sys
import traceback
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from time import sleep

import pytest

from solitaire_solver import Limits
from solitaire_solver.games.klondike.cpsat.formula import Formula
from solitaire_solver.games.klondike.cpsat.runner import Runner
from solitaire_solver.support.limits import Budget
from solitaire_solver.support.workers.in_order import in_order


def run_cpsat():
    """Long enough to be waited for."""
    formula = Formula()
    for _ in range(5000):
        formula.clause(formula.flag(), formula.flag())
    return Runner(Budget(Limits())).solve(formula)


WORK = {"cpsat": run_cpsat, "pool": lambda: list(in_order(sleep, [0.02] * 3, 2))}


def press_at_each_lock(name):
    """Does the work again and again, each time until it takes a lock in a new place. Prints the number of places."""
    places = set()

    def press(frame, event, function):
        if event != "c_return" or function.__name__ not in ("acquire", "__enter__"):
            return
        place = tuple((caller.f_code, line) for caller, line in traceback.walk_stack(frame))
        if frame.f_globals["__name__"] in ("threading", "concurrent.futures._base") and place not in places:
            places.add(place)
            sys.setprofile(None)
            signal.raise_signal(signal.SIGINT)

    WORK[name]()  # for its imports
    while True:
        sys.setprofile(press)
        try:
            WORK[name]()
        except KeyboardInterrupt:
            continue
        assert sys.getprofile() is press, "a Ctrl-C was lost"
        sys.setprofile(None)
        return print(len(places))


@pytest.mark.parametrize("name", WORK)
def test_it_neither_hangs_nor_is_lost(name):
    program = f"from tests.limits.test_ctrl_c import press_at_each_lock; press_at_each_lock({name!r})"
    done = subprocess.run(
        [sys.executable, "-c", program], cwd=Path(__file__).parents[2], capture_output=True, text=True, timeout=180
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert int(done.stdout) >= 4


def test_the_handler_is_left_as_it_was():
    run_cpsat()
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_a_programs_own_handler_is_not_replaced():
    presses = []
    before = signal.signal(signal.SIGINT, lambda *_: presses.append(1))
    sys.setprofile(lambda frame, *_: presses or frame.f_code.co_name != "wait" or signal.raise_signal(signal.SIGINT))
    try:
        assert (run_cpsat() is not None, presses) == (True, [1])
    finally:
        sys.setprofile(None)
        signal.signal(signal.SIGINT, before)


def test_another_thread_may_solve():
    with ThreadPoolExecutor() as threads:
        assert threads.submit(run_cpsat).result() is not None

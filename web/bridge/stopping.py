"""Lets the page stop long work, which it cannot interrupt."""

from threading import Event

from solitaire_solver.support.limits import Limits, Stop, never


class _AskedEvent(Event):
    """An event that is set when the worker says so."""

    ask: Stop = staticmethod(never)

    def is_set(self) -> bool:
        return self.ask()


UNWANTED = _AskedEvent()


def limits(seconds: float) -> Limits:
    return Limits(seconds, cancel=UNWANTED)

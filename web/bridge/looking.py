"""Work that needs to look at a picture. The page holds the picture and runs the networks; the library says where."""

from base64 import b64decode
from dataclasses import dataclass

from solitaire_solver.support.errors import InputError
from solitaire_solver.vision.scanning import Looking

from .saved import Fields

INTERRUPTED = "the reading was interrupted; try again"


@dataclass
class _Unfinished:
    """Only the latest work is done to its end."""

    steps: Looking[Fields] | None = None


_UNFINISHED = _Unfinished()


def begun(steps: Looking[Fields]) -> Fields:
    _UNFINISHED.steps = steps
    return go_on(None)


def go_on(numbers: list[str] | None) -> Fields:
    """Takes each look's numbers, as floats in base 64. Gives more `looks`, or the work's `result`."""
    if not (steps := _UNFINISHED.steps):
        raise InputError(INTERRUPTED)
    try:
        looks = steps.send([memoryview(b64decode(it)).cast("f").tolist() for it in numbers]) if numbers else next(steps)
    except StopIteration as end:
        return {"looks": [], "result": end.value}
    return {"looks": [look._asdict() for look in looks]}

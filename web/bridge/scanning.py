"""A screenshot to a new game. The page holds the picture and runs the networks; the library says where to look."""

from base64 import b64decode
from dataclasses import dataclass

from solitaire_solver.formats.text.settings import settings_from
from solitaire_solver.games.rules import Settings, rules_from
from solitaire_solver.guide.entry import klondike_rules
from solitaire_solver.guide.scanned import entry_from
from solitaire_solver.guide.state import GuidedGame
from solitaire_solver.support.errors import InputError
from solitaire_solver.vision.refusals import require_few_bytes
from solitaire_solver.vision.scan import Scan
from solitaire_solver.vision.scanning import Looking, scanning

from .saved import Fields, stored


@dataclass
class _Unfinished:
    """Only the latest picture is read to its end."""

    steps: Looking[Scan] | None = None


_UNFINISHED = _Unfinished()


def prepare() -> Fields:
    """Calling it loads this module."""
    return {}


def begin(width: int, height: int, bytes: int) -> Fields:
    require_few_bytes(bytes)
    _UNFINISHED.steps = scanning((width, height))
    return {"looks": [look._asdict() for look in next(_UNFINISHED.steps)]}


def go_on(numbers: list[str], rules: Settings, undo: bool) -> Fields:
    """Takes each look's numbers, as floats in base 64. Gives more `looks`, or the `game` and where its piles are."""
    if not _UNFINISHED.steps:
        raise InputError("the reading was interrupted; choose the picture again")
    try:
        looks = _UNFINISHED.steps.send([memoryview(b64decode(each)).cast("f").tolist() for each in numbers])
        return {"looks": [look._asdict() for look in looks]}
    except StopIteration as end:
        scan: Scan = end.value
    entry = entry_from(scan, klondike_rules(rules_from(settings_from(rules))), is_draw_known=False, confirms=True)
    name = "Column 1 is on your right" if scan.is_mirrored else None
    return {"looks": [], "game": stored(GuidedGame.from_entry(entry, undo)) | {"name": name}, "boxes": scan.boxes}

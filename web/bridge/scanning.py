"""A screenshot, as a new game or as the latest table of one that is being led."""

from solitaire_solver.formats.text.settings import settings_from
from solitaire_solver.games.rules import Settings, rules_from
from solitaire_solver.guide.entry import klondike_rules
from solitaire_solver.guide.scanned import entry_from
from solitaire_solver.guide.state import GuidedGame
from solitaire_solver.guide.storing import fields_of
from solitaire_solver.vision.refusals import require_few_bytes
from solitaire_solver.vision.scanning import Looking, scanning

from . import leading
from .looking import begun
from .saved import Fields, stored
from .words import MIRRORED


def prepare() -> Fields:
    """Calling it loads this module."""
    return {}


def new_game(width: int, height: int, bytes: int, rules: Settings, undo: bool) -> Fields:
    """Its result is the `game`, and where its piles are."""

    def steps() -> Looking[Fields]:
        scan = yield from scanning((width, height))
        entry = entry_from(scan, klondike_rules(rules_from(settings_from(rules))), is_draw_known=False, confirms=True)
        name = MIRRORED if scan.is_mirrored else None
        return {"game": stored(GuidedGame.from_entry(entry, undo)) | {"name": name}, "boxes": scan.boxes}

    require_few_bytes(bytes)
    return begun(steps())


def into_a_game(width: int, height: int, bytes: int, saved: Fields) -> Fields:
    """Its result is the changes to the game. It counts as one tap, for Back."""
    from solitaire_solver.guide.pictured import after_a_screenshot, what_it_added

    def steps() -> Looking[Fields]:
        before = leading.state_in(now := saved | leading.look(saved)["changes"])
        after = yield from after_a_screenshot(before, (width, height))
        earlier = now["earlier"] + [fields_of(before) | leading.told_in(now)] * (after.transcript != before.transcript)
        told = {"note": what_it_added(before.transcript, after.transcript), "goBack": []}
        return stored(after) | told | {"earlier": earlier[-leading.TAPS_KEPT :]}

    require_few_bytes(bytes)
    return begun(steps())

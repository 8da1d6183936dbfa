"""A screenshot, as a new game or as the latest table of one that is being led."""

from solitaire_solver.formats.text.settings import settings_from
from solitaire_solver.games.rules import Settings, rules_from
from solitaire_solver.guide.entry import klondike_rules
from solitaire_solver.guide.scanned import entry_from
from solitaire_solver.guide.state import GuidedGame
from solitaire_solver.vision.refusals import require_few_bytes
from solitaire_solver.vision.scanning import Looking, scanning

from .leading import changed_by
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
    """Its result is the changes to the game."""
    from solitaire_solver.guide.pictured import after_a_screenshot

    require_few_bytes(bytes)
    return begun(changed_by(saved, lambda state: after_a_screenshot(state, (width, height))))

"""What was read from pictures, and what to do about its doubts, in words."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from solitaire_solver.formats.text.narration import pile_words
from solitaire_solver.games.deal import doubts_in_words
from solitaire_solver.vision.scan import Scan

if TYPE_CHECKING:
    from solitaire_solver.vision.recordings.recording import Recording

_MIRRORED = "This app deals from the right, so column 1 is the one at the right of the picture."
_OPTIONS = {"draw": "--draw", "stock": "--left-to-draw"}


def table_lines(scan: Scan) -> list[str]:
    """A star follows each card that is unsure, and the name of each pile whose count is."""
    left = (
        f"not shown; it and the rest of the waste hold {scan.unseen}"
        if scan.left_to_draw is None
        else scan.left_to_draw
    )
    piles = {"w": ("waste", scan.waste), "f": ("foundations", scan.foundations)}
    piles |= {f"t{number}": (f"column {number}", cards) for number, cards in enumerate(scan.columns, 1)}
    lines = (
        f"{name + '*' * (pile in scan.unsure):13} {pile_words(cards, scan.unsure)}"
        for pile, (name, cards) in piles.items()
    )
    return [f"{'stock':13} {left}", *lines]


def remarks_on(content: object, unsure: Sequence[str]) -> list[str]:
    remarks = []
    if isinstance(content, Scan) and content.is_mirrored:
        remarks.append(_MIRRORED)
    if options := [option for doubt, option in _OPTIONS.items() if doubt in unsure]:
        remarks.append(f"No picture shows all: give {' and '.join(options)}.")
    if set(unsure) - _OPTIONS.keys():
        remarks.append("`play` asks about what is unsure. In a saved table, correct it and delete the line `unsure:`.")
    return remarks


def recording_notes(game: "Recording") -> list[str]:
    """What a user should know of a game that was followed, before they trust what is said of it."""
    notes = [remark.text for remark in game.remarks]
    notes += [_MIRRORED] * game.is_mirrored
    notes += [f"Nothing is proved of it, as {doubts_in_words(game.unsure)}."] if game.unsure else []
    if options := [option for doubt, option in _OPTIONS.items() if doubt in game.unsure]:
        notes.append(f"To settle that, give {' and '.join(options)}.")
    return notes


def notes_on_the_last_of(game: "Recording") -> list[str]:
    """For a command that goes on from the end of a recording."""
    lost = [remark.text for earlier in game.earlier for remark in earlier.remarks if remark.kind == "lost"]
    several = [f"The recording has {len(game.earlier) + 1} games or parts, and this is the last."] * bool(game.earlier)
    return [*several, *lost, *recording_notes(game)]


def numbered_path(path: Path, number: int) -> Path:
    """For each game of a recording: the first has the name that was given."""
    return path if number == 1 else path.with_stem(f"{path.stem}-part-{number}")

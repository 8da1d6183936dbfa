"""What pictures show as the text of a deal file or a transcript, so that whatever takes a file takes pictures."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ...games.deal import Deal
from ...games.registry import SETTINGS
from ...games.result import FORMAT, deal_fields
from ...games.rules import Settings, rules_from
from ...games.settings import written_settings
from ...support.errors import ErrorKind, InputError
from ...support.not_text import is_a_screenshot, video_format
from ...support.reporter import Reporter
from ...support.sources import Source, buffered, text_in
from .writing import cards_text, game_text

if TYPE_CHECKING:
    from ...vision.recordings.recording import Recording
    from ...vision.recordings.watching import Watcher
    from ...vision.scan import Scan


def scan_or_text_in(sources: Sequence[Source], settings: Settings, reporter: Reporter) -> "Scan | Watcher | str":
    """Several files are screenshots of one game."""
    with buffered(sources[0]) as (file, start):
        if not (sources[1:] or is_a_screenshot(start) or video_format(start)):
            return text_in(file)
        from ...vision.files import scanned

        return scanned([file, *sources[1:]], settings, reporter)


def text_of(source: Source, settings: Settings) -> str:
    """A file's own text, or that of the table or of the last game in its pictures."""
    content = scan_or_text_in([source], settings, Reporter())
    if isinstance(content, str):
        return content
    from ...vision.scan import Scan

    if isinstance(content, Scan):
        return deal_text(content, settings)
    game = content.recording()
    return game_text(game.deal, game.moves)


def deal_text(scan: "Scan", overrides: Settings) -> str:
    return cards_text(_deal_of(scan, overrides, None))


def deal_to_save(game: "Recording") -> Deal:
    """A saved game may be opened under a limit on passes, so it keeps the doubt that its own rules make idle."""
    start = game.first_table
    is_open = not start.is_fresh() and bool(start.stock or start.waste) and "pass" not in start.unsure
    return replace(game.deal, piles=replace(start, unsure=(*start.unsure, *["pass"] * is_open)))


def recording_fields(game: "Recording") -> dict[str, Any]:
    fields = (
        deal_fields(game.deal) | {"deal": cards_text(deal_to_save(game)), "moves": game.moves} | _table_fields(game)
    )
    return fields | {"begins": game.begins, "ends": game.ends, "remarks": [remark._asdict() for remark in game.remarks]}


def _table_fields(found: "Scan | Recording") -> dict[str, Any]:
    shown = "columns", "hidden", "foundations", "waste", "left_to_draw", "unsure"
    return {name: getattr(found, name) for name in shown} | {"mirrored": found.is_mirrored}


def scan_text(scan: "Scan", settings: Settings, left_to_draw: int | None) -> str:
    """A deal file. It states only the rules that were given, as a picture shows none."""
    deal = _deal_of(scan, settings, left_to_draw)
    rules = (
        f"{SETTINGS[name].label}: {SETTINGS[name].spelled(value)}" for name, value in _stated(deal, settings).items()
    )
    mirrored = ["# Column 1 is the one at the right of the picture."] if scan.is_mirrored else []
    return "\n".join([*mirrored, *rules, cards_text(deal)])


def scan_fields(scan: "Scan", settings: Settings, left_to_draw: int | None) -> dict[str, Any]:
    """With no `deal` while a column's last card is face down."""
    fields = {"format": FORMAT, "game": "klondike", "rules": {}, "deal": None}
    try:
        deal = _deal_of(scan, settings, left_to_draw)
        fields |= {"rules": _stated(deal, settings), "deal": cards_text(deal)}
    except InputError as error:
        if error.kind is not ErrorKind.CARD_AWAITED:
            raise
    return fields | _table_fields(scan)


def _deal_of(scan: "Scan", settings: Settings, left_to_draw: int | None) -> Deal:
    deal = scan.as_deal(rules_from(settings), left_to_draw=left_to_draw)
    # A saved table may be used under other rules, so it keeps the doubts that these rules make idle.
    known = {"stock": left_to_draw is not None, "draw": "draw" in settings, "pass": False}
    unsure = *scan.unsure, *(name for name in scan.unshown if not known[name])
    return replace(deal, piles=replace(deal.solitaire.position, unsure=unsure))


def _stated(deal: Deal, settings: Settings) -> dict[str, Any]:
    return {name: value for name, value in written_settings(deal.rules).items() if name in settings}

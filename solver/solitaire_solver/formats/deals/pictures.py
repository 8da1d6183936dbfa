"""The table in a picture as the text of a deal file, so that whatever takes a file takes a picture."""

import io
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ...games.deal import Deal
from ...games.registry import SETTINGS
from ...games.result import FORMAT
from ...games.rules import Settings, rules_from
from ...games.settings import written_settings
from ...support.errors import ErrorKind, InputError
from ...support.sources import Source, picture_or_text_in
from .writing import cards_text

if TYPE_CHECKING:
    from ...vision.scan import Scan


def scan_or_text_in(source: Source) -> "Scan | str":
    if isinstance(content := picture_or_text_in(source), str):
        return content
    from ...vision.pictures import scan

    return scan(io.BytesIO(content))


def deal_text(content: "Scan | str", overrides: Settings) -> str:
    return content if isinstance(content, str) else cards_text(_deal_of(content, overrides, None))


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
    shown = "columns", "hidden", "foundations", "waste", "left_to_draw", "unsure"
    return fields | {name: getattr(scan, name) for name in shown} | {"mirrored": scan.is_mirrored}


def _deal_of(scan: "Scan", settings: Settings, left_to_draw: int | None) -> Deal:
    deal = scan.deal(rules_from(settings), left_to_draw=left_to_draw)
    # A saved table may be used under other rules, so it keeps the doubts that these rules make idle.
    known = {"stock": left_to_draw is not None, "draw": "draw" in settings, "pass": False}
    unsure = *scan.unsure, *(name for name in scan.unshown if not known[name])
    return replace(deal, piles=replace(deal.solitaire.position, unsure=unsure))


def _stated(deal: Deal, settings: Settings) -> dict[str, Any]:
    return {name: value for name, value in written_settings(deal.rules).items() if name in settings}

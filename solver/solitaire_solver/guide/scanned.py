"""A table that was read from a picture, as one that is being entered: only what is in doubt is asked for."""

from dataclasses import replace

from ..games.cards import UNKNOWN
from ..games.deal import Deal, require_klondike
from ..games.klondike.rules import USUAL_DRAWS, Rules
from ..vision.scan import Scan
from .entry import COLUMN_NAMES, TableEntry, answers_for, klondike_rules


def entry_from(scan: Scan, rules: Rules, is_draw_known: bool, confirms: bool) -> TableEntry:
    """If it `confirms`, the player is asked whether the table is right even when nothing is in doubt."""
    piles = _piles_of(scan)
    covered = {card for column in scan.columns for card in column[:-1]}
    draws = USUAL_DRAWS if not is_draw_known and rules.draw in USUAL_DRAWS and scan.talon_size > 1 else ()
    answers = {name: answers_for(name, cards) for name, cards in piles.items()}
    if scan.waste and scan.left_to_draw is not None:
        answers["stock"] = (scan.left_to_draw,)
    if scan.is_fresh:
        answers["pass"] = (1,)
    unsure = tuple(card for card in scan.unsure if card in covered)
    return TableEntry(rules, False, answers, scan.likely, unsure, draws, is_confirmed=not (confirms or draws))


def entry_of_a_file(deal: Deal) -> TableEntry | None:
    """For a saved scan that still has doubts."""
    if not deal.unsure:
        return None
    columns = tuple(
        tuple(UNKNOWN if n < down else card for n, card in enumerate(cards))
        for cards, down in zip(deal.columns, deal.hidden, strict=True)
    )
    waste = require_klondike(deal, "a table from a picture").position.known_waste()
    scan = Scan(columns, deal.hidden, deal.foundations, waste, deal.unsure)
    doubted = {
        name: (cards,)
        for name, cards in _piles_of(scan).items()
        if name in deal.unsure or set(cards[-1:] if name != "f" else cards) & set(deal.unsure)
    }
    entry = entry_from(
        replace(scan, likely=doubted), klondike_rules(deal.rules), "draw" not in deal.unsure, confirms=False
    )
    known = {"stock": len(deal.stock), "pass": deal.current_pass}
    given = {name: (number,) for name, number in known.items() if name not in deal.unsure}
    return replace(entry, answers={**entry.answers, **given})


def _piles_of(scan: Scan) -> dict[str, tuple[str, ...]]:
    return dict(zip(COLUMN_NAMES, scan.columns, strict=True)) | {"f": scan.foundations, "w": scan.waste}

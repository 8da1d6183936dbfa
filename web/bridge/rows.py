"""What `solver.js` gives: the rows of `solve --json` and `hint --json`."""

import io
import re

from solitaire_solver.analysis import solve_report as solve
from solitaire_solver.analysis.klondike import hint_report as hint
from solitaire_solver.formats.deals.reading import parse_deal
from solitaire_solver.formats.source import DealSource
from solitaire_solver.formats.text.game_numbers import game_number
from solitaire_solver.games.registry import GAMES, SETTINGS
from solitaire_solver.games.rules import Settings
from solitaire_solver.support.errors import InputError, quoted
from solitaire_solver.support.limits import Limits
from solitaire_solver.support.reporter import Reporter
from solitaire_solver.support.sources import text_in

from .saved import Fields

OPTIONS = "game", "shuffle", *SETTINGS


def given(source: str | bytes, options: Settings) -> DealSource:
    """The source is read as a file would be. An option that is not known is refused, as it may be meant for a rule."""
    if not isinstance(source, str | bytes) or not isinstance(options, dict):
        raise InputError("give a game number or a deal as a string, and its rules as an object")
    if (unknown := next((name for name in options if name not in OPTIONS), None)) is not None:
        raise InputError(f"{quoted(unknown)} is not a setting; they are {', '.join(OPTIONS)}")
    settings, text = dict(options), source.encode(errors="replace") if isinstance(source, str) else source
    shuffle = settings.pop("shuffle", None)
    if not isinstance(shuffle, str | None) or str(settings.get("game", "klondike")).lower() not in GAMES:
        raise InputError(f"game must be {' or '.join(GAMES)}, and shuffle the name of a numbering")
    content = text_in(io.BytesIO(text))
    # A file holds no game number, and more digits than PySolFC's have are a deck that has been cut short.
    if game_number(content) and (isinstance(source, bytes) or (re.search("[0-9]{21}", content) and not shuffle)):
        parse_deal(content)  # which says what is wrong with it
    return DealSource(shuffle=shuffle, spelled=settings, text=content)


def solve_row(deal: str, rules: Settings, seconds: float) -> Fields:
    with solve.run(given(deal, rules), "win", "auto", Limits(seconds), None, False, Reporter()) as found:
        return found.fields()


def hint_row(deal: str, rules: Settings, seconds: float) -> Fields:
    return hint.run(given(deal, rules), Limits(seconds)).fields

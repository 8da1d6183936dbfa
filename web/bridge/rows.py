"""What `solver.js` gives: the rows of `solve --json` and `hint --json`."""

import io
import re

from solitaire_solver.analysis.klondike.hint_report import hint_report
from solitaire_solver.analysis.solve_report import solve_report
from solitaire_solver.formats.deals.reading import parse_deal
from solitaire_solver.formats.source import DealSource
from solitaire_solver.formats.text.game_numbers import game_number
from solitaire_solver.formats.text.settings import settings_from
from solitaire_solver.games.registry import GAMES, SETTINGS
from solitaire_solver.games.rules import Settings
from solitaire_solver.support.errors import InputError, quoted
from solitaire_solver.support.sources import text_in

from .saved import Fields
from .stopping import limits

OPTIONS = "game", "shuffle", *SETTINGS


def given(source: str | bytes, options: Settings) -> DealSource:
    """A text or a file with its options. An unknown option is refused, as it may be meant for a rule."""
    if not isinstance(source, str | bytes) or not isinstance(options, dict):
        raise InputError("give a game number or a deal as a string or a plain object, and its rules as an object")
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
    if shuffle and not game_number(content):
        raise InputError("a numbering goes with a game number, not with the text of a deal")
    return DealSource(game_number(content) or content, settings_from(settings), shuffle)


def solve_row(deal: str, rules: Settings, seconds: float) -> Fields:
    source = given(deal, rules)
    return solve_report(*source.position(), source.at_the_other_draw, "win", "auto", limits(seconds)).fields()


def hint_row(deal: str, rules: Settings, seconds: float) -> Fields:
    return hint_report(given(deal, rules), limits(seconds)).fields

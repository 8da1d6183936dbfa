"""Games from text, files and links, and to them."""

from base64 import b64decode
from dataclasses import replace

from solitaire_solver.analysis.analyze import can_be_reviewed
from solitaire_solver.formats.deals.writing import format_deal, game_text
from solitaire_solver.formats.transcripts.saving import PLAYED
from solitaire_solver.formats.transcripts.writing import format_game
from solitaire_solver.games.cards import UNKNOWN
from solitaire_solver.games.moves import Transcript, require_legal
from solitaire_solver.games.rules import Settings
from solitaire_solver.games.settings import written_settings
from solitaire_solver.guide.scanned import entry_of_a_file
from solitaire_solver.guide.state import GuidedGame
from solitaire_solver.guide.storing import transcript_in

from .extras import about, comment_for, extras_in, with_progress
from .rows import given
from .saved import Fields, newly_stored, stored
from .words import PROGRAMS


def opened(rules: Settings, kind: str, text: str = "", file: str | None = None) -> Fields:
    """Open a text, or a `file` in base 64, for `help`, `play` or `solve` as asked, if it can be.

    A game that the app has saved is opened as what it was.
    """
    source = given(text if file is None else b64decode(file), rules)
    (deal, moves), extras = source.transcript(), extras_in(str(source.content))
    kind = extras.get("kind", kind)
    if not moves and (entry := entry_of_a_file(deal)):
        saved = stored(GuidedGame.from_entry(entry, False))
        return {name: value for name, value in saved.items() if name != "undo"} | {"name": deal.title, "kind": "help"}
    if UNKNOWN in deal.solitaire.position.cards() or deal.unsure:
        kind = "help"
    elif kind == "play":
        deal = replace(deal, rules=deal.solitaire.with_every_choice().rules)
    elif kind != "help" or not can_be_reviewed(deal):
        kind = "solve"
    require_legal(deal, moves)
    name = deal.title or (None if deal.seed is None else f"Game {deal.seed} ({PROGRAMS[deal.shuffle]})")
    saved = {"name": name} | about(extras) | {"kind": kind} | newly_stored(Transcript(deal, moves))
    if kind == "solve" and (other := source.at_the_other_draw()):  # the transcript states a draw, chosen or not
        saved["otherRules"] = written_settings(other.rules)
    elif rules:
        saved.pop("otherRules", None)
    return saved if rules else with_progress(saved, extras)  # which was for the file's own rules


def written(saved: Fields) -> Fields:
    deal, moves = transcript_in(saved)
    return {
        "file": format_game(deal, moves, PLAYED, "text") + comment_for(saved),
        "dealText": format_deal(deal),
        "gameText": game_text(deal, moves),
    }

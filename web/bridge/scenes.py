"""A table to play on."""

from collections.abc import Iterable
from dataclasses import replace

from solitaire_solver.formats.pages.frames import fields_of
from solitaire_solver.formats.text.narration import action_words
from solitaire_solver.games.klondike.solitaire import Klondike
from solitaire_solver.games.layout import STOCK, CardSpot, TableLayout
from solitaire_solver.games.registry import AnySolitaire

from .saved import Fields


def scene(game: AnySolitaire, moves: Iterable[str] = ()) -> Fields:
    """The table to draw, with no face-down card named, and its moves in the order in which a tap prefers them."""
    picture = game.picture()
    paths = [path_of(move, game, picture) for move in sorted(moves, key=_preference)]
    return fields_of(TableLayout(picture.places, [spot.as_seen() for spot in picture.spots])) | {"paths": paths}


def passes_left(game: AnySolitaire) -> str:
    if not (isinstance(game, Klondike) and game.rules.passes):
        return ""
    left = game.rules.passes - game.position.current_pass
    return f"{left} more {'pass' if left == 1 else 'passes'}" if left else "last pass"


def path_of(move: str, game: AnySolitaire, picture: TableLayout) -> Fields:
    """Where a move's card lies, and where it lands. A turn of the stock has no card."""
    if " " not in move:
        return {"move": move, "words": action_words(move), "pile": STOCK, "from": None, "to": None}
    card, source, target = move.split()
    (referee := game.referee()).play(move)
    ends = _spot_of(card, source, picture), _spot_of(card, target, replace(game, position=referee.position()).picture())
    return {"move": move, "words": action_words(move), "pile": source, "from": ends[0], "to": ends[1]}


def _spot_of(card: str, pile: str, picture: TableLayout) -> CardSpot:
    return max((spot for spot in picture.spots if spot[:2] == (card, pile)), key=lambda spot: spot.layer).rounded()


def _preference(move: str) -> tuple[bool, bool]:
    """A move up comes first, and then those rightward, so that tapping a card again takes it round its columns."""
    *_, source, target = f"- {move}".split()
    return not target.startswith("f"), source[0] == target[0] and target < source

"""A game as the browser stores it: its state, and the taps that have not yet gone into that."""

from collections.abc import Callable, Iterable
from typing import Any

from solitaire_solver.formats.transcripts.writing import played_fields
from solitaire_solver.games.moves import Transcript, referee_after
from solitaire_solver.guide.events import Event
from solitaire_solver.guide.state import GuidedGame
from solitaire_solver.guide.storing import event_from, fields_of
from solitaire_solver.support.errors import ErrorKind, InputError, counted

from .migration import upgraded_tap

Fields = dict[str, Any]

FORMAT = 2
_REMEDIES = {
    ErrorKind.CARD_AWAITED: "or go Back",
    ErrorKind.TABLE_TOO_SMALL: "go Back, or choose Change the table I began with",
    ErrorKind.FIRST_FOUNDATIONS: "choose Change the table I began with",
}
_NO_WAY_BACK = "Back goes no further. If you have taken a move back, say so in the menu"


def _summary_of(game: Transcript) -> str:
    """Words for the list of games, which shows before the library has loaded."""
    standing = "Won" if referee_after(*game).is_won() else counted(len(game.moves), "move") if game.moves else "New"
    return f"{standing} · {game.deal.rules}"


def newly_stored(game: Transcript) -> Fields:
    return {"transcript": played_fields(*game), "summary": _summary_of(game)}


def stored(state: GuidedGame) -> Fields:
    summary = _summary_of(state.transcript) if state.game else f"Being given · {state.position.rules}"
    return fields_of(state) | {"format": FORMAT, "summary": summary}


def refusal_of(inputs: Iterable[Fields | str], take: Callable[[Event], None]) -> str | None:
    """Take taps up to the first that does not fit, and say why it does not. The rest were meant to follow that one."""
    try:
        for tap in inputs:
            take(event_from(upgraded_tap(tap)))
    except InputError as error:
        if error.kind is ErrorKind.TABLE_IS_WHOLE and upgraded_tap(tap)["type"] == "Back":
            return _NO_WAY_BACK
        return f"{error}; {_REMEDIES[error.kind]}" if error.kind in _REMEDIES else str(error)
    return None

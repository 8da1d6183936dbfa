"""A game as the browser stores it: its state, and the taps that have not yet gone into that."""

from collections.abc import Callable, Iterable
from typing import Any

from solitaire_solver.formats.transcripts.writing import played_fields
from solitaire_solver.games.deal import Deal
from solitaire_solver.games.moves import Transcript, referee_after
from solitaire_solver.guide.events import Back, Event, MakeMove, TurnStock
from solitaire_solver.guide.state import GuidedGame
from solitaire_solver.guide.storing import event_from, fields_of, transcript_in
from solitaire_solver.support.errors import ErrorKind, InputError, counted

from .migration import upgraded_tap

Fields = dict[str, Any]

FORMAT = 2
_REMEDIES = {
    ErrorKind.CARD_AWAITED: "or go Back",
    ErrorKind.TABLE_TOO_SMALL: "tap the column or the foundation that has more cards",
    ErrorKind.FIRST_FOUNDATIONS: "tap that foundation to correct it",
}
_NO_WAY_BACK = "Back goes no further. If you have taken a move back, say so in the menu"


def _listing_of(game: Transcript, standing: str = "") -> Fields:
    """What the list of games shows, also before the library has loaded: a few words, and a small picture."""
    referee, moves = referee_after(*game), counted(len(game.moves), "move")
    standing = standing or (f"Won in {moves}" if referee.is_won() else moves if game.moves else "No move yet")
    table = Deal(referee.position(), game.deal.rules).solitaire
    tops = {(spot.x, spot.y): spot.as_seen().rounded() for spot in table.picture().spots}
    return {"summary": standing, "picture": [(spot.card, spot.x, spot.y) for spot in tops.values()]}


def newly_stored(game: Transcript) -> Fields:
    return {"transcript": played_fields(*game)} | _listing_of(game)


def stored(state: GuidedGame) -> Fields:
    return fields_of(state) | {"format": FORMAT} | _listing_of(state.transcript, "" if state.game else "Being entered")


def described(saved: Fields) -> Fields:
    """The listing of a game that was stored without a picture."""
    return _listing_of(transcript_in(saved))


def refusal_of(inputs: Iterable[Fields | str], take: Callable[[Event], None]) -> str | None:
    """Take taps up to the first that does not fit, and say why it does not. The rest were meant to follow that one."""
    for event in (event_from(upgraded_tap(tap)) for tap in inputs):
        try:
            take(event)
        except InputError as error:
            return _words_for(error, event)
    return None


def _words_for(error: InputError, event: Event) -> str:
    if error.kind is ErrorKind.TABLE_IS_WHOLE and isinstance(event, Back):
        return _NO_WAY_BACK
    if error.kind in _REMEDIES:
        return f"{error}; {_REMEDIES[error.kind]}"
    if isinstance(event, TurnStock):
        return "the stock has no more cards to give"
    return "that move cannot be made on the table as it stands now" if isinstance(event, MakeMove) else str(error)

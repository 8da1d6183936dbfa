"""Advice as the steps that a person takes."""

from collections.abc import Iterator, Sequence

from ..formats.text.narration import narrate, steps_of
from ..games.deal import Deal
from ..games.moves import Transcript, referee_after
from ..support.errors import counted
from .notes import moves_kept


def steps_for(game: Transcript, actions: Sequence[str]) -> Iterator[tuple[list[str], str]]:
    """The actions of each step, and its words. Undos in a row are one step, and so are draws."""
    deal, played = game
    kept = moves_kept(played, actions)
    moves = [action for action in actions if action not in ("undo", "restart")]
    if back := list(actions[: len(actions) - len(moves)]):
        words = f"Undo {counted(len(played) - kept, 'move')}"
        may_restart = "restart" in back and deal.piles.is_fresh()
        yield back, f"Go back to the start ({words.lower()}, or restart)" if may_restart else words
    yield from steps_of(narrate(Deal(referee_after(deal, played[:kept]).position(), deal.rules), moves))

"""A game on a deal that the program knows and the player does not."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from ..games.deal import Deal
from ..games.moves import Transcript, referee_after, require_legal
from ..support.errors import IllegalMoveError, InputError
from ..support.limits import require_few_moves
from .notes import moves_kept


@dataclass(frozen=True)
class PracticeGame:
    """A game of Klondike or Moojub in play. An action is a move, `undo` or `restart`."""

    transcript: Transcript
    position: Deal

    @classmethod
    def of(cls, deal: Deal, moves: tuple[str, ...] = ()) -> Self:
        deal.require_every_card()
        require_legal(deal, moves)
        return cls(Transcript(deal, moves), Deal(referee_after(deal, moves).position(), deal.rules))

    def played(self, actions: Sequence[str]) -> Self:
        """The game after one move, or after going back."""
        deal, moves = self.transcript
        if actions[0] in ("undo", "restart"):
            return self.of(deal, moves[: moves_kept(moves, actions)])
        require_few_moves(len(moves) + len(actions))
        try:
            position = referee_after(self.position, actions).position()
        except IllegalMoveError as error:
            raise InputError(f"that cannot be played: {error}") from None
        return type(self)(Transcript(deal, (*moves, *actions)), Deal(position, deal.rules))

"""A game in play, for a program to build on."""

from .deals.deal import Deal
from .errors import IllegalMoveError, InputError


class Game:
    """Klondike or Moojub from any deal whose cards are all known. Every move goes through the referee."""

    def __init__(self, deal: Deal) -> None:
        deal.require_every_card()
        self._referee = deal.solitaire.referee()
        self._positions = [deal]
        self._moves: list[str] = []

    @property
    def position(self) -> Deal:
        """The game as it stands, to draw or to solve. Later moves leave it as it is."""
        return self._positions[-1]

    @property
    def moves(self) -> tuple[str, ...]:
        """Those played so far, and not taken back."""
        return tuple(self._moves)

    @property
    def score(self) -> int:
        """The cards on the foundations."""
        return self._referee.score()

    @property
    def won(self) -> bool:
        return self._referee.is_won()

    def legal_moves(self) -> list[str]:
        return self._referee.legal_moves()

    def play(self, move: str) -> None:
        """An illegal move raises InputError with the rule that it breaks, and changes nothing."""
        if not isinstance(move, str):
            raise InputError(f"a move is a string, as `legal_moves` gives them, not {move!r}")
        try:
            self._referee.play(str(move))
        except IllegalMoveError as error:
            raise InputError(f"{move!r} is illegal: {error}") from None
        self._positions.append(Deal(self._referee.position(), self.position.rules))
        self._moves.append(move)

    def undo(self) -> str:
        """Take back the last move, and give it."""
        if not self._moves:
            raise InputError("there is no move to take back")
        self._positions.pop()
        self._referee = self.position.solitaire.referee()
        return self._moves.pop()

    def __getstate__(self) -> tuple[list[Deal], list[str]]:
        """So that a copy, shallow or deep, plays on by itself."""
        return self._positions, self._moves

    def __setstate__(self, state: tuple[list[Deal], list[str]]) -> None:
        self._positions, self._moves = list(state[0]), list(state[1])
        self._referee = self.position.solitaire.referee()

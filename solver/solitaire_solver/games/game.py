"""A game in play, for a program to build on."""

from dataclasses import replace

from ..support.errors import IllegalMoveError, InputError, LimitError, counted
from ..support.limits import Budget, Limits
from .deal import Deal
from .moves import moves_in_common, points_along
from .outcomes import Verdict
from .points import points_words
from .solve import DEFAULT_LIMITS, solve


def _win_of(deal: Deal, limits: Limits) -> tuple[str, ...] | None:
    result = solve(deal, limits=limits)
    if result.verdict is Verdict.UNKNOWN:
        raise LimitError(result.reason)
    return result.moves if result.verdict.is_win else None


class Game:
    """A game of Klondike or Moojub in play, with every card known. Each move goes through the referee."""

    def __init__(self, deal: Deal) -> None:
        deal.require_every_card()
        self._referee = deal.solitaire.referee()
        self._positions = [deal]
        self._moves: list[str] = []
        self._points = [deal.solitaire.points_at_first()]  # at each position
        self._win: list[str] = []  # the whole game that `next_move` last had in mind

    @property
    def position(self) -> Deal:
        """The game as it stands, to draw or to solve. Later moves leave it as it is."""
        return self._positions[-1]

    @property
    def view(self) -> Deal:
        """The position, with `??` for every card that the moves so far have not shown."""
        return self.position.as_seen()

    @property
    def moves(self) -> tuple[str, ...]:
        """The moves that have been played and not taken back."""
        return tuple(self._moves)

    @property
    def score(self) -> int:
        """The number of cards on the foundations."""
        return self._referee.score()

    @property
    def points(self) -> int | None:
        """The points so far, or None with no scoring. In Vegas they are dollars, net of the stake."""
        return self._points[-1]

    @property
    def won(self) -> bool:
        return self._referee.is_won()

    def legal_moves(self) -> list[str]:
        return self._referee.legal_moves()

    def play(self, move: str) -> None:
        """Makes a move. An illegal one raises InputError with the rule that it breaks, and changes nothing."""
        if not isinstance(move, str):
            raise InputError(f"a move is a string, as `legal_moves` gives them, not {move!r}")
        try:
            self._referee.play(str(move))
        except IllegalMoveError as error:
            raise InputError(f"{move!r} is illegal: {error}") from None
        after, points = self._referee.position(), self._points[-1]
        self._points.append(None if points is None else self.position.solitaire.points_after(points, move, after))
        self._positions.append(Deal(after, self.position.rules))
        self._moves.append(move)

    def undo(self) -> str:
        """Takes back the last move, and returns it."""
        if not self._moves:
            raise InputError("there is no move to take back")
        self._positions.pop()
        self._points.pop()
        self._referee = self.position.solitaire.referee()
        return self._moves.pop()

    def next_move(self, *, limits: Limits = DEFAULT_LIMITS) -> str | None:
        """A move that keeps the win, or None if the game is won or lost. Following it always ends in the win.

        Raises LimitError if a limit leaves it open whether there is one.
        """
        played = len(self._moves)
        if self.won:
            return None
        if len(self._win) <= played or self._win[:played] != self._moves:
            budget = Budget(limits)
            if not (win := _win_of(self.position, limits)):
                return None
            self._win = self._win_under_way(budget) or [*self._moves, *win]
        return self._win[played]

    def _win_under_way(self, budget: Budget) -> list[str] | None:
        """The win that the moves have been following since they last strayed from one.

        The wins of two positions may each begin by going to the other, so one must be kept to, also in a game that
        is made afresh from its moves each turn. No circle passes a card's being turned up or taken from the stock.
        """
        progress = [(sum(deal.hidden), len(deal.stock + deal.waste)) for deal in self._positions]
        start = progress.index(progress[-1])
        while start < len(self._moves):
            if (seconds := budget.limits.seconds - budget.elapsed()) <= 0:
                raise LimitError(budget.why_stopped())
            win = [
                *self._moves[:start],
                *(_win_of(self._positions[start], replace(budget.limits, seconds=seconds)) or ()),
            ]
            followed = moves_in_common(win, self._moves)
            if followed == len(self._moves) < len(win):
                return win
            start = followed + 1
        return None

    def _standing(self) -> str:
        points = "" if self.points is None else f", {points_words(self.position, self.points)}"
        state = "won" if self.won else f"{counted(self.score, 'card')} up"
        return f"{counted(len(self._moves), 'move')} played, {state}{points}"

    def __repr__(self) -> str:
        return f"<Game {self._positions[0].heading}; {self._standing()}>"

    def __str__(self) -> str:
        """The table as its player sees it."""
        return "\n".join([self._positions[0].heading, self._standing(), "", *self.position.solitaire.table()])

    def _repr_svg_(self) -> str:
        from .svg import table_svg

        return table_svg(self.view.solitaire.picture(), [self._positions[0].heading, self._standing()])

    def __getstate__(self) -> tuple[list[Deal], list[str]]:
        """The positions and the moves, from which a copy, shallow or deep, plays on by itself."""
        return self._positions, self._moves

    def __setstate__(self, state: tuple[list[Deal], list[str]]) -> None:
        self._positions, self._moves = list(state[0]), list(state[1])
        self._points = [*points_along(self._positions[0], self._moves)] or [None] * len(self._positions)
        self._win = []
        self._referee = self.position.solitaire.referee()

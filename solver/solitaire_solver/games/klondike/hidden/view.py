"""A player's view of a game, and the dealer who shows it and plays the moves."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

from ...cards import PACK, UNKNOWN, Card
from ..position import Position
from ..referee import Referee
from ..rules import Rules

IDLE_PASSES = 8  # a game with so many redeals in a row and no card moved is given up


def mapped(position: Position, change: Callable[[Card], Card]) -> Position:
    return _with_piles(position, [tuple(map(change, pile)) for pile in _piles_of(position)])


def _piles_of(position: Position) -> tuple[tuple[Card, ...], ...]:
    return *position.columns, position.stock, position.waste


def _with_piles(position: Position, piles: list[tuple[Card, ...]]) -> Position:
    *columns, stock, waste = piles
    return replace(position, columns=tuple(columns), stock=stock, waste=waste)


def in_sight(position: Position, drawn: int = 0) -> list[Card]:
    """The cards in sight: the top of each column and of the waste, or all that were just `drawn` onto it."""
    return [*(column[-1] for column in position.columns if column), *position.waste[-max(1, drawn) :]]


@dataclass(frozen=True, slots=True)
class View:
    """The position, with `??` for each card that has not shown. A draw shows every card that it turns."""

    position: Position
    rules: Rules
    idle_passes: int = 0

    def unseen(self) -> list[Card]:
        showing = set(self.position.cards())
        return [card for card in PACK if card not in showing]

    def unseen_count(self) -> int:
        return sum([pile.count(UNKNOWN) for pile in _piles_of(self.position)])

    def filled(self, unseen: Iterable[Card] | None = None) -> Position:
        """The position with each `??` filled in: by the given cards, or by *stand-ins* in the order of the pack."""
        cards = iter(self.unseen() if unseen is None else unseen)
        piles = _piles_of(self.position)
        return _with_piles(
            self.position, [tuple([next(cards) if it == UNKNOWN else it for it in pile]) for pile in piles]
        )

    def after(self, move: str) -> "View | None":
        """The view after a move, or None if the move shows an unseen card."""
        after = self.later([move])
        drawn = len(after.position.waste) - len(self.position.waste)
        return None if UNKNOWN in in_sight(after.position, drawn) else after

    def later(self, moves: Iterable[str]) -> "View":
        """The view after some legal moves. An unseen card that they bring into sight is still `??`."""
        game = Referee(self.position, self.rules)
        for move in moves:
            game.play(move)
        return View(game.position(), self.rules)

    def up_to_a_new_card(self, moves: Iterable[str]) -> tuple[list[str], "View | None"]:
        """The moves as far as the first that shows an unseen card; or if none does, all, and the view after them."""
        view: View | None = self
        played = []
        for move in moves:
            if view:
                view = view.after(move)
                played.append(move)
        return played, view

    def stand_ins_in_sight(self, moves: Sequence[str]) -> list[Card]:
        """The stand-ins that are in sight after the moves, in the order turned."""
        before = View(self.filled(), self.rules).later(moves[:-1])
        after, unseen = before.later(moves[-1:]).position, self.unseen()
        return [card for card in in_sight(after, len(after.waste) - len(before.position.waste)) if card in unseen]

    def knowing(self, stand_in: Card, card: Card) -> "View":
        """The view with `card` known to lie in the place of that stand-in."""
        return View(self.filled(card if other == stand_in else UNKNOWN for other in self.unseen()), self.rules)

    def guesses(self, random: Random | None = None) -> "Iterator[View]":
        """Yields random arrangements of the unseen cards for ever, by default the same ones each time."""
        random, unseen = random or Random(0), self.unseen()
        while True:
            yield View(self.filled(random.sample(unseen, len(unseen))), self.rules)

    def legal_moves(self) -> list[str]:
        return Referee(self.position, self.rules).legal_moves()


# A player returns its next moves, or none to give up.
Player = Callable[[View, Random], list[str]]


class Dealer:
    """Runs one game for a player who has no undo. Each move goes through the referee."""

    def __init__(self, start: Position, rules: Rules) -> None:
        self.game, self.rules = Referee(start, rules), rules
        self.idle_passes = 0
        self.moves: list[str] = []

    def view(self) -> View:
        return View(self.game.position().as_seen(), self.rules, self.idle_passes)

    def play(self, move: str) -> None:
        self.game.play(move)
        self.moves.append(move)
        if move != "draw":
            self.idle_passes = self.idle_passes + 1 if move == "redeal" else 0

    def play_out(self, player: Player, random: Random) -> bool:
        while not self.game.is_won() and self.idle_passes < IDLE_PASSES and (moves := player(self.view(), random)):
            for move in moves:
                self.play(move)
        return self.game.is_won()

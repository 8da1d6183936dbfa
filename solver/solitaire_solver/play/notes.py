"""All that is known of a game of Klondike whose cards are learned as they turn up."""

from dataclasses import dataclass, replace
from typing import Self

from ..cards import Card, pretty
from ..errors import IllegalMoveError, InputError
from ..formats.draft import is_run
from ..games.refereeing import replayed
from ..klondike.players.view import View, mapped
from ..klondike.position import Position
from ..klondike.referee import Referee


@dataclass(frozen=True, slots=True)
class Notes:
    """`start` has every card that has been seen, also in lines that were taken back."""

    start: View
    moves: tuple[str, ...] = ()

    @property
    def now(self) -> View:
        return self.start.later(self.moves)

    def awaited(self) -> list[str]:
        """The pile of each card that has turned up and is not yet known, in the order turned."""
        position = View(self.start.filled(), self.start.rules).later(self.moves).position
        return [pile_of(card, position) for card in self.start.stand_ins_in_sight(self.moves)]

    def after(self, action: str) -> Self:
        if action == "restart":
            return replace(self, moves=())
        if action == "undo":
            if not self.moves:
                raise InputError("there is no move to take back")
            return replace(self, moves=self.moves[:-1])
        if self.start.stand_ins_in_sight(self.moves):
            raise InputError("a card has turned up, and must be given first")
        try:
            self.now.later([action])
        except IllegalMoveError as error:
            raise InputError(f"{action!r} is illegal: {error}") from None
        return replace(self, moves=(*self.moves, action))

    def told(self, card: Card) -> Self:
        """That this is the first of the awaited cards."""
        if not (stand_ins := self.start.stand_ins_in_sight(self.moves)):
            raise InputError(f"no card has turned up that could be {pretty(card)}")
        if card not in self.start.unseen():
            raise InputError(f"{pretty(card)} has been seen already: it is in {pile_of(card, self.now.position)}")
        return replace(self, start=self.start.knowing(stand_ins[0], card))

    def corrected(self, wrong: Card, right: Card) -> Self:
        """If both have been seen, they change places."""
        if wrong in self.start.unseen():
            raise InputError(f"{pretty(wrong)} has not been given; name the wrong card first, and then the right one")
        if {wrong, right} & set(self.start.position.foundation_cards()):
            raise InputError("a card that was on the foundations from the start can be changed only in the file")
        swap = {wrong: right, right: wrong}
        position = mapped(self.start.position, lambda card: swap.get(card, card))
        face_up = (list(cards[down:]) for cards, down in zip(position.columns, position.face_down, strict=True))
        if not all(map(is_run, face_up)):
            raise InputError(f"with {pretty(right)} there, the face-up cards of a column would be no run")
        moves = tuple(swap.get(move[:2], move[:2]) + move[2:] for move in self.moves)
        seen = replayed(Referee(position, self.start.rules), moves)
        if seen.illegal_move:
            back = len(moves) - seen.illegal_move + 1
            raise InputError(f"with {pretty(right)} there, {seen.reason}; undo {back}, and correct the card then")
        return replace(self, start=View(position, self.start.rules), moves=moves)


def pile_of(card: Card, position: Position) -> str:
    piles = {f"column {number}": column for number, column in enumerate(position.columns, 1)}
    piles |= {"the stock": position.stock, "the waste": position.waste}
    return next((name for name, cards in piles.items() if card in cards), "the foundations")

"""All that is known of a game of Klondike whose cards are learned as they turn up."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Self

from ..formats.deals.layouts.draft import is_run
from ..games.cards import PACK, UNKNOWN, Card, pretty, twin_of
from ..games.klondike.hidden.view import View, in_sight, mapped
from ..games.klondike.position import Position, spans_within
from ..games.klondike.referee import Referee
from ..games.verification import verification_of
from ..support.errors import ErrorKind, IllegalMoveError, InputError


@dataclass(frozen=True, slots=True)
class Notes:
    """A game's start and moves. The start has every card that has been seen, also in lines that were taken back."""

    start: View
    moves: tuple[str, ...]
    positions: tuple[Position, ...]  # at the start and after each move, with a stand-in for each unseen card

    @classmethod
    def of(cls, start: View, moves: Iterable[str] = ()) -> Self:
        referee, moves = Referee(start.filled(), start.rules), tuple(moves)
        positions = [referee.position()]
        for move in moves:
            referee.play(move)
            positions.append(referee.position())
        return cls(start, moves, tuple(positions))

    @property
    def now(self) -> View:
        unseen = set(self.start.unseen())
        return View(mapped(self.positions[-1], lambda card: UNKNOWN if card in unseen else card), self.start.rules)

    def stand_ins_in_sight(self) -> list[Card]:
        """The stand-ins of the cards that have turned up and are not yet known, in the order turned.

        A card that a picture left in doubt stands in for itself, and so is asked for once it is uncovered.
        """
        open_cards = self.may_show()
        return [card for card in self._in_sight() if card in open_cards]

    @property
    def unsure(self) -> tuple[str, ...]:
        return self.start.position.unsure

    def may_show(self) -> list[Card]:
        """What the first of the awaited cards may be."""
        return [*self.start.unseen(), *(card for card in self.unsure if card in PACK)]

    def doubting(self, unsure: Iterable[str]) -> Self:
        return replace(self, start=View(replace(self.start.position, unsure=tuple(unsure)), self.start.rules))

    def _in_sight(self) -> list[Card]:
        before, now = self.positions[-2:][0], self.positions[-1]
        return in_sight(now, len(now.waste) - len(before.waste))

    def awaited(self) -> list[str]:
        """The pile of each card that has turned up and is not yet known, in the order turned."""
        return [pile_of(card, self.positions[-1]) for card in self.stand_ins_in_sight()]

    def is_won(self) -> bool:
        return sum(self.positions[-1].foundations) == len(PACK)

    def back_to(self, moves: int) -> Self:
        return replace(self, moves=self.moves[:moves], positions=self.positions[: moves + 1])

    def after(self, action: str) -> Self:
        if action in ("undo", "restart"):
            kept, first = moves_kept(self.moves, [action]), self.start.position
            spans = spans_within(first.unordered, kept)
            start = self.start if spans == first.unordered else View(replace(first, unordered=spans), self.start.rules)
            return replace(self.back_to(kept), start=start)
        if self.stand_ins_in_sight():
            raise InputError("a card has turned up, and must be given first", ErrorKind.CARD_AWAITED)
        try:
            self.now.later([action])
        except IllegalMoveError as error:
            raise InputError(f"{action!r} is illegal: {error}") from None
        after = View(self.positions[-1], self.start.rules).later([action]).position
        return replace(self, moves=(*self.moves, action), positions=(*self.positions, after))

    def after_all(self, actions: Iterable[str]) -> "Notes":
        return reduce(Notes.after, actions, self)

    def told(self, card: Card) -> Self:
        """The notes once this is known to be the first of the awaited cards."""
        if not (stand_ins := self.stand_ins_in_sight()):
            raise InputError(f"no card has turned up that could be {pretty(card)}")
        # Only its suit can be in doubt while a card is covered in a run, so the sight of either twin settles it.
        covered = {it for column in self.now.position.columns for it in column[:-1] if it in self.unsure}
        if (place := stand_ins[0]) in self.unsure:
            if card not in self.unsure:
                require_unseen(card, self.now.position)
            notes = self if card == place else self.corrected(place, card)
        elif card in covered and twin_of(card) in self.start.unseen():
            return self.corrected(card, twin_of(card)).told(card)
        else:
            require_unseen(card, self.now.position)
            notes = self.of(self.start.knowing(place, card), self.moves)
        settled = {card, twin_of(card)} if covered & {card, twin_of(card)} else {card}
        return notes.doubting(it for it in notes.unsure if it not in settled)

    def corrected(self, wrong: Card, right: Card) -> Self:
        """The notes with a card corrected. If both cards have been seen, they change places."""
        if wrong in self.start.unseen():
            raise InputError(f"{pretty(wrong)} has not been given; name the wrong card first, and then the right one")
        if {wrong, right} & set(self.start.position.foundation_cards()):
            raise InputError("that card was on the foundations from the start", ErrorKind.FIRST_FOUNDATIONS)
        swap = {wrong: right, right: wrong}
        position = mapped(self.start.position, lambda card: swap.get(card, card))
        position = replace(position, unsure=tuple(swap.get(it, it) for it in self.unsure if it != wrong))
        face_up = (list(cards[down:]) for cards, down in zip(position.columns, position.face_down, strict=True))
        if not all(map(is_run, face_up)):
            raise InputError(f"with {pretty(right)} there, the face-up cards of a column would be no run")
        moves = swapped(self.moves, wrong, right)
        seen = verification_of(Referee(position, self.start.rules), moves)
        if seen.illegal_move:
            back = len(moves) - seen.illegal_move + 1
            fault = f"with {pretty(right)} there, {seen.reason}; undo {back}, and correct the card then"
            raise InputError(fault, ErrorKind.MOVES_DO_NOT_FIT, back=back)
        return self.of(View(position, self.start.rules), moves)

    def out_of_sight(self) -> list[Card]:
        """The known cards that a player cannot look at now. None of them has been moved."""
        now = self.now.position
        face_down = (card for cards, down in zip(now.columns, now.face_down, strict=True) for card in cards[:down])
        showing = UNKNOWN, *self._in_sight()
        return [card for card in (*face_down, *now.stock, *now.waste) if card not in showing]

    def without(self, cards: Collection[Card]) -> Self:
        """The notes with these cards, which no move has used, unknown again."""
        position = mapped(self.start.position, lambda card: UNKNOWN if card in cards else card)
        return self.of(View(position, self.start.rules), self.moves)


def moves_kept(moves: Sequence[str], actions: Sequence[str]) -> int:
    """How many of the moves are left after each `undo` and `restart` among the actions."""
    if (kept := 0 if "restart" in actions else len(moves) - actions.count("undo")) < 0:
        raise InputError("there is no move to take back")
    return kept


def require_unseen(card: Card, position: Position) -> None:
    if card in position.cards():
        fault = f"{pretty(card)} has been seen already: it is in {pile_of(card, position)}"
        raise InputError(fault, ErrorKind.SEEN_ALREADY, card=card)


def swapped(actions: Iterable[str], one: Card, other: Card) -> tuple[str, ...]:
    """The actions, or cards, with two cards exchanged."""
    swap = {one: other, other: one}
    return tuple(swap.get(action[:2], action[:2]) + action[2:] for action in actions)


def pile_of(card: Card, position: Position) -> str:
    piles = {f"column {number}": column for number, column in enumerate(position.columns, 1)}
    piles |= {"the stock": position.stock, "the waste": position.waste}
    return next((name for name, cards in piles.items() if card in cards), "the foundations")

"""A game that is played elsewhere: its steps one by one, and the cards that they turn up."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Self

from solitaire_solver.formats.text.narration import dollars
from solitaire_solver.games.cards import PACK, UNKNOWN, Card
from solitaire_solver.games.deal import Deal
from solitaire_solver.games.klondike.hidden.view import View
from solitaire_solver.games.moves import Transcript, points_of
from solitaire_solver.guide.guide import Guide
from solitaire_solver.guide.notes import Notes, swapped
from solitaire_solver.guide.steps import steps_for
from solitaire_solver.support.errors import InputError
from solitaire_solver.support.limits import require_few_moves


@dataclass(frozen=True)
class Led:
    """A step that turns cards up goes into the notes once all are given. Until then, `cards` has those that are."""

    deal: Deal
    notes: Notes
    plan: tuple[str, ...] = ()
    cards: tuple[Card, ...] = ()
    is_made: bool = False  # that step, as the player has said; so nothing but taking it back may drop it

    @classmethod
    def of(cls, game: Transcript, plan: Sequence[str] = (), cards: Sequence[Card] = (), is_made: bool = False) -> Self:
        start = Guide(*game).transcript.deal.solitaire
        notes = Notes.of(View(start.position, start.rules), game.moves)
        if notes.awaited() and game.moves:  # in a file, the last move may still wait for its card
            return cls(game.deal, notes.after("undo"), game.moves[-1:], (), True)
        return cls(game.deal, notes, tuple(plan), tuple(cards), is_made)

    @property
    def game(self) -> Transcript:
        return Transcript(replace(self.deal, piles=self.notes.start.position), self.notes.moves)

    def _step(self) -> tuple[str, ...]:
        return tuple(next(steps_for(self.game, self.plan), ([], ""))[0])

    def told(self) -> Notes:
        """After the first step, with the cards that have been given."""
        return reduce(Notes.told, self.cards, self.notes.after_all(self._step()))

    def turned(self) -> tuple[Card, ...]:
        """All that the step draws, known or not; or else the one card that is awaited."""
        if not (after := self.told()).awaited():
            return ()
        drawn = len(after.course[-1].waste) - len(after.course[-2].waste)
        return after.now.position.waste[-drawn:] if drawn > 0 else (UNKNOWN,)

    def after(self, tap: str) -> Self:
        """A card, `next N`, a move, `undo`, `rethink`, or `fix WRONG RIGHT`, with `again` if WRONG has turned up."""
        match tap.split():
            case [card] if card in PACK:
                return replace(self, cards=(*self.cards, card), is_made=True)._stepped()
            case ["next", count] if count.isdigit():
                return reduce(lambda led, _: led._stepped(), range(min(int(count), len(self.plan))), self)
            case ["undo"]:
                return type(self)(self.deal, self.notes if self.is_made else self.notes.after("undo"))
            case ["rethink"]:
                return replace(self, plan=self._step() if self.is_made else ())
            case ["fix", wrong, right, *again] if {wrong, right} <= set(PACK):
                return self._corrected(wrong, right, bool(again))
        if self.is_made:
            raise InputError("first give the card that has turned up, or go Back")
        if tap not in self.notes.now.legal_moves():
            raise InputError("that move cannot be made now")
        rest = self.plan[1:] if self.plan[:1] == (tap,) else ()
        made = replace(self, plan=(tap,), is_made=True)._stepped()
        return made if made.is_made else replace(made, plan=rest)

    def _stepped(self) -> Self:
        if (notes := self.told()).awaited():
            return self
        require_few_moves(len(notes.moves))
        return type(self)(self.deal, notes, self.plan[len(self._step()) :])

    def _corrected(self, wrong: Card, right: Card, has_turned_up: bool) -> Self:
        """The plan was made for other cards, so all that stays of it is a step that has been made already."""
        notes, unseen = self.notes, self.notes.start.unseen()
        try:
            if wrong not in self.cards:
                notes = notes.corrected(wrong, right)
            elif right not in unseen:
                notes = notes.corrected(right, wrong)
        except InputError as error:
            raise InputError(str(error).replace("only in the file", "only by changing the table")) from None
        if not has_turned_up and not self.is_made:
            return type(self)(self.deal, notes)
        cards = (*swapped(self.cards, wrong, right), *([wrong] if has_turned_up else []))
        return type(self)(self.deal, notes, swapped(self._step(), wrong, right), cards, True)._stepped()

    def promise(self) -> str:
        """What the plan comes to, if it turns up no more cards."""
        end = self.notes.after_all(self.plan)
        if not self.plan or end.awaited():
            return ""
        if sum(end.now.position.foundations) == len(PACK):
            return "These steps win."
        points = points_of(self.game.deal, end.moves)
        return f"This nets {dollars(points or 0)}, and no more can be had." if end.start.rules.is_for_money else ""

"""A game of Klondike that is played elsewhere: what is known of it, and the advised actions that are left."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Self

from ..games.cards import UNKNOWN, Card, pretty
from ..games.deal import Deal, require_klondike
from ..games.klondike.hidden.view import View, mapped
from ..games.moves import Transcript, require_legal
from ..support.errors import ErrorKind, InputError
from ..support.limits import require_few_moves
from .notes import Notes, swapped
from .steps import steps_for


@dataclass(frozen=True)
class LedGame:
    """A game that is led. An action is a move, `undo` or `restart`."""

    deal: Deal  # for its name and its rules; the notes have its cards
    notes: Notes
    plan: tuple[str, ...] = ()  # only its last action shows a new card
    said: tuple[str, ...] = ()  # each action that the player has taken and each card that turned up, in order
    last_step: int = 1  # how many moves made up the step that is waiting for its cards

    @classmethod
    def of(cls, deal: Deal, moves: tuple[str, ...] = ()) -> Self:
        game = require_klondike(deal, "a game with unseen cards")
        require_legal(deal, moves)
        if "stock" in deal.unsure:
            raise InputError("a picture does not show how many cards are left to draw", ErrorKind.COUNT_UNSURE)
        return cls(deal, Notes.of(_as_given(View(game.position, game.rules), moves), moves))

    @property
    def transcript(self) -> Transcript:
        return Transcript(replace(self.deal, piles=self.notes.start.position), self.notes.moves)

    @property
    def position(self) -> Deal:
        return Deal(replace(self.notes.now.position, unsure=self.notes.unsure), self.deal.rules)

    def steps(self) -> list[tuple[list[str], str]]:
        """The plan as a person takes it: the actions of each step, and its words."""
        return list(steps_for(self.transcript, self.plan))

    def before_the_waiting_step(self) -> Self:
        """If a step waits for its cards, the game with that step still in the plan; otherwise this very game."""
        if not (self.notes.moves and self.notes.awaited()):
            return self
        kept = len(self.notes.moves) - self.last_step
        if any(self.notes.back_to(made).awaited() for made in range(kept, len(self.notes.moves))):
            return self  # a card that showed there has been forgotten, so the step cannot be made from there again
        return replace(self, notes=self.notes.back_to(kept), plan=self.notes.moves[kept:])

    def played(self, actions: Sequence[str]) -> Self:
        """The game after these actions. The rest of the plan stands if they were its first."""
        if not actions:
            return self
        require_few_moves(len((notes := self.notes.after_all(actions)).moves))
        plan = self.plan[len(actions) :] if self.plan[: len(actions)] == tuple(actions) else ()
        draws = len(list(takewhile("draw".__eq__, reversed(actions)))) if notes.awaited() else 1
        return replace(self, notes=notes, plan=plan, said=(*self.said, *actions), last_step=max(1, draws))

    def after_steps(self, count: int | None = None) -> Self:
        """The game after the first `count` steps of the plan, or after all."""
        if count is None:
            return self.played(self.plan)
        return self.played([action for actions, _ in self.steps()[:count] for action in actions])

    def shown(self, card: Card) -> Self:
        """The game once this card has turned up, which means that the plan has been followed."""
        game = self.after_steps()
        notes = game.notes.told(card)
        changes = zip(game.notes.start.position.cards(), notes.start.position.cards(), strict=True)
        misread = next(((was, now) for was, now in changes if was != now and was in game.notes.unsure), None)
        said = swapped(game.said, *misread) if misread else game.said
        return replace(game, notes=notes, said=(*said, card), last_step=game.last_step if notes.awaited() else 1)

    def corrected(self, wrong: Card, right: Card) -> Self:
        """The game with a card corrected. The plan goes, as it was made for other cards."""
        return replace(self, notes=self.notes.corrected(wrong, right), plan=(), said=swapped(self.said, wrong, right))

    def forgetting(self, card: Card) -> Self:
        """The game in which the place that this card was given for is unknown again."""
        if card not in self.notes.out_of_sight():
            raise InputError(f"the {pretty(card)} is not out of sight; say what it really is")
        said = tuple(UNKNOWN if word == card else word for word in self.said)
        return replace(self, notes=self.notes.without([card]), plan=(), said=said)

    def went_up(self, card: Card) -> Self:
        """The game after as much of the plan as lets this card go up, and then that move."""
        game = self
        while True:
            if len(game.notes.awaited()) == 1 and card in game.notes.may_show():
                game = game.shown(card)
            legal = [] if game.notes.awaited() else game.notes.now.legal_moves()
            if move := next((move for move in legal if _takes_up(move, card)), None):
                return replace(game.played([move]), plan=game._plan_without(move))
            if not game.plan:
                raise InputError(f"{pretty(card)} cannot go up, now or after any of these steps")
            game = game.played(game.plan[:1])

    def _plan_without(self, move: str) -> tuple[str, ...]:
        """What is left of the plan after this move up, if it still leads to the same position and points."""
        index = next((index for index, action in enumerate(self.plan) if _takes_up(action, move[:2])), len(self.plan))
        shorter = self.plan[:index] + self.plan[index + 1 :]
        with suppress(InputError):
            early, planned = self.notes.after_all([move, *shorter]), self.notes.after_all(self.plan)
            if early.positions[-1] == planned.positions[-1] and not self.notes.start.rules.scoring:
                return shorter
        return ()


def _takes_up(action: str, card: Card) -> bool:
    return action[:2] == card and action.endswith(" f")


def _as_given(start: View, moves: Iterable[str]) -> View:
    """The start with a card that the reader deduced hidden again, to be asked for, unless it has come into sight."""
    deduced, known = start.position.deduced, replace(start.position, deduced=None)
    hidden = View(mapped(known, lambda card: UNKNOWN if card == deduced else card), start.rules)
    return View(known, start.rules) if Notes.of(hidden).awaited() or not hidden.up_to_a_new_card(moves)[1] else hidden

"""The one state of a game with a person, and what each event does to it."""

from dataclasses import dataclass, replace
from functools import reduce
from itertools import chain
from typing import Self

from ..formats.text.resolving import turn_of_the_stock
from ..formats.text.settings import settings_from
from ..games.cards import pretty, twin_of
from ..games.deal import Deal
from ..games.klondike.rules import Rules
from ..games.moves import Transcript
from ..games.registry import AnyRules
from ..games.rules import rules_from
from ..support.errors import ErrorKind, InputError
from . import events
from .entry import TableEntry, klondike_rules
from .led import LedGame
from .notes import swapped
from .practice import PracticeGame
from .replaying import replayed, under


@dataclass(frozen=True)
class GuidedGame:
    """A game that is being entered, led or practised. It is never handed a card of a led game that has not been seen.

    The `entry` and what has been `said` since are all that the player has told, so the game can be replayed from them.
    """

    game: LedGame | PracticeGame | None = None  # None while a table is being entered
    entry: TableEntry | None = None  # None if the first table came from a file or a number
    may_undo: bool = False
    to_replay: tuple[str, ...] = ()  # what was said after a pile that is being entered again
    dropped: tuple[str, ...] = ()  # the last moves, if the last event was a correction that they did not fit

    @classmethod
    def entering(cls, rules: AnyRules, is_fresh: bool, may_undo: bool = False) -> Self:
        return cls(None, TableEntry(klondike_rules(rules), is_fresh), may_undo)

    @classmethod
    def from_entry(cls, entry: TableEntry, may_undo: bool) -> "GuidedGame":
        return cls(None, entry, may_undo)._begun_from(entry)

    @property
    def position(self) -> Deal:
        """The game as it stands. In one that is entered or led, a card that has not been seen is `??`."""
        return self.game.position if self.game else Deal(self._entry.position(), self._entry.rules)

    @property
    def transcript(self) -> Transcript:
        """The start, with every card that is known, and the moves that have not been taken back."""
        return self.game.transcript if self.game else Transcript(self.position, ())

    @property
    def led(self) -> LedGame | None:
        return self.game if isinstance(self.game, LedGame) else None

    def with_plan(self, actions: tuple[str, ...]) -> Self:
        return replace(self, game=replace(self.led, plan=actions)) if self.led else self

    def with_game(self, game: LedGame) -> Self:
        return replace(self, game=game, dropped=())._with_doubts_in_step()

    def apply(self, *said: events.Event) -> "GuidedGame":
        """The state after these events. One that does not fit raises InputError."""
        state = replace(self, dropped=())
        return reduce(lambda state, event: state._after(event)._replayed()._with_doubts_in_step(), said, state)

    def _after(self, event: events.Event) -> "GuidedGame":
        match event:
            case events.Rethink():
                return self.with_plan(())
            case events.TakeSteps(0):
                return self
            case events.ReenterPile(pile):
                return self._begun_from(self._entry.without(pile))
            case events.CorrectCount(pile, by):
                return self._recounted(pile, by)
            case events.ChangeRules(settings):
                return self._under(klondike_rules(rules_from(settings_from(settings))))
            case _ if not self.game:
                return self._while_entering(event)
            case events.MakeMove() | events.TurnStock() | events.Undo() | events.WentUp() if self.to_replay:
                raise InputError("a card that turned up earlier must be given first", ErrorKind.CARD_AWAITED)
            case events.MakeMove(move):
                return self._played(move)
            case events.TurnStock():
                return self._played(turn_of_the_stock(self.position.solitaire))
            case events.Undo(count):
                return self._played(*["undo"] * count)
            case events.Restart():
                return self._played("restart")
            case _ if self.led:
                return self._while_led(self.led, event)
        raise InputError("that has no place in a game whose cards the program knows")

    def _while_entering(self, event: events.Event) -> "GuidedGame":
        entry, to_replay = self._entry, self.to_replay
        match event:
            case events.GiveCard(answer) | events.GiveNumber(answer):
                entry = entry.answered(answer)
            case events.EndPile():
                entry = entry.answered(None)
            case events.Back():
                entry = entry.without_last_answer()
            case events.CorrectCard(wrong, right, has_turned_up):
                entry, to_replay = entry.corrected(wrong, right), swapped(to_replay, wrong, right)
                entry = entry.answered(wrong) if has_turned_up else entry
            case events.Restart():
                pass
            case _:
                raise InputError("the table must be given first", ErrorKind.CARD_AWAITED)
        return replace(self, to_replay=to_replay)._begun_from(entry)

    def _while_led(self, game: LedGame, event: events.Event) -> "GuidedGame":
        match event:
            case events.GiveCard(card):
                return replace(self, game=game.shown(card))
            case events.TakeSteps(count):
                return replace(self, game=game.after_steps(count))
            case events.WentUp(card):
                return replace(self, game=game.went_up(card))
            case events.ConfirmCards():
                left = tuple(card for card in self.entry.unsure if card not in game.notes.unsure) if self.entry else ()
                entry = self.entry and replace(self.entry, unsure=left)
                return replace(self, game=replace(game, notes=game.notes.doubting(()), plan=()), entry=entry)
            case events.CorrectCard():
                return self._corrected(game.after_steps() if event.has_turned_up else game, event)
            case events.ForgetCard(card):
                if self.entry and card in self.entry.position().cards():
                    raise InputError(f"the {pretty(card)} was on the first table; say what it really is")
                return replace(self, game=game.after_steps().forgetting(card).shown(card))
            case events.DealAgain() if game.deal.piles.is_fresh():
                return GuidedGame(game.played(["restart"]), self.entry, may_undo=True).with_plan(())
            case events.DealAgain():
                return self.entering(game.deal.rules, is_fresh=True, may_undo=True)
        raise InputError("the first table is whole", ErrorKind.TABLE_IS_WHOLE)

    def _played(self, *actions: str) -> Self:
        assert self.game
        return replace(self, game=self.game.played(actions), to_replay=())

    def _corrected(self, game: LedGame, event: events.CorrectCard) -> "GuidedGame":
        wrong, right, moves = event.wrong, event.right, game.notes.moves
        try:
            game = game.corrected(wrong, right)
            # If the right card was given elsewhere, that place is wrong too, as giving this card again will show.
            game = game.shown(wrong) if event.has_turned_up and wrong in game.notes.start.unseen() else game
        except InputError as error:
            if not (event.may_go_back and error.kind is ErrorKind.MOVES_DO_NOT_FIT):
                raise
            game = game.played(["undo"] * error.facts["back"]).corrected(wrong, right)
        dropped, entry = moves[len(game.notes.moves) :], self.entry and self.entry.swapped(wrong, right)
        return GuidedGame(game, entry, self.may_undo, () if dropped else swapped(self.to_replay, wrong, right), dropped)

    def _recounted(self, pile: str, by: int) -> "GuidedGame":
        if pile == "stock" and self.led and "redeal" in self.led.notes.moves:
            raise InputError("the stock holds every card that is in no other pile; check the other piles")
        return self._begun_from(self._entry.recounted(pile, by))

    def _under(self, rules: Rules) -> "GuidedGame":
        entry = self.entry and replace(self.entry, rules=rules)
        if not self.led:
            is_same_draw = rules.draw == self._entry.rules.draw
            if self.to_replay and not is_same_draw:
                raise InputError("the table must be given first", ErrorKind.CARD_AWAITED)
            return self._begun_from(replace(self._entry, rules=rules))
        first_pass = entry.first_pass() if entry else self.led.notes.start.position.current_pass
        game, _, dropped = under(rules, self.led, first_pass)
        state = GuidedGame(game, entry, self.may_undo, () if dropped else self.to_replay, dropped)
        return replace(state._begun_from(entry), dropped=dropped) if entry and entry.question() else state

    def _begun_from(self, entry: TableEntry) -> "GuidedGame":
        """The state with another first table, on which all that has been said since is to be replayed."""
        said = self.led.said if self.led else ()
        game = None if entry.question() else LedGame.of(entry.deal())
        return GuidedGame(game, entry, self.may_undo, said + self.to_replay)

    def _replayed(self) -> Self:
        if not self.led or not self.to_replay:
            return self
        game, left, dropped = replayed(self.led, self.to_replay)
        return replace(self, game=game, to_replay=left, dropped=dropped)

    def _with_doubts_in_step(self) -> Self:
        """The first table takes each suit that play has shown, and a doubt returns if what settled it is corrected."""
        if not (self.led and self.entry and self.entry.unsure):
            return self
        entry, game, notes = self.entry, self.led, self.led.notes
        pairs = zip(chain(*entry.position().columns), chain(*notes.start.position.columns), strict=True)
        swaps = {frozenset(pair) for pair in pairs if pair[0] != pair[1] and pair[0] in entry.unsure}
        for one, other in swaps:
            entry = entry.renamed(one, other)
        unsure = tuple(card for card in entry.unsure if {card, twin_of(card)}.isdisjoint(game.said))
        if not set(unsure) <= set(notes.unsure):
            game = replace(game, notes=notes.doubting(dict.fromkeys((*notes.unsure, *unsure))), plan=())
        return replace(self, game=game, entry=entry)

    @property
    def _entry(self) -> TableEntry:
        if not self.entry:
            raise InputError("this table was not entered here; correct it in its file or link")
        return self.entry

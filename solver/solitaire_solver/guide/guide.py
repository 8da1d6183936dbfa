"""Leads a player through a game of Klondike, asking only for the cards that turn up."""

from collections.abc import Iterable
from dataclasses import replace

from ..formats.text.words import card_from
from ..games.cards import PACK, UNKNOWN, Card
from ..games.deal import DEFAULT_RULES, Deal
from ..games.moves import Transcript, listed_moves
from ..games.registry import AnyRules
from ..games.solve import DEFAULT_LIMITS
from ..support.errors import InputError, quoted
from ..support.limits import Budget, Limits
from . import events
from .advice import Advice, Adviser
from .led import LedGame
from .state import GuidedGame


class Guide:
    """Holds a led game and its advice. A call that raises InputError changes nothing."""

    def __init__(
        self,
        table: Deal | AnyRules = DEFAULT_RULES,
        moves: Iterable[str] = (),
        *,
        undo: bool = False,
        limits: Limits = DEFAULT_LIMITS,
    ) -> None:
        """Given only rules, it begins by asking for the seven face-up cards of a fresh deal."""
        moves = listed_moves(moves)
        if isinstance(table, Deal):
            self.state = GuidedGame(LedGame.of(table, moves), may_undo=undo)
        else:
            self.state = GuidedGame.entering(table, is_fresh=True, may_undo=undo).apply(*map(_event_for, moves))
        self._limits = limits
        self._advice: Advice | None = None
        self._was_cancelled = False

    @property
    def position(self) -> Deal:
        """The game as it stands, with `??` for each card that has not been seen."""
        return self.state.position

    @property
    def transcript(self) -> Transcript:
        """The start, with every card that has been seen, and the moves that have not been taken back."""
        return self.state.transcript

    @property
    def is_waiting(self) -> bool:
        """Whether a card must be given before anything can be played."""
        return not self.state.led or bool(self.state.led.notes.awaited())

    def advise(self) -> Advice:
        """The advice, which is the same until something is played or learned. Each has the whole of the limits."""
        if not self._advice or self._was_cancelled:
            game = self.state.led or LedGame.of(self.position)
            self._advice = Adviser(game, self.state.may_undo, budget := Budget(self._limits)).advice()
            self._was_cancelled = budget.is_cancelled() and self._advice.status == "unknown"
            self.state = self.state.with_plan(self._advice.do)
        return self._advice

    def apply(self, *said: events.Event) -> None:
        """Change the game by these events. What is left of the advice stands, if they followed it."""
        self.take_over(self.state.apply(*said))

    def take_over(self, state: GuidedGame) -> None:
        self.state = state
        plan = self.state.led.plan if self.state.led else ()
        self._advice = replace(self._advice, do=plan) if self._advice and plan else None

    def follow(self, cards: Iterable[str] = ()) -> None:
        """The advice has been taken, and showed these cards. Any that are left out are asked for next."""
        steps = [events.TakeSteps()] if (self._advice or self.advise()).do else []
        words = cards.split() if isinstance(cards, str) else cards
        self.apply(*steps, *(events.GiveCard(card_named(word)) for word in words))

    def play(self, action: str) -> None:
        """Take one move, `undo` or `restart`, advised or not."""
        self.apply(_event_for(action))

    def went_up(self, card: str) -> int:
        """The app has moved this card to the foundations by itself, as soon as the advice let it.

        Gives how many actions came before that. The rest of the advice stands, if it still leads to the same place.
        """
        self.advise()
        before = len(self._actions_taken())
        self.apply(events.WentUp(card_named(card)))
        return len(self._actions_taken()) - before - 1

    def correct(self, wrong: str, right: str) -> None:
        """Correct a card that was given wrongly. If both have been seen, they change places."""
        self.apply(events.CorrectCard(card_named(wrong), card_named(right)))

    def _actions_taken(self) -> list[str]:
        return [word for word in self.state.led.said if word not in PACK] if self.state.led else []


def _event_for(action: str) -> events.Event:
    return events.Undo() if action == "undo" else events.Restart() if action == "restart" else events.MakeMove(action)


def card_named(word: str) -> Card:
    card = card_from(str(word))
    if card is None or card == UNKNOWN:
        raise InputError(f"{quoted(str(word))} is not a card; write rank and suit, such as 7H, 10S or QD")
    return card

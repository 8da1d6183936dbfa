"""A game at the terminal, on a deal that the program knows and the player does not."""

from dataclasses import replace
from typing import NamedTuple

from solitaire_solver.analysis.analyze import can_be_reviewed
from solitaire_solver.analysis.klondike.hint_words import hint_lines
from solitaire_solver.analysis.klondike.hints import as_seen
from solitaire_solver.formats.text.narration import action_words, narrate, steps_of
from solitaire_solver.formats.transcripts.saving import Saver
from solitaire_solver.games.deal import Deal
from solitaire_solver.games.klondike.scoring import CARD
from solitaire_solver.games.moves import Transcript
from solitaire_solver.games.outcomes import SearchOutcome, Verdict, length_of
from solitaire_solver.games.points import dollars
from solitaire_solver.guide.coach import Coach, Tip
from solitaire_solver.guide.events import Event, MakeMove
from solitaire_solver.guide.fair_coach import FairCoach
from solitaire_solver.guide.practice import PracticeGame
from solitaire_solver.guide.state import GuidedGame
from solitaire_solver.support.limits import Limits

from .session import Command, Say, Session


class Coaching(NamedTuple):
    warns: bool = False
    peeks: bool = False


class PracticeSession(Session):
    """Lets a player play at the prompt on a deal that the program knows."""

    def __init__(
        self, start: Transcript, limits: Limits, saver: Saver, say: Say, coaching: Coaching, is_free: bool
    ) -> None:
        """`is_free` lifts Moojub's forced play, which leaves a player nothing to choose."""
        super().__init__(limits, saver, say)
        self.deal = replace(start.deal, rules=start.deal.solitaire.with_every_choice().rules) if is_free else start.deal
        self._state = GuidedGame(PracticeGame.of(self.deal, start.moves))
        self.began_with_moves, self.coach, self.warns = bool(start.moves), Coach(self.deal, limits), coaching.warns
        self.peeks = coaching.peeks or not can_be_reviewed(self.deal)
        self.fair_coach = FairCoach(self.deal, limits)
        peek = Command(self.peek, "", "the next step of a win, with every card known")
        hint = Command(self.hint, "", "the best steps by what you have seen, and why")
        self.commands = {"hint": peek if self.peeks else hint, "peek": peek} | self.commands
        if not can_be_reviewed(self.deal):
            del self.commands["chances"]

    @property
    def state(self) -> GuidedGame:
        return self._state

    def apply(self, *events: Event) -> None:
        warns = self.warns and isinstance(events[0], MakeMove)
        before = self.coach.outcome(self.moves) if warns and self.peeks else None
        self._state = self._state.apply(*events)
        if warns and not self.peeks and (warning := self.fair_coach.warning(self.moves)):
            self.say(f"Warning: {warning[0].lower()}{warning[1:]} `undo` takes it back.", tone="doubt")
        if before and (before.verdict.is_win or self.deal.solitaire.is_for_money):
            self._warn(self.moves[-1], before, self.coach.outcome(self.moves))

    def seen(self) -> Deal:
        return as_seen(self.deal, self.moves)

    def save(self) -> None:
        self.saver.save(self.state.transcript)

    def how_to_go_on(self) -> str:
        """Gives the moves alone, as the cards would spoil the game."""
        moves = ", ".join(self.moves)
        first = "`restart`, and then " if self.began_with_moves else ""
        return f"To go on later, begin in the same way, and type {first}this line:\n{moves}" if moves else ""

    def status(self) -> str:
        return "win" if self.position.solitaire.referee().is_won() else "playing"

    def open(self) -> None:
        self.say(self.deal.heading, tone="heading")
        self.say("Type a move, such as `7h 3`, `as up` or `d`; or `hint`, `undo` or `help`.")
        if self.warns and self.peeks and not (tip := self.coach.tip(self.moves)).outcome.verdict.is_win:
            self._say_why_not(tip)
        super().open()

    def _warn(self, action: str, before: SearchOutcome, after: SearchOutcome) -> None:
        cost = dollars(CARD * ((before.score or 0) - (after.score or 0)))
        if before.verdict.is_win and not after.verdict.is_win:
            lost = f"Warning: that threw the win away ({action_words(action)}). `undo` takes it back."
            self.say(f"It may be lost: {after.reason}." if after.verdict is Verdict.UNKNOWN else lost, tone="doubt")
        if self.deal.solitaire.is_for_money and after.optimal and (after.score or 0) < (before.score or 0):
            self.say(f"Warning: with every card known, this move costs {cost}.", tone="doubt")

    def show(self) -> None:
        self.show_table()
        if (referee := self.position.solitaire.referee()).is_won():
            self.say(f"Won in {length_of(self.moves)} moves!", tone="good")
        elif not referee.legal_moves():
            self.say(f"No move is left, with {referee.score()} cards up.")

    def hint(self) -> None:
        self.say(*hint_lines(*self.fair_coach.hint(self.moves)))

    def peek(self) -> None:
        if (tip := self.coach.tip(self.moves)).line:
            told = [one._replace(effect="", reached="") for one in narrate(self.position, tip.line)]
            self.say("With every card known:", f"{next(steps_of(told))[1]}.")
        else:
            self._say_why_not(tip)
            if tip.outcome.optimal and self.deal.solitaire.is_for_money:
                self.say("No line gains another card.")

    def _say_why_not(self, tip: Tip) -> None:
        if tip.outcome.verdict is Verdict.UNKNOWN:
            self.say(f"No win was found: {tip.outcome.reason}.")
        elif number := tip.losing_move:
            lost = f"Move {number} threw the win away: {action_words(self.moves[number - 1])}."
            self.say(f"{lost} `undo {len(self.moves) - number + 1}` goes back to before it.")
        else:
            self.say("The game cannot be won from here." if self.moves else "This deal cannot be won.")

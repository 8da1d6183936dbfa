"""A game at the terminal, on a deal that the program knows and the player does not."""

from dataclasses import replace

from solitaire_solver.analysis.analyze import can_be_reviewed
from solitaire_solver.analysis.klondike.hints import as_seen
from solitaire_solver.formats.text.narration import action_words, dollars, heading, narrate, steps_of
from solitaire_solver.formats.transcripts.saving import Saver
from solitaire_solver.games.deal import Deal
from solitaire_solver.games.game import Game
from solitaire_solver.games.klondike.scoring import CARD
from solitaire_solver.games.moves import Transcript, require_legal
from solitaire_solver.games.outcomes import SearchOutcome, Verdict
from solitaire_solver.guide.coach import Coach
from solitaire_solver.support.limits import Limits, require_few_moves

from .session import Command, Say, Session


class Practice(Session):
    def __init__(self, start: Transcript, limits: Limits, saver: Saver, say: Say, warns: bool, is_free: bool) -> None:
        """`is_free` lifts Moojub's forced play, which leaves a player nothing to choose."""
        super().__init__(limits, saver, say)
        self.deal = replace(start.deal, rules=start.deal.solitaire.with_every_choice().rules) if is_free else start.deal
        require_legal(self.deal, start.moves)
        self.given = start.moves
        self.game, self.coach, self.warns = Game(self.deal), Coach(self.deal, limits), warns
        for move in start.moves:
            self.game.play(move)
        self.commands = {
            "hint": Command(self.hint, "", "the next step of a win, with every card known")
        } | self.commands
        if not can_be_reviewed(self.deal):
            del self.commands["chances"]

    @property
    def position(self) -> Deal:
        return self.game.position

    @property
    def moves(self) -> tuple[str, ...]:
        return self.game.moves

    @property
    def points(self) -> int | None:
        return self.game.points

    def seen(self) -> Deal:
        return as_seen(self.deal, self.moves)

    def save(self) -> None:
        self.saver.save(Transcript(self.deal, self.moves))

    def how_to_go_on(self) -> str:
        """Without the cards, which would spoil the game."""
        moves = ", ".join(self.moves)
        first = "`restart`, and then " if self.given else ""
        return f"To go on later, begin in the same way, and type {first}this line:\n{moves}" if moves else ""

    def status(self) -> str:
        return "win" if self.game.won else "playing"

    def open(self) -> None:
        self.say(heading(self.deal), tone="heading")
        self.say("Type a move, such as `7h 3`, `as up` or `d`; or `hint`, `undo` or `help`.")
        if self.warns and not (found := self.coach.outcome(self.moves)).verdict.is_win:
            self._say_why_not(found.verdict, found.reason)
        super().open()

    def act(self, action: str) -> None:
        if action == "undo":
            self.game.undo()
            return
        require_few_moves(len(self.moves) + 1)
        before = self.coach.outcome(self.moves) if self.warns else None
        self.game.play(action)
        if before and (before.verdict.is_win or self.deal.solitaire.is_for_money):
            self._warn(action, before, self.coach.outcome(self.moves))

    def _warn(self, action: str, before: SearchOutcome, after: SearchOutcome) -> None:
        cost = dollars(CARD * ((before.score or 0) - (after.score or 0)))
        if before.verdict.is_win and not after.verdict.is_win:
            lost = f"Warning: that threw the win away ({action_words(action)}). `undo` takes it back."
            self.say(f"It may be lost: {after.reason}." if after.verdict is Verdict.UNKNOWN else lost, tone="doubt")
        if self.deal.solitaire.is_for_money and after.optimal and (after.score or 0) < (before.score or 0):
            self.say(f"Warning: with every card known, this move costs {cost}.", tone="doubt")

    def show(self) -> None:
        self.show_table()
        if self.game.won:
            self.say(f"Won in {len(self.moves) - self.moves.count('redeal')} moves!", tone="good")
        elif not self.game.legal_moves():
            self.say(f"No move is left, with {self.game.score} cards up.")

    def hint(self) -> None:
        found = self.coach.outcome(self.moves)
        if found.verdict.is_win or (found.moves and self.deal.solitaire.is_for_money):
            told = [one._replace(effect="", reached="") for one in narrate(self.position, found.moves or ())]
            self.say(f"{next(steps_of(told))[1]}.")
        else:
            self._say_why_not(found.verdict, found.reason)
            if found.optimal and self.deal.solitaire.is_for_money:
                self.say("No line gains another card.")

    def _say_why_not(self, verdict: Verdict, reason: str | None) -> None:
        if verdict is Verdict.UNKNOWN:
            self.say(f"No win was found: {reason}.")
        elif number := self.coach.losing_move(self.moves):
            lost = f"Move {number} threw the win away: {action_words(self.moves[number - 1])}."
            self.say(f"{lost} `undo {len(self.moves) - number + 1}` goes back to before it.")
        else:
            self.say("The game cannot be won from here." if self.moves else "This deal cannot be won.")

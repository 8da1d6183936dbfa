"""The terminal's view of a game, led or practised: it turns each line into events, saves, and shows the result."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple, Protocol

from solitaire_solver.analysis.klondike.hints import hint
from solitaire_solver.formats.text.narration import action_words, chance_rows
from solitaire_solver.formats.text.partial_moves import TURN, partial_move_from
from solitaire_solver.formats.text.resolving import matching_moves, turn_of_the_stock, why_none_fits
from solitaire_solver.formats.transcripts.saving import Saver
from solitaire_solver.games.cards import pretty
from solitaire_solver.games.deal import Deal, doubts_in_words
from solitaire_solver.games.moves import points_of
from solitaire_solver.games.points import points_words
from solitaire_solver.guide.events import Event, MakeMove, Restart, Undo
from solitaire_solver.guide.state import GuidedGame
from solitaire_solver.support.errors import IllegalMoveError, InputError, quoted
from solitaire_solver.support.limits import Limits

from .typed import moves_typed, number_typed

MOVES_HELP = "7h 3, 7h on 8s, as up, d", "a move: to a column, onto a card, to the foundations; turn the stock"
OTHER_NAMES = {"?": "help", "h": "hint", "u": "undo", "back": "undo", "q": "quit", "exit": "quit", "correct": "fix"}

Ask = Callable[[str], str | None]  # None at the end of the input


class Say(Protocol):
    def __call__(self, *lines: str, tone: str = "") -> None:
        """Print lines. `tone` is `heading`, `good`, `bad`, `doubt` or none."""


class Command(NamedTuple):
    run: Callable[..., None]
    arguments: str  # an optional one is in brackets
    about: str

    def takes(self, count: int) -> bool:
        words = self.arguments.split()
        return sum("[" not in word for word in words) <= count <= len(words)


class Session(ABC):
    """A game at the prompt. Open it, hand it each line until it is over, and close it. It answers through `say`."""

    def __init__(self, limits: Limits, saver: Saver, say: Say) -> None:
        self.limits, self.saver, self.say = limits, saver, say
        self.has_quit = False
        self.choices: list[str] = []  # the moves that the last line may have meant
        self.commands = {
            "undo": Command(self.undo, "[N]", "take back the last move, or N"),
            "restart": Command(self.restart, "", "take back every move"),
            "chances": Command(self.chances, "", "each move's chance to win, or its dollars, without peeking or undo"),
            "table": Command(self.show, "", "show the table again"),
            "help": Command(self.help, "", "this list"),
            "quit": Command(self.quit, "", "stop; so do Ctrl-C and Ctrl-D"),
        }

    @property
    @abstractmethod
    def state(self) -> GuidedGame: ...

    @abstractmethod
    def apply(self, *events: Event) -> None: ...

    @abstractmethod
    def seen(self) -> Deal:
        """The position, with `??` for what the player has not seen."""

    @abstractmethod
    def save(self) -> None: ...

    @abstractmethod
    def show(self) -> None: ...

    @abstractmethod
    def status(self) -> str:
        """`playing`, `win`, `lost` or `unknown`."""

    @property
    def position(self) -> Deal:
        return self.state.position

    @property
    def moves(self) -> tuple[str, ...]:
        return self.state.transcript.moves

    def question(self) -> str:
        return "Which? " if self.choices else "> "

    def completions(self) -> list[str]:
        return [*self.commands, *self.position.solitaire.referee().legal_moves()]

    def open(self) -> None:
        self.show()

    def show_table(self) -> None:
        points = points_of(*self.state.transcript)
        score = [] if points is None else [f"Score: {points_words(self.position, points)}", ""]
        self.say("", *self.position.solitaire.table(), "", *score)

    def is_over(self) -> bool:
        return self.has_quit or bool(self.state.game and self.position.solitaire.referee().is_won())

    def take(self, line: str) -> None:
        before, choices, self.choices = (self.state.transcript, not self.state.game), self.choices, []
        try:
            self.obey({str(number): move for number, move in enumerate(choices, 1)}.get(line.strip(), line))
        except InputError as error:
            words = self.words_for(error)
            self.say(f"{words[0].upper()}{words[1:]}.", tone="doubt")
        finally:
            self.save()
        if kept := self.saver.newly_kept():
            self.say(f"The game as it stood is kept in {kept}, for `analyze`.")
        if before != (self.state.transcript, not self.state.game):
            self.show()

    def words_for(self, error: InputError) -> str:
        return str(error)

    def how_to_go_on(self) -> str:
        """What to tell someone who leaves a game that is in no file."""
        return f"To go on later, put these lines in a file and give it to `play`:\n\n{self.saver.text()}"

    def close(self) -> None:
        if not self.saver.game:
            self.say("\nNo game was begun, so nothing is saved.")
        elif not self.position.solitaire.referee().is_won():
            saved = f"The game is saved in {self.saver.path}; give that to `play` to go on."
            self.say(f"\n{saved if self.saver.is_saved else self.how_to_go_on()}")

    def obey(self, line: str) -> None:
        name, *arguments = line.lower().split() or [""]
        name = OTHER_NAMES.get(name, name)
        if not (command := self.commands.get(name)):
            self.take_other(line)
        elif command.takes(len(arguments)):
            command.run(*arguments)
        else:
            raise InputError(f"write `{f'{name} {command.arguments}'.strip()}`")

    def take_other(self, line: str) -> None:
        """Obey a line that is no command."""
        moves = moves_typed(line)
        if line.strip() and not moves:
            raise InputError(f"{quoted(line.strip())} is not a card, a move or a command; `help` lists them")
        for move in moves:
            if self.choices:
                raise InputError("choose first; the moves after that one have not been made")
            self.move(move)

    def move(self, text: str) -> None:
        game = self.position.solitaire
        if not (partial := partial_move_from(text, at_a_prompt=True)):
            moves = [turn_of_the_stock(game) if text == TURN or (text != "redeal" and game.position.stock) else text]
        elif partial.card and partial.card not in self._face_up():
            raise InputError(f"{pretty(partial.card)} is not face up")
        elif not (moves := matching_moves(partial, game)):
            raise InputError(f"that cannot be played: {why_none_fits(partial, game.position)}")
        if len(moves) > 1:
            self.choices = moves
            self.say(*(f"  {number}: {action_words(move)}" for number, move in enumerate(moves, 1)))
            return
        try:
            game.referee().play(moves[0])
        except IllegalMoveError as error:
            raise InputError(f"that cannot be played: {error}") from None
        self.apply(MakeMove(moves[0]))

    def _face_up(self) -> set[str]:
        return {spot.card for spot in self.position.solitaire.picture().spots if spot.face_up}

    def undo(self, count: str = "1") -> None:
        self.apply(Undo(number_typed(count, range(1, len(self.moves) + 1)) if self.moves else 1))

    def restart(self) -> None:
        if self.moves:
            self.saver.keep_the_attempt()
        self.apply(Restart())

    def chances(self) -> None:
        found = hint(self.seen(), limits=self.limits)
        self.say(*chance_rows(found.options, found.mean_points) or ["No move is left."])
        if reason := found.reason or (self.seen().unsure and doubts_in_words(self.seen().unsure)):
            self.say(f"These are rough, as {reason}.")

    def help(self) -> None:
        rows = [MOVES_HELP, *((f"{name} {it.arguments}", it.about) for name, it in self.commands.items())]
        self.say(*(f"  {typed:26} {about}" for typed, about in rows))

    def quit(self) -> None:
        self.has_quit = True

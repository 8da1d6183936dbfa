"""What a guided game and practice share: saving, typed moves, and the commands."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple, Protocol

from solitaire_solver.analysis.klondike.hints import hint
from solitaire_solver.formats.text.moves import standard_words, typed_moves_on
from solitaire_solver.formats.text.narration import action_words, chance_rows, points_words
from solitaire_solver.formats.text.partial_moves import TURN, partial_move_from
from solitaire_solver.formats.text.resolving import matching_moves, turn_of_the_stock, why_none_fits
from solitaire_solver.formats.text.words import BRACKETS, label_and_words, with_standard_cards
from solitaire_solver.formats.transcripts.saving import Saver
from solitaire_solver.games.cards import pretty
from solitaire_solver.games.deal import Deal
from solitaire_solver.support.errors import IllegalMoveError, InputError, quoted
from solitaire_solver.support.limits import Limits

MOVES_HELP = "7h 3, 7h on 8s, as up, d", "a move: to a column, onto a card, to the foundations; turn the stock"
OTHER_NAMES = {"?": "help", "h": "hint", "u": "undo", "back": "undo", "q": "quit", "exit": "quit", "correct": "fix"}


class Say(Protocol):
    def __call__(self, *lines: str, tone: str = "") -> None:
        """`tone` is `heading`, `good`, `bad`, `doubt` or none."""


class Command(NamedTuple):
    run: Callable[..., None]
    arguments: str  # an optional one is in brackets
    about: str

    def takes(self, count: int) -> bool:
        words = self.arguments.split()
        return sum("[" not in word for word in words) <= count <= len(words)


class Session(ABC):
    """A front end opens it, hands it each line that is typed until it is over, and closes it. It answers by `say`."""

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
    def position(self) -> Deal: ...

    @property
    @abstractmethod
    def moves(self) -> tuple[str, ...]: ...

    @property
    @abstractmethod
    def points(self) -> int | None: ...

    @abstractmethod
    def seen(self) -> Deal:
        """The position, with `??` for what the player has not seen."""

    @abstractmethod
    def act(self, action: str) -> None:
        """A legal move, or `undo`."""

    @abstractmethod
    def save(self) -> None: ...

    @abstractmethod
    def show(self) -> None: ...

    @abstractmethod
    def status(self) -> str:
        """As that of an `Advice`."""

    def question(self) -> str:
        return "Which? " if self.choices else "> "

    def completions(self) -> list[str]:
        return [*self.commands, *self.position.solitaire.referee().legal_moves()]

    def open(self) -> None:
        self.show()

    def show_table(self) -> None:
        points = [] if self.points is None else [f"Score: {points_words(self.position, self.points)}", ""]
        self.say("", *self.position.solitaire.table(), "", *points)

    def is_over(self) -> bool:
        return self.has_quit or self.position.solitaire.referee().is_won()

    def take(self, line: str) -> None:
        before, choices, self.choices = (self.position, self.moves), self.choices, []
        try:
            self.obey({str(number): move for number, move in enumerate(choices, 1)}.get(line.strip(), line))
        except InputError as error:
            self.say(f"{str(error)[0].upper()}{str(error)[1:]}.", tone="doubt")
        finally:
            self.save()
        if kept := self.saver.newly_kept():
            self.say(f"The game as it stood is kept in {kept}, for `analyze`.")
        if before != (self.position, self.moves):
            self.show()

    def how_to_go_on(self) -> str:
        """With a game that is in no file."""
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
        """A line that is no command."""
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
        self.act(moves[0])

    def _face_up(self) -> set[str]:
        return {spot.card for spot in self.position.solitaire.picture().spots if spot.face_up}

    def undo(self, count: str = "1") -> None:
        if not self.moves:
            raise InputError("there is no move to take back")
        for _ in range(number_up_to(len(self.moves), count)):
            self.act("undo")

    def restart(self) -> None:
        if self.moves:
            self.saver.keep_the_attempt()
        self.undo(str(len(self.moves)))

    def chances(self) -> None:
        found = hint(self.seen(), limits=self.limits)
        self.say(*chance_rows(found.options, found.mean_points) or ["No move is left."])
        if found.reason:
            self.say(f"These are rough, as {found.reason}.")

    def help(self) -> None:
        rows = [MOVES_HELP, *((f"{name} {it.arguments}", it.about) for name, it in self.commands.items())]
        self.say(*(f"  {typed:26} {about}" for typed, about in rows))

    def quit(self) -> None:
        self.has_quit = True


def moves_typed(line: str) -> list[str]:
    text = standard_words(line)
    return [text] if partial_move_from(text, at_a_prompt=True) else typed_moves_on(line)


def number_up_to(most: int, word: str) -> int:
    if word not in map(str, range(1, most + 1)):
        raise InputError(f"give a number from 1 to {most}, not {quoted(word)}")
    return int(word)


def cards_typed(line: str) -> list[str]:
    """Its words, with each card in standard form."""
    words = label_and_words(line.replace(":", " ").replace("=", " "))[1]
    return with_standard_cards([word for word in words if word not in BRACKETS])

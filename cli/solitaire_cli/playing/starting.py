"""Decides from the arguments whether a game is led or practised, and begins it."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from solitaire_solver import Rules
from solitaire_solver.formats.deals.assembly import LEFT_TO_DRAW
from solitaire_solver.formats.transcripts.reading import transcript_from
from solitaire_solver.formats.transcripts.saving import Saver
from solitaire_solver.games.deal import Deal
from solitaire_solver.games.moves import Transcript
from solitaire_solver.games.registry import game_of
from solitaire_solver.games.rules import rules_from
from solitaire_solver.guide.guide import Guide
from solitaire_solver.support.errors import ErrorKind, InputError
from solitaire_solver.support.limits import Limits

from ..arguments import DealArguments
from . import protocol
from .led import LedSession
from .practice import PracticeSession
from .session import Say, Session

Ask = Callable[[str], str | None]  # None at the end of the input


def run(
    given: DealArguments, undo: bool, warn: bool, limits: Limits, output: Path | None, force: bool, say: Say, ask: Ask
) -> Session:
    """Begin a game with a person. With --undo, a saved game is led as before, even once all its cards are known."""
    try:
        game = _game_in(given)
    except InputError as error:
        if error.kind is not ErrorKind.NO_STOCK:
            raise
        game = transcript_from(
            str(given.source.content), {**given.settings, LEFT_TO_DRAW: _left_to_draw(error, say, ask)}
        )
    saver = Saver(output, given.file, force)
    is_led = not game or game.deal.has_unseen_cards() or (undo and game.deal.seed is None and not warn)
    session: Session
    if game and not (is_led and _can_be_led(game)):
        session = PracticeSession(game, limits, saver, say, warn, is_free="play" not in given.settings)
    else:
        session = LedSession(_guide(given, game, undo, warn, limits), limits, saver, say)
    session.save()  # so that a file that is refused ends it before it begins
    return session


def converse(
    given: DealArguments,
    undo: bool,
    warn: bool,
    limits: Limits,
    output: Path | None,
    force: bool,
    answers: Iterator[str],
) -> Iterator[dict[str, Any]]:
    """Play a game with another program, which gets these messages and sends the `answers`."""
    game, saver = _game_in(given), Saver(output, given.file, force)
    if game and not _can_be_led(game):
        yield protocol.answer_at_once(game, limits, saver)
    else:
        yield from protocol.converse(_guide(given, game, undo, warn, limits), answers, saver)


def _game_in(given: DealArguments) -> Transcript | None:
    if given.file == "-":
        raise InputError("`play` reads its answers from standard input, so the game must come from a file")
    return given.source.transcript() if given.file or given.seed or given.shuffle else None


def _left_to_draw(error: InputError, say: Say, ask: Ask) -> int:
    while (line := ask("How many cards are left to draw> ")) is not None and line.strip().lower() not in ("q", "quit"):
        if line.strip() in map(str, range(error.facts["missing"] + 1)):
            return int(line)
        say(f"Give a number from 0 to {error.facts['missing']}.", tone="doubt")
    raise error


def _can_be_led(game: Transcript) -> bool:
    return isinstance(game.deal.rules, Rules)


def _guide(given: DealArguments, game: Transcript | None, undo: bool, warn: bool, limits: Limits) -> Guide:
    table, moves = game or (rules_from(given.settings), ())
    if not isinstance(table, Deal | Rules):
        raise InputError(f"{game_of(table).name.capitalize()} is played on a known deal: give a file or --seed")
    if warn:
        raise InputError("--warn is for practice at the terminal, on a deal whose cards are all known")
    return Guide(table, moves, undo=undo, limits=limits)

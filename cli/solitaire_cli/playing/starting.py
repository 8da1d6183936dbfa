"""Decides from the arguments whether a game is led or practised, and begins it."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from solitaire_solver import Rules
from solitaire_solver.formats.deals.unsure import LEFT_TO_DRAW
from solitaire_solver.formats.transcripts.reading import transcript_from
from solitaire_solver.formats.transcripts.saving import Saver
from solitaire_solver.games.deal import Deal
from solitaire_solver.games.klondike.position import STOCK_SIZE
from solitaire_solver.games.moves import Transcript
from solitaire_solver.games.registry import game_of
from solitaire_solver.games.rules import rules_from
from solitaire_solver.guide.entry import TableEntry, klondike_rules
from solitaire_solver.guide.guide import Guide
from solitaire_solver.guide.scanned import entry_from, entry_of_a_file
from solitaire_solver.guide.state import GuidedGame
from solitaire_solver.support.errors import ErrorKind, InputError
from solitaire_solver.support.limits import Limits
from solitaire_solver.support.overwriting import refuse_inputs
from solitaire_solver.vision.scan import Scan

from ..arguments import DealArguments
from ..scan_text import notes_on_the_last_of, remarks_on, table_lines
from . import protocol
from .led import LedSession
from .practice import Coaching, PracticeSession
from .session import Ask, Say, Session
from .typed import number_typed

if TYPE_CHECKING:
    from solitaire_solver.vision.recordings.recording import Recording
    from solitaire_solver.vision.recordings.watching import Watcher


def run(
    given: DealArguments,
    undo: bool,
    coaching: Coaching,
    limits: Limits,
    output: Path | None,
    force: bool,
    say: Say,
    ask: Ask,
) -> Session:
    """Begin a game with a person. With --undo, a saved game is led as before, even once all its cards are known."""
    if entry := _entry_of_a_picture(given):
        return _begin_with(entry, given, undo, coaching, limits, _saver(given, output, force), say)
    if given.file != "-" and given.watcher:
        given.recording = _settled(given, given.watcher, say, ask)
    try:
        game = _game_in(given)
    except InputError as error:
        if error.kind is not ErrorKind.NO_STOCK:
            raise
        game = transcript_from(
            str(given.source.content), {**given.settings, LEFT_TO_DRAW: _left_to_draw(error, say, ask)}
        )
    saver = _saver(given, output, force)
    if game and not game.moves and (entry := entry_of_a_file(game.deal)):
        return _begin_with(entry, given, undo, coaching, limits, saver, say)
    is_led = (
        not game
        or bool(given.recording)
        or game.deal.has_unseen_cards()
        or (undo and game.deal.seed is None and not any(coaching))
    )
    session: Session
    if game and not (is_led and _can_be_led(game)):
        session = PracticeSession(game, limits, saver, say, coaching, is_free="play" not in given.settings)
    else:
        session = LedSession(_guide(given, game, undo, coaching, limits), limits, saver, say)
    session.save()  # so that a file that is refused ends it before it begins
    return session


def _settled(given: DealArguments, watcher: "Watcher", say: Say, ask: Ask) -> "Recording":
    """The last game of a recording, once the player has said what its pictures leave open about the stock."""
    draw, game = None, watcher.recording(given.left_to_draw)
    while {"draw", "stock"} & set(game.unsure):
        is_of_the_draw = "draw" in game.unsure
        question = (
            "How many cards does a draw turn, 1 or 3> " if is_of_the_draw else "How many cards are left to draw> "
        )
        if (line := ask(question)) is None or line.strip().lower() in ("q", "quit"):
            break
        try:
            number = number_typed(line.strip(), range(STOCK_SIZE + 1))
            game = watcher.recording(given.left_to_draw, number) if is_of_the_draw else watcher.recording(number, draw)
            draw = game.rules.draw
        except InputError as error:
            say(f"{str(error).capitalize()}.", tone="doubt")
    say(*notes_on_the_last_of(game), tone="doubt")
    return game


def _saver(given: DealArguments, output: Path | None, force: bool) -> Saver:
    if output and given.file and (isinstance(given.content, Scan) or given.watcher):
        refuse_inputs(output, *given.files)
    return Saver(output, given.file, force)


def _entry_of_a_picture(given: DealArguments) -> TableEntry | None:
    if given.file in (None, "-") or not isinstance(scan := given.content, Scan):
        return None
    entry = entry_from(scan, klondike_rules(rules_from(given.settings)), "draw" in given.settings, confirms=False)
    if given.left_to_draw is not None and scan.waste:
        entry = replace(entry, answers={**entry.answers, "stock": (given.left_to_draw,)})
    return entry


def _begin_with(
    entry: TableEntry, given: DealArguments, undo: bool, coaching: Coaching, limits: Limits, saver: Saver, say: Say
) -> Session:
    guide = _guide(given, None, undo, coaching, limits)
    guide.state = GuidedGame.from_entry(entry, undo)
    as_read = [*table_lines(given.content), *remarks_on(given.content, ())] if isinstance(given.content, Scan) else []
    session = LedSession(guide, limits, saver, say, as_read)
    session.save()
    return session


def converse(
    given: DealArguments,
    undo: bool,
    coaching: Coaching,
    limits: Limits,
    output: Path | None,
    force: bool,
    answers: Iterator[str],
) -> Iterator[dict[str, Any]]:
    """Play a game with another program, which gets these messages and sends the `answers`."""
    game, saver = _game_in(given), _saver(given, output, force)
    if game and not _can_be_led(game):
        yield protocol.answer_at_once(game, limits, saver)
    else:
        yield from protocol.converse(_guide(given, game, undo, coaching, limits), answers, saver)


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


def _guide(given: DealArguments, game: Transcript | None, undo: bool, coaching: Coaching, limits: Limits) -> Guide:
    table, moves = game or (rules_from(given.settings), ())
    if not isinstance(table, Deal | Rules):
        raise InputError(f"{game_of(table).name.capitalize()} is played on a known deal: give a file or --seed")
    if any(coaching):
        option = "--warn" if coaching.warns else "--peek"
        raise InputError(f"{option} is for practice at the terminal, on a deal whose cards are all known")
    return Guide(table, moves, undo=undo, limits=limits)

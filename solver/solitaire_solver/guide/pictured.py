"""A game that is being led, brought up to date by a screenshot of it."""

from dataclasses import replace

from ..games.klondike.hidden.view import in_sight
from ..games.moves import Transcript, moves_in_common
from ..support.errors import InputError, counted
from ..vision.recordings.resuming import resumed
from ..vision.scanning import Looking
from .led import LedGame
from .notes import Notes
from .state import GuidedGame


def after_a_screenshot(state: GuidedGame, size: tuple[int, int]) -> Looking[GuidedGame]:
    """The screenshot stands for every move and card since the last one that was given, advised or not."""
    if not state.led or state.to_replay:
        raise InputError("the first table must be whole before a screenshot can bring it up to date")
    game = state.led.before_the_waiting_step()
    start, moves = yield from resumed(game.notes.start, game.notes.moves, game.plan, size)
    return state.with_game(_caught_up(state.led, Notes.of(start, moves)))


def what_it_added(before: Transcript, after: Transcript) -> str:
    """Says how many draws were counted, as one whose cards no screenshot has cannot be seen."""
    if after == before:
        return "The screenshot shows the table as it is here."
    draws = after.moves[moves_in_common(before.moves, after.moves) :].count("draw")
    return (
        f"The game is now as in your screenshot, after {counted(draws, 'draw')}."
        if draws
        else "The game is now as in your screenshot."
    )


def _caught_up(game: LedGame, notes: Notes) -> LedGame:
    """The game as these notes have it. The rest of its plan stands, if they follow it and have no new card."""
    old = game.notes.moves
    kept = moves_in_common(old, notes.moves)
    unseen = set(notes.start.unseen())
    new = [card for card in game.notes.start.unseen() if card not in unseen]
    said = [*game.said, *["undo"] * (len(old) - kept)]
    for index in range(kept, len(notes.moves) + 1):
        before, after = notes.positions[max(0, index - 1)], notes.positions[index]
        said += notes.moves[index - 1 : index] if index > kept else ()
        said += [
            card for card in in_sight(after, len(after.waste) - len(before.waste)) if card in new and card not in said
        ]
    return replace(game, notes=notes, said=tuple(said), plan=plan_left(game, notes), last_step=1)


def plan_left(game: LedGame, notes: Notes) -> tuple[str, ...]:
    if (notes.start.position.cards(), notes.start.rules) != (game.notes.start.position.cards(), game.notes.start.rules):
        return ()
    moves = game.notes.moves
    for done, action in enumerate(game.plan):
        if moves == notes.moves:
            return game.plan[done:]
        moves = () if action == "restart" else moves[:-1] if action == "undo" else (*moves, action)
    return ()

"""Puzzles at the terminal: a position, a move, and its grade."""

from collections.abc import Iterable

from solitaire_solver.analysis.klondike.hints import hint
from solitaire_solver.analysis.klondike.puzzles import choice_of, graded
from solitaire_solver.formats.text.narration import action_words
from solitaire_solver.formats.text.partial_moves import partial_move_from
from solitaire_solver.formats.text.resolving import matching_moves, turn_of_the_stock, why_none_fits
from solitaire_solver.games.deal import Deal
from solitaire_solver.support.errors import InputError, quoted
from solitaire_solver.support.limits import Limits

from .session import Ask, Say
from .typed import moves_typed


def ask_puzzles(puzzles: Iterable[tuple[Deal, str | None]], limits: Limits, say: Say, ask: Ask) -> bool:
    """Each comes with its obvious move, if it has one. Returns whether no answer was wrong."""
    kinds = []
    for seen, obvious in puzzles:
        say(seen.heading, tone="heading")
        say("", *seen.solitaire.board(), "", "What is the best move? Type it, as in `7h 3`, `as up` or `d`.")
        advice, kind = hint(seen, limits=limits), "open"
        while kind == "open" and (line := ask("> ")) is not None and line.strip().lower() not in ("q", "quit"):
            try:
                kind, words = graded(seen, advice, _move_in(line, seen), obvious)
            except InputError as error:
                words = f"{str(error)[0].upper()}{str(error)[1:]}."
            say(words, "", tone={"right": "good", "wrong": "bad"}.get(kind, "doubt"))
        if kind == "open":
            break
        kinds.append(kind)
    if kinds[1:]:
        say(f"{kinds.count('right')} of {len(kinds)} right.")
    return "wrong" not in kinds


def _move_in(line: str, seen: Deal) -> str:
    if len(typed := moves_typed(line)) != 1:
        raise InputError(f"{quoted(line.strip())} is not one move")
    game = seen.solitaire
    if not (partial := partial_move_from(typed[0], at_a_prompt=True)):
        moves = [move for move in [turn_of_the_stock(game)] if move in game.referee().legal_moves()]
    elif not (moves := matching_moves(partial, game)):
        raise InputError(f"that cannot be played: {why_none_fits(partial, game.position)}")
    if len(set(map(choice_of, moves))) != 1:
        raise InputError(
            f"say which: {' or '.join(map(action_words, moves))}" if moves else "the stock cannot be turned"
        )
    return moves[0]

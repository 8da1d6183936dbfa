"""Finds the moves from a game that a player has told of to a screenshot of it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...games.cards import PACK, SUIT, card_of, twin_of
from ...games.klondike.hidden.view import View
from ...games.klondike.notation import PILES
from ...games.klondike.position import COLUMNS
from ...support.errors import InputError
from ..scanning import Looking
from .beliefs import UNSEEN, told_of
from .board import DRAW, FOUNDATIONS, REDEAL, RESTART, UNDO, Board, History, Step
from .doubts import close_to_the_best, doubts_between, unordered_in
from .following import Follower
from .guesses import Guess
from .sightings import Sighter
from .transcribing import transcribed

_TAP_THEM = "give the moves since the last one by hand, or begin again from this screenshot"


def resumed(
    start: View, moves: Sequence[str], plan: Sequence[str], size: tuple[int, int]
) -> Looking[tuple[View, tuple[str, ...]]]:
    """The start with the cards that have shown since, and all the moves. Any part of the plan may have been followed."""
    sighting = yield from Sighter().screenshot(0, size)
    for is_mirrored in (False, True):
        follower = Follower([guess := _guess_of(start, moves, is_mirrored)])
        follower.see(sighting, tuple(_steps_of(plan, guess.history, is_mirrored)))
        if follower.is_settled and not follower.settled_doubts:
            break
    else:
        raise InputError(f"no few moves lead from the game here to that screenshot; {_TAP_THEM}")
    best, *others = close_to_the_best(follower.settled)
    game = transcribed(best)
    if not game or game.guess.history is not best.history or doubts_between(best, others):
        raise InputError(f"the screenshot does not show which moves were made; {_TAP_THEM}")
    before = start.position
    spans = [span for span in before.unordered if tuple(moves[: span[1]]) == game.moves[: span[1]]]
    unsure = *(doubt for doubt in before.unsure if doubt not in PACK), *game.unsure
    position = replace(
        game.start, current_pass=before.current_pass, unsure=unsure, unordered=(*spans, *unordered_in(game))
    )
    return View(position, start.rules), game.moves


def _guess_of(start: View, moves: Sequence[str], is_mirrored: bool) -> Guess:
    """Its cards are numbered as in the pack, with stand-ins for the unseen."""
    position, rules, order = start.filled(), start.rules, -1 if is_mirrored else 1
    foundations = ([card_of(rank + 1, suit) for rank in range(top)] for suit, top in enumerate(position.foundations))
    piles = *position.columns[::order], position.waste, position.stock[::-1], *foundations
    numbered = tuple(tuple(map(PACK.index, pile)) for pile in piles)
    history = History(
        Board(numbered, position.face_down[::order], rules.draw, rules.passes and rules.passes - position.current_pass)
    )
    for step in _steps_of(moves, history, is_mirrored):
        history = history.after(step, None)
    unseen, unsure = start.unseen(), position.unsure
    beliefs = (UNSEEN if card in unseen else told_of(card, *[twin_of(card)] * (card in unsure)) for card in PACK)
    return Guess(0, history, tuple(beliefs), rules, is_mirrored)


def _steps_of(actions: Sequence[str], history: History, is_mirrored: bool) -> Iterator[Step]:
    for action in actions:
        if action in ("undo", "restart"):
            step, history = (
                (UNDO, history.before or history) if action == "undo" else (RESTART, history.from_the_start()[0])
            )
        else:
            step = {"draw": DRAW, "redeal": REDEAL}.get(action) or _card_step(action, history.board, is_mirrored)
            history = history.after(step, None)
        yield step


def _card_step(move: str, board: Board, is_mirrored: bool) -> Step:
    card, *names = move.split()
    source, target = (
        FOUNDATIONS[SUIT[card]]
        if name == "f"
        else COLUMNS - 1 - PILES[name]
        if is_mirrored and name != "w"
        else PILES[name]
        for name in names
    )
    return Step(source, target, board.piles[source][::-1].index(PACK.index(card)) + 1)

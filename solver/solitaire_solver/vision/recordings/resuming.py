"""Finds the moves from a game that a player has told of to a screenshot of it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from ...games.cards import PACK, SUIT, card_of, twin_of
from ...games.klondike.hidden.view import View
from ...games.klondike.notation import PILES
from ...games.klondike.position import COLUMNS
from ...support.errors import InputError
from ..scanning import Looking
from .beliefs import UNSEEN, told_of
from .board import DRAW, FOUNDATIONS, REDEAL, RESTART, UNDO, Board, History, Step
from .doubts import close_to_the_best, doubts_between, unordered_in
from .fitting import Fitter
from .following import Follower
from .guesses import Guess
from .sightings import Sighter, Sighting
from .transcribing import transcribed

_TAP_THEM = "give the moves by hand, or begin again from it"


def resumed(
    start: View, moves: Sequence[str], plan: Sequence[str], size: tuple[int, int]
) -> Looking[tuple[View, tuple[str, ...]]]:
    """The start with the cards that have shown since, and all the moves. Any part of the plan may be among them."""
    sighting = yield from Sighter().screenshot(0, size)
    guess = min(
        (_guess_of(start, moves, is_mirrored) for is_mirrored in (False, True)),
        key=partial(_misfit_at_best, sighting, plan),
    )
    (follower := Follower([guess])).see(
        sighting, tuple(step for step, _ in _along(plan, guess.history, guess.is_mirrored))
    )
    if not follower.is_settled or follower.settled_doubts:
        raise InputError(f"that screenshot is of another game, or too many moves on; {_TAP_THEM}")
    # A draw whose cards the screenshot does not show would leave no trace, so the fewest draws are taken.
    best, *others = close_to_the_best(follower.settled)
    game = transcribed(best)
    if not game or game.guess.history is not best.history or set(doubts_between(best, others)) - {"stock", "w"}:
        raise InputError(f"the screenshot does not show which moves were made; {_TAP_THEM}")
    before = start.position
    spans = [span for span in before.unordered if tuple(moves[: span[1]]) == game.moves[: span[1]]]
    unsure = *(doubt for doubt in before.unsure if doubt not in PACK), *game.unsure
    position = replace(
        game.start, current_pass=before.current_pass, unsure=unsure, unordered=(*spans, *unordered_in(game))
    )
    return View(position, start.rules), game.moves


def _misfit_at_best(sighting: Sighting, plan: Sequence[str], guess: Guess) -> float:
    """Before or after the plan. It tells from which side the player has counted the columns."""
    fitter = Fitter(sighting, frozenset(), ())
    ends = guess.history, *(history for _, history in list(_along(plan, guess.history, guess.is_mirrored))[-1:])
    return min(sum(fit.misfit for fit in fitter.fits(guess._replace(history=end))) for end in ends)


def _guess_of(start: View, moves: Sequence[str], is_mirrored: bool) -> Guess:
    """Its cards are numbered as in the pack, with stand-ins for the unseen."""
    position, rules, order = start.filled(), start.rules, -1 if is_mirrored else 1
    foundations = ([card_of(rank + 1, suit) for rank in range(top)] for suit, top in enumerate(position.foundations))
    piles = *position.columns[::order], position.waste, position.stock[::-1], *foundations
    numbered = tuple(tuple(map(PACK.index, pile)) for pile in piles)
    history = History(
        Board(numbered, position.face_down[::order], rules.draw, rules.passes and rules.passes - position.current_pass)
    )
    *_, history = history, *(after for _, after in _along(moves, history, is_mirrored))
    unseen, unsure = start.unseen(), position.unsure
    beliefs = (UNSEEN if card in unseen else told_of(card, *[twin_of(card)] * (card in unsure)) for card in PACK)
    return Guess(0, history, tuple(beliefs), rules, is_mirrored)


def _along(actions: Sequence[str], history: History, is_mirrored: bool) -> Iterator[tuple[Step, History]]:
    for action in actions:
        if action in ("undo", "restart"):
            step, history = (
                (UNDO, history.before or history) if action == "undo" else (RESTART, history.from_the_start()[0])
            )
        else:
            step = {"draw": DRAW, "redeal": REDEAL}.get(action) or _card_step(action, history.board, is_mirrored)
            history = history.after(step, None)
        yield step, history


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

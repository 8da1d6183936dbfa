"""Replays what a player has said onto a game whose first table or rules have been corrected."""

from dataclasses import replace
from typing import NamedTuple

from ..games.cards import PACK, UNKNOWN
from ..games.klondike.hidden.view import View, in_sight
from ..games.klondike.referee import Referee
from ..games.klondike.rules import Rules
from ..games.verification import verification_of
from ..support.errors import InputError
from .led import LedGame
from .notes import Notes

_GOING_BACK = "undo", "restart"


class Replayed(NamedTuple):
    game: LedGame
    left: tuple[str, ...]  # what waits to be replayed, until a card is given that never was
    dropped: tuple[str, ...]  # the last moves of the player's own game, which do not fit


def replayed(game: LedGame, said: tuple[str, ...]) -> Replayed:
    """The game after these actions and cards. A line that does not fit is passed over until it is taken back."""
    dropped: list[str] = []
    for index, word in enumerate(said):
        is_card = word in PACK or word == UNKNOWN
        if word == "restart":
            dropped = []
        if dropped:
            dropped = dropped if is_card else dropped[:-1] if word == "undo" else [*dropped, word]
        elif not is_card and word not in _GOING_BACK and game.notes.awaited():
            if "the waste" not in game.notes.awaited():  # a card in a column still shows, and can be asked for
                return Replayed(game, said[index:], ())
            game, dropped = game.played(["undo"]), [game.notes.moves[-1], word]
        elif not is_card:
            try:
                game = game.played([word])
            except InputError:
                dropped = [word]
        elif word in game.notes.may_show() and game.notes.awaited():
            game = game.shown(word)
        elif game.notes.awaited():  # the cards that follow this one would be put in the wrong places
            game, dropped = game.played(["undo"]), [game.notes.moves[-1]]
    return Replayed(game, (), tuple(dropped))


def under(rules: Rules, game: LedGame, first_pass: int) -> Replayed:
    """The game under other rules, with as many of its moves as they allow."""
    notes, said, moves = game.notes, game.said, game.notes.moves
    if is_another_draw := rules.draw != notes.start.rules.draw:  # the cards that were drawn then lie elsewhere
        notes = notes.back_to(moves.index("draw") + 1 if "draw" in moves else len(moves))
        first = notes.start.position
        drawn = {*first.stock, *(first.waste[:-1] if "redeal" in (*said, *moves) or not said else ())}
        notes = notes.back_to(_before_a_move_of(drawn, notes.moves)).without(drawn)
    start = View(replace(notes.start.position, current_pass=min(first_pass, rules.passes or first_pass)), rules)
    illegal = verification_of(Referee(start.filled(), rules), notes.moves).illegal_move
    notes = Notes.of(start, notes.moves[: illegal - 1 if illegal else None])
    dropped = moves[len(notes.moves) :]
    said = as_said(notes, set(said)) if is_another_draw else (*said, *["undo"] * len(dropped))
    deal = replace(game.deal, piles=start.position, rules=rules)
    return Replayed(LedGame(deal, notes, said=said), (), dropped)


def _before_a_move_of(cards: set[str], moves: tuple[str, ...]) -> int:
    return next((index for index, move in enumerate(moves) if move[:2] in cards), len(moves))


def as_said(notes: Notes, learned: set[str]) -> tuple[str, ...]:
    """The moves that stand, each followed by the cards that it showed, of those that were `learned` in play."""
    said: list[str] = []
    known = learned - set(notes.start.unseen())
    for move, before, after in zip(notes.moves, notes.positions, notes.positions[1:], strict=False):
        shown = known - set(said)
        said += [move, *(card for card in in_sight(after, len(after.waste) - len(before.waste)) if card in shown)]
    return tuple(said)

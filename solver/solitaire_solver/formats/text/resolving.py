"""Finds the exact move that a partial move means in a position."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from ...games.cards import SUIT, Card, pretty
from ...games.interface import Piles
from ...games.registry import AnySolitaire
from ...support.errors import IllegalMoveError, InputError, quoted
from .moves import SINGLE_WORDS, is_exact
from .partial_moves import TURN, PartialMove, partial_move_from


def matching_moves(partial: PartialMove, game: AnySolitaire) -> list[str]:
    """The legal moves that fit. If none does, the move that it spells out, for the referee to name the rule."""
    legal = game.referee().legal_moves()
    if fitting := [move for move in legal if " " in move and _fits(partial, move, game.position)]:
        return fitting
    spelled = _spelled_out(partial, game.position)
    return [spelled] if spelled and spelled not in legal else []


def turn_of_the_stock(game: AnySolitaire) -> str:
    return next((move for move in game.referee().legal_moves() if move in SINGLE_WORDS), "redeal")


def why_none_fits(partial: PartialMove, position: Piles) -> str:
    if partial.host and partial.host not in [*map(_top, position.columns), *position.foundation_tops()]:
        return f"{pretty(partial.host)} is not on top of a column or a foundation"
    return "no legal move fits it"


def exact_moves(start: AnySolitaire, moves: Iterable[str]) -> list[str]:
    """The moves with each partial one made exact, as far as the first that is illegal."""
    exact = list(moves)
    if all(map(is_exact, exact)):
        return exact
    referee = start.referee()
    with suppress(IllegalMoveError):
        for index, move in enumerate(exact):
            if not is_exact(move):
                exact[index] = _exact_move(move, index + 1, replace(start, position=referee.position()))
            referee.play(exact[index])
    return exact


def _exact_move(text: str, number: int, game: AnySolitaire) -> str:
    if not (partial := partial_move_from(text)):
        return turn_of_the_stock(game) if text == TURN else text
    moves = matching_moves(partial, game)
    if len(moves) == 1:
        return moves[0]
    fault = f"may be `{'` or `'.join(moves)}`; write one of them" if moves else "cannot be played: "
    raise InputError(f"move {number}, {quoted(text)}, {fault}{'' if moves else why_none_fits(partial, game.position)}")


def _top(pile: tuple[Card, ...]) -> Card | None:
    return pile[-1] if pile else None


def _is(pile: str, named: str | None) -> bool:
    return named in (None, pile, pile[0], pile[1:])


def _fits(partial: PartialMove, move: str, position: Piles) -> bool:
    card, source, target = move.split()
    tops = position.foundation_tops()
    if target == "f":
        host = next((top for top in tops if SUIT[top] == SUIT[card]), None)
    else:
        index = int(target[1:]) - 1
        host = _top(position.columns[index] if target[0] == "t" else tuple(tops[index : index + 1]))
    is_target = _is(target, partial.target) or (partial.target == "empty" and target != "f" and not host)
    return partial.card in (None, card) and _is(source, partial.source) and is_target and partial.host in (None, host)


def _spelled_out(partial: PartialMove, position: Piles) -> str | None:
    columns = {f"t{number}": column for number, column in enumerate(position.columns, 1)}
    piles = columns | {"w": position.waste, "f": tuple(position.foundation_tops())}
    source, target = (f"t{pile}" if pile and pile.isdigit() else pile for pile in (partial.source, partial.target))
    card = partial.card or _top(piles.get(source or "", ()))
    source = source or next((name for name, pile in piles.items() if card in pile), None)
    if partial.host or target == "empty":
        target = next((name for name, column in columns.items() if _top(column) == partial.host), None)
    return f"{card} {source} {target}" if card and source and target else None

"""Puts a deal's moves before its referee."""

from collections.abc import Iterable
from typing import Any

from .deals.deal import Deal
from .errors import InputError
from .games.refereeing import Referee, Verification, replayed


def referee_after(deal: Deal, moves: Iterable[str]) -> Referee[Any]:
    referee = deal.solitaire.referee()
    for move in moves:
        referee.play(move)
    return referee


def verify(deal: Deal, moves: Iterable[str]) -> Verification:
    """Replay the moves under the deal's rules."""
    deal.require_every_card()
    return replayed(deal.solitaire.referee(), moves)


def require_legal(deal: Deal, moves: Iterable[str]) -> None:
    if (seen := verify(deal, moves)).illegal_move:
        raise InputError(seen.reason)


def deal_after(deal: Deal, moves: Iterable[str]) -> Deal:
    """The game under way after some legal moves."""
    return Deal(referee_after(deal, moves).position(), deal.rules)

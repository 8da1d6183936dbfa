"""One game of one player, who does not see the hidden cards."""

from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Any

from ...formats.deals.writing import cards_text
from ...games.deal import Deal, require_klondike
from ...games.klondike.hidden.view import Dealer
from ...games.moves import points_of
from ...games.outcomes import Verdict, length_of
from ...games.result import deal_fields, flat_row
from ...games.solve import verdict_of
from ...support.errors import counted
from ...support.workers.in_order import KILLED
from ...version import VERSION
from .players import AnyPlayer, FunctionPlayer

_verdict_of = lru_cache(maxsize=1)(verdict_of)  # the next player has the same deal


@dataclass(frozen=True, slots=True, repr=False)
class PlayedGame:
    """How a player fared. `verdict` is the deal's, with every card known, and `reason` explains any `fault`."""

    deal: Deal
    player: str
    won: bool
    score: int
    moves: tuple[str, ...]
    verdict: Verdict
    seconds: float = 0
    fault: str | None = None
    reason: str | None = None

    @property
    def length(self) -> int:
        return length_of(self.moves)

    @property
    def points(self) -> int | None:
        return points_of(self.deal, self.moves)

    def as_row(self) -> dict[str, Any]:
        """A flat row for a data frame, with the names of the CSV columns."""
        return flat_row(self.deal, game_fields(self), self.moves)

    def __repr__(self) -> str:
        ending = "wins" if self.won else f"ends with {counted(self.score, 'card')} up"
        fault = f", as {self.reason}" if self.fault else ""
        return f"<PlayedGame of {self.deal.name}: {self.player} {ending} after {counted(self.length, 'move')}{fault}>"


def game_fields(game: PlayedGame) -> dict[str, Any]:
    return deal_fields(game.deal) | {
        "player": game.player,
        "won": game.won,
        "score": game.score,
        "points": game.points,
        "length": game.length,
        "fault": game.fault,
        "reason": game.reason,
        "verdict": game.verdict.value,
        "seconds": round(game.seconds, 6),
        "version": VERSION,
    }


def _dealer_of(deal: Deal) -> Dealer:
    game = require_klondike(deal, "a simulated player")
    return Dealer(game.position, game.rules)


def play_game(deal: Deal, player: AnyPlayer | FunctionPlayer) -> tuple[PlayedGame, str | None]:
    """Plays the deal, and gives the game with a listing of the data files that the player has read."""
    # Not the deal's own seed, whose random numbers may be those that shuffled it.
    seed = f"player {cards_text(deal) if deal.seed is None else deal.seed}"
    for _ in range(2):  # as its process may have been killed from outside
        fault, seconds, data_files = player.play(dealer := _dealer_of(deal), Random(seed))
        if not fault or fault.kind != "killed":
            break
    won, score, moves = dealer.game.is_won(), dealer.game.score(), tuple(dealer.moves)
    verdict = Verdict.WINNABLE if won else _verdict_of(deal)
    return PlayedGame(deal, player.name, won, score, moves, verdict, seconds, *fault or ()), data_files


def abandoned_game(deal: Deal, player: str) -> PlayedGame:
    """A game that kills its worker: a loss, with no verdict, as that search might kill this process."""
    return PlayedGame(deal, player, False, _dealer_of(deal).game.score(), (), Verdict.UNKNOWN, 0, "killed", KILLED)

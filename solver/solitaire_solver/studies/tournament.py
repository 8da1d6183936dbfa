"""What a worker does with one game of `strategy`."""

from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import NamedTuple

from ..api.deal import Deal
from ..api.moves import points_of
from ..api.result import deal_fields
from ..api.solve import DEFAULT_LIMITS, verified_result
from ..batches.dealing import Dealing
from ..core.outcomes import Verdict, length_of
from ..klondike.hidden.view import Dealer
from ..result_files.result_file import Job
from ..result_files.rows import Row
from ..text.writing import cards_text
from ..version import VERSION
from ..workers.in_order import KILLED
from .players import AnyPlayer, Fault


class Turn(NamedTuple):
    job: Job
    player: str


@lru_cache(maxsize=1)  # for the next player
def _verdict_of(deal: Deal) -> Verdict:
    return verified_result(deal, "win", "auto", DEFAULT_LIMITS, verdict_only=True).verdict


@dataclass(frozen=True)
class Match(Dealing):
    players: dict[str, AnyPlayer]
    with_moves: bool
    drops_outdated: bool  # or else they are an objection

    def __call__(self, turn: Turn) -> Row:
        deal, player = self.deal_of(turn.job), self.players[turn.player]
        # Not the deal's own seed, whose random numbers may be those that shuffled it.
        random = Random(f"player {cards_text(deal) if deal.seed is None else deal.seed}")
        fault, seconds = player.play(dealer := Dealer(*deal.klondike()), random)
        verdict = Verdict.WINNABLE if dealer.game.is_won() else _verdict_of(deal)
        return self._row(turn, deal, dealer, fault, verdict, seconds)

    def abandon(self, turn: Turn) -> Row:
        """A game that kills its worker is lost. Whether the search for its verdict would kill this process is open."""
        deal = self.deal_of(turn.job)
        return self._row(turn, deal, Dealer(*deal.klondike()), Fault("killed", KILLED), Verdict.UNKNOWN, 0)

    def _row(
        self, turn: Turn, deal: Deal, dealer: Dealer, fault: Fault | None, verdict: Verdict, seconds: float
    ) -> Row:
        row = deal_fields(deal) | {
            "player": turn.player,
            "won": dealer.game.is_won(),
            "score": dealer.game.score(),
            "points": points_of(deal, dealer.moves),
            "length": length_of(dealer.moves),
            "fault": fault and fault.kind,
            "reason": fault and fault.reason,
            "verdict": verdict.value,
            "seconds": round(seconds, 6),
            "version": VERSION,
            "player_digest": self.players[turn.player].digest,
        }
        return row | self.origin(turn.job) | ({"moves": dealer.moves} if self.with_moves else {})

    def objection(self, row: Row) -> str | None:
        if not row.get("player"):
            return "it holds the results of a batch"
        if self.is_outdated(row) and not self.drops_outdated:
            return f"the code of {row['player']} has changed since it played (--force replaces only its games)"
        return None

    def is_outdated(self, row: Row) -> bool:
        return row["player"] in self.players and row.get("player_digest") != self.players[row["player"]].digest

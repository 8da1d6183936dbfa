"""What a worker does with one game of `strategy`."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import NamedTuple

from ...formats.deals.writing import cards_text
from ...formats.results.result_file import Job, Mismatch
from ...formats.results.rows import Row, is_generated
from ...games.deal import Deal, require_klondike
from ...games.klondike.hidden.view import Dealer
from ...games.moves import points_of
from ...games.outcomes import Verdict, length_of
from ...games.result import deal_fields
from ...games.solve import verdict_of
from ...support.workers.in_order import KILLED
from ...version import VERSION
from ..dealing import JobDealer
from .history import histories_in
from .players import AnyPlayer, Fault, GameReport

_HOW_IT_WENT = "won", "score", "length", "fault", "reason"
_OF_ITS_CHOICES = "illegal", "circles"  # faults, as against those that its surroundings may have caused


class GameJob(NamedTuple):
    job: Job
    player: str
    stored: Row | None = None  # of this game, if it is to be played again


_verdict_of = lru_cache(maxsize=1)(verdict_of)  # the next player has the same deal


def _dealer_of(deal: Deal) -> Dealer:
    game = require_klondike(deal, "a simulated player")
    return Dealer(game.position, game.rules)


def _went_alike(one: Row, other: Row) -> bool:
    fields = (*_HOW_IT_WENT, *({"moves"} & one.keys() & other.keys()))
    return all((one.get(name) or None) == (other.get(name) or None) for name in fields)


@dataclass(frozen=True)
class Tournament(JobDealer):
    players: dict[str, AnyPlayer]
    with_moves: bool

    def __call__(self, turn: GameJob) -> tuple[Row, bool]:
        """Plays a game, and gives its row and whether it is new. A random player cannot retry a fault of choice."""
        row, stored = self._played(turn), turn.stored
        if not stored or self._lacks_moves(stored):
            return self._as_kept(row, stored), True
        stands = _went_alike(row, stored) or (stored["fault"] in _OF_ITS_CHOICES and not self._repeats(turn, row))
        return (stored, False) if stands else (self._as_kept(row, stored), True)

    def plays_otherwise(self, turn: GameJob) -> bool:
        """Whether the player now plays the stored game differently. False for one that never repeats a game."""
        row = self._played(turn)
        is_alike = _went_alike(row, turn.stored or {}) or row["fault"] in ("timeout", "killed")
        return not is_alike and self._repeats(turn, row)

    def is_due_again(self, stored: Row) -> bool:
        """Whether a stored game must be replayed: it lacks moves, or had a fault that may have been mended."""
        return bool(stored.get("fault")) or self._lacks_moves(stored)

    def abandon(self, turn: GameJob) -> tuple[Row, bool]:
        """The row of a game that kills its worker: a loss, with no verdict, as that search might kill this process."""
        if turn.stored:
            return turn.stored, False
        deal = self.deal_of(turn.job)
        row = self._row(turn, deal, _dealer_of(deal), GameReport(Fault("killed", KILLED), 0), Verdict.UNKNOWN)
        return self._as_kept(row, None), True

    def _lacks_moves(self, stored: Row) -> bool:
        return self.with_moves and "moves" not in stored

    def _repeats(self, turn: GameJob, row: Row) -> bool:
        return _went_alike(row, self._played(turn))

    def _as_kept(self, row: Row, stored: Row | None) -> Row:
        has_moves = self.with_moves or "moves" in (stored or ())
        return {name: value for name, value in row.items() if has_moves or name != "moves"}

    def _played(self, turn: GameJob) -> Row:
        deal, player = self.deal_of(turn.job), self.players[turn.player]
        # Not the deal's own seed, whose random numbers may be those that shuffled it.
        seed = f"player {cards_text(deal) if deal.seed is None else deal.seed}"
        for _ in range(2):  # as its process may have been killed from outside
            played = player.play(dealer := _dealer_of(deal), Random(seed))
            if not played.fault or played.fault.kind != "killed":
                break
        return self._row(turn, deal, dealer, played, Verdict.WINNABLE if dealer.game.is_won() else _verdict_of(deal))

    def _row(self, turn: GameJob, deal: Deal, dealer: Dealer, played: GameReport, verdict: Verdict) -> Row:
        row = deal_fields(deal) | {
            "player": turn.player,
            "won": dealer.game.is_won(),
            "score": dealer.game.score(),
            "points": points_of(deal, dealer.moves),
            "length": length_of(dealer.moves),
            "fault": played.fault and played.fault.kind,
            "reason": played.fault and played.fault.reason,
            "verdict": verdict.value,
            "seconds": round(played.seconds, 6),
            "version": VERSION,
            "player_digest": self.players[turn.player].digest,
            "player_files": played.data_files,
        }
        return row | self.origin(turn.job) | {"moves": dealer.moves}

    def objection(self, row: Row) -> str | None:
        if not row.get("player"):
            return Mismatch.GENERATED if is_generated(row) else Mismatch.BATCH
        return None

    def objection_to_all(self, rows: Iterable[Row]) -> str | None:
        return None

    def must_keep(self, rows: Iterable[Row]) -> list[str]:
        """Force is for the players who are named; and if one of those has changed, it is for that one."""
        histories = histories_in(rows)
        named = histories.keys() & self.players
        changed = {name for name in named if histories[name].change(self.players[name])}
        return sorted(histories.keys() - (changed or named))

"""What a worker does with one game of `strategy`."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from ...formats.results.result_file import Job, Mismatch
from ...formats.results.rows import Row, is_generated
from ..dealing import JobDealer
from .history import histories_in
from .played import PlayedGame, abandoned_game, game_fields, play_game
from .players import AnyPlayer

_HOW_IT_WENT = "won", "score", "length", "fault", "reason"
_OF_ITS_CHOICES = "illegal", "circles"  # faults, as against those that its surroundings may have caused


class GameJob(NamedTuple):
    job: Job
    player: str
    stored: Row | None = None  # of this game, if it is to be played again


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
        if turn.stored:
            return turn.stored, False
        return self._as_kept(self._row(turn, abandoned_game(self.deal_of(turn.job), turn.player), None), None), True

    def _lacks_moves(self, stored: Row) -> bool:
        return self.with_moves and "moves" not in stored

    def _repeats(self, turn: GameJob, row: Row) -> bool:
        return _went_alike(row, self._played(turn))

    def _as_kept(self, row: Row, stored: Row | None) -> Row:
        has_moves = self.with_moves or "moves" in (stored or ())
        return {name: value for name, value in row.items() if has_moves or name != "moves"}

    def _played(self, turn: GameJob) -> Row:
        return self._row(turn, *play_game(self.deal_of(turn.job), self.players[turn.player]))

    def _row(self, turn: GameJob, game: PlayedGame, data_files: str | None) -> Row:
        of_the_player = {"player_digest": self.players[turn.player].digest, "player_files": data_files}
        return game_fields(game) | of_the_player | self.origin(turn.job) | {"moves": list(game.moves)}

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

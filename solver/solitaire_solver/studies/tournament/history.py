"""What a file of games shows of each player, by which to tell whether it is still the same player."""

import heapq
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from ...formats.results.result_file import Job
from ...formats.results.rows import Row, key_of, rules_of
from ...games.deal import numbered_deal
from ...support.user_code.data_files import changed_file
from ...version import VERSION
from .players import AnyPlayer, UserPlayer

SAMPLE = 8  # games; the longest, as they have the most choices


@dataclass
class History:
    """One player's record in a file. Games lost to a fault are not compared, as they are played again anyway."""

    digests: set[str | None] = field(default_factory=set)
    data_files: set[str | None] = field(default_factory=set)
    with_moves: set[bool] = field(default_factory=set)
    sample: list[Row] = field(default_factory=list)  # games to be played again, to see that they go as they did

    def add(self, row: Row) -> None:
        self.digests.add(row.get("player_digest"))
        self.with_moves.add("moves" in row)
        if not row.get("fault"):
            self.data_files.add(row.get("player_files"))
            if row.get("player_digest") or row.get("version") != VERSION:
                self.sample = heapq.nlargest(SAMPLE, [*self.sample, row], key=lambda one: one.get("length") or 0)

    def change(self, player: AnyPlayer) -> str | None:
        """Describes a change in the player that shows without playing, if there is one."""
        if self.digests != {player.digest}:
            return f"the code of {player.name} has changed since it played"
        if isinstance(player, UserPlayer) and (name := changed_file(self.data_files, player.folder)):
            return f"{name}, which {player.name} reads, has changed since it played"
        return None


def histories_in(rows: Iterable[Row]) -> dict[str, History]:
    histories = defaultdict[str, History](History)
    for row in rows:
        if row.get("player"):
            histories[row["player"]].add(row)
    return dict(histories)


def job_of(row: Row) -> Job:
    rules = rules_of(row)
    if row.get("seed"):
        return key_of(row), numbered_deal(int(row["seed"]), shuffle=row["shuffle"], rules=rules), rules
    from ...formats.deals.reading import parse_deal

    return key_of(row), parse_deal(row["deal"], rules=rules), rules

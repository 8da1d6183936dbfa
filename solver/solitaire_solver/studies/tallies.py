"""Rows sorted into a tally for each set of rules, and among games for each player."""

from collections.abc import Sequence

from ..core.errors import InputError
from ..core.sources import Source, opened
from ..result_files.reading import rows_in
from ..result_files.rows import Row, may_be_a_false_loss
from ..text.left_out import LeftOut
from .standings import GameTally
from .statistics import Tally

_OLD_LOSSES = "release 0.1.0 could call a win lost under these rules; resuming its batch solves such losses again"
_PLAYED_AGAIN = "some deals were played again with another result, and only the first game counts; see --compare"


class Tallies:
    def __init__(self) -> None:
        self._tallies: dict[tuple[str, str | None, str | None], Tally] = {}

    def add(self, row: Row) -> None:
        key = repr(sorted(row["rules"].items())), row.get("player"), row.get("player_digest")
        if key not in self._tallies:
            self._tallies[key] = GameTally(row) if row.get("player") else Tally(row["game"], row["rules"])
        self._tallies[key].add(row)

    def all(self) -> list[Tally]:
        return list(self._tallies.values())

    def of_players(self) -> list[GameTally]:
        return [one for one in self._tallies.values() if isinstance(one, GameTally)]


def tally(sources: Sequence[tuple[str, Source]]) -> Tallies:
    """Takes each file with its name for messages."""
    tallies = Tallies()
    for name, source in sources:
        left_out, differing = LeftOut(), sum(one.differing for one in tallies.of_players())
        with opened(source) as file:
            for _, row in rows_in(file, name, left_out):
                if row:
                    tallies.add(row)
                    if may_be_a_false_loss(row):
                        left_out.remark("old", _OLD_LOSSES)
        if sum(one.differing for one in tallies.of_players()) > differing:
            left_out.remark("again", _PLAYED_AGAIN)
        left_out.warn(name)
    if not tallies.all():
        raise InputError(f"there are no results in {' or '.join(name for name, _ in sources)}")
    return tallies

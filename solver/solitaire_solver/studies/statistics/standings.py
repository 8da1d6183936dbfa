"""Sums up the games of players, and compares them on the same deals."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from ...formats.results.rows import FAULTS, Row
from ...games.outcomes import Verdict
from ...support.errors import printable
from ...support.user_code.data_files import digests_in
from .intervals import mean_interval, paired_difference, wilson
from .tally import Tally


def _data_files_in(row: Row) -> dict[str, str]:
    """The digests of a game's data files; none after a fault, as its cause may have been mended since."""
    return digests_in(row["player_files"]) if row.get("player_files") and not row.get("fault") else {}


class GameTally(Tally):
    """The tally of one player's games, with wins and losses as the verdicts. The first game on each deal counts."""

    def __init__(self, first: Row, namesakes: int = 0) -> None:
        """Starts a tally. `namesakes` counts earlier players with the same code and other data files."""
        super().__init__(first["game"], first["rules"])
        self.rules_name, self.player, self.digest = self.name, first["player"], first.get("player_digest")
        self.name += printable(f", played by {self.player}{f' (code {self.digest})' if self.digest else ''}")
        self.name += f", with other files ({namesakes + 1})" if namesakes else ""
        self.data_files: dict[str, str] = {}
        self.deal_verdicts: Counter[str] = Counter()
        self.faults: Counter[str | None] = Counter()
        self.differing = 0  # later games on a deal that ended otherwise

    def takes(self, row: Row) -> bool:
        return all(self.data_files.get(name, digest) == digest for name, digest in _data_files_in(row).items())

    def add(self, row: Row) -> None:
        self.data_files |= _data_files_in(row)
        super().add(row | {"verdict": Verdict.WON if row["won"] else Verdict.LOST, "of_the_deal": row["verdict"]})

    def _disagree(self, row: Row) -> None:
        self.differing += 1

    def _count(self, row: Row) -> None:
        super()._count(row)
        self.deal_verdicts[row["of_the_deal"]] += 1
        self.faults[row.get("fault")] += 1

    def standing(self) -> dict[str, Any]:
        games, wins, abandoned = self.verdicts.total(), self.verdicts["wins"], self.faults["killed"]
        seconds = sum(time * times for time, times in self.seconds.items()) / max(1, games - abandoned)
        row = {"player": self.player, "games": games, "wins": wins, "win_rate": wins / games}
        row |= {"interval": wilson(wins, games), "seconds": seconds, "abandoned": abandoned}
        for field, counts in (("score", self.scores), ("points", self.points)):
            mean, *interval = mean_interval(counts) if counts else [None]
            row |= {f"mean_{field}": mean, f"{field}_interval": interval or None}
        faults = {kind: self.faults[kind] for kind in FAULTS if kind != "killed"}
        return row | self._of_the_winnable(wins) | {"faults": sum(faults.values()), "faults_by_kind": faults}

    def _of_the_winnable(self, wins: int) -> dict[str, Any]:
        """The share won of the winnable deals. Unknowns count as winnable at the low end, and as lost at the high."""
        winnable, maybe = max(wins, self.deal_verdicts[Verdict.WINNABLE]), self.deal_verdicts[Verdict.UNKNOWN]
        interval = (wilson(wins, winnable + maybe)[0], wilson(wins, winnable)[1]) if winnable else None
        share = {"winnable_share": wins / winnable if winnable else None, "winnable_interval": interval}
        return {"winnable": winnable, "maybe_winnable": maybe} | share

    def gain_over(self, other: "GameTally", field: str = "gain") -> dict[str, Any]:
        deals, gained, lost = self.paired_with(other)
        gain, *interval = paired_difference(gained, lost, deals) if deals and other is not self else [None]
        return {field: gain, f"{field}_interval": interval or None}


def standings(tallies: Iterable[GameTally]) -> Iterator[dict[str, Any]]:
    """Yields each player's standing, compared with the first player under the same rules."""
    firsts: dict[str, GameTally] = {}
    for one in tallies:
        first = firsts.setdefault(one.rules_name, one)
        yield one.standing() | one.gain_over(first) | {"gain_over": None if one is first else first.player}

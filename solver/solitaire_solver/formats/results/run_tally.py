"""A run of any length, kept as its counts, the spread of its figures, and its slowest and its unknown rows."""

import heapq
import json
import re
import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from operator import index, itemgetter
from typing import Any, NamedTuple, Self

from ...games.outcomes import Verdict
from ...games.result import FORMAT
from ...support.errors import InputError
from .fields import field_from, row_from, rules_in
from .rows import Row
from .seed_verdicts import LOST, OPEN, WON, SeedVerdicts

HARDEST = 5  # rows that are kept however quick they were
SLOW = 0.01  # seconds, from which a row may be kept too,
MOST_SLOW = 1000  # if it is among so many slowest wins, or losses
LARGEST_TALLY = 1 << 28  # characters
SPREADS = "seconds", "length", "score", "points"
KIND = "game", "shuffle", "rules", "goal"  # what all the deals of a run share
MARK_OF: dict[str, int] = {one: WON if one.is_win else OPEN if one is Verdict.UNKNOWN else LOST for one in Verdict}

TALLY_START = 400  # characters, within which a field that no row has shows a tally, in any order of its fields
_START = re.compile(r'(?s)\s*\{.{0,300}?"(?:(?:blocks|spreads)"\s*:|(?:unknown|hardest)"\s*:\s*\[)')
_by_time = itemgetter("seconds", "seed")  # ties go as they do among rows


@lru_cache(1 << 14)
def rounded_time(seconds: float) -> float:
    return float(f"{seconds:.3g}")


def begins_as_a_tally(text: str) -> bool:
    return bool(_START.match(text))


class Share(NamedTuple):
    """What some new deals add to a run."""

    seeds: Sequence[int]
    marks: bytes
    spreads: dict[str, Counter[Any]]  # of those that are decided
    rows: list[Row]  # the unknown, and any that may be among the slowest

    @classmethod
    def of(cls, row: Row) -> Self:
        mark = MARK_OF[row["verdict"]]
        figures = row | {"seconds": rounded_time(row["seconds"]), "length": row["length"] if mark == WON else None}
        spreads = {name: Counter([figures[name]]) for name in SPREADS if mark != OPEN and figures[name] is not None}
        return cls([int(row["seed"])], bytes([mark]), spreads, [row])


@dataclass
class RunTally:
    kind: Row
    verdicts: SeedVerdicts = field(default_factory=SeedVerdicts)
    spreads: dict[str, Counter[Any]] = field(default_factory=lambda: {name: Counter() for name in SPREADS})
    hardest: list[Row] = field(default_factory=list)
    unknown: dict[int, Row] = field(default_factory=dict)

    def add(self, share: Share) -> None:
        self.verdicts.add(share.seeds, share.marks)
        for name, counts in share.spreads.items():
            self.spreads[name].update(counts)
        for seed in self.unknown.keys() & share.seeds if self.unknown else ():
            del self.unknown[seed]
        self.unknown |= {int(row["seed"]): row for row in share.rows if row["verdict"] == Verdict.UNKNOWN}
        self.hardest += [row for row in share.rows if row["verdict"] != Verdict.UNKNOWN]
        if len(self.hardest) > 4 * MOST_SLOW:
            self.keep_the_hardest()

    def keep_the_hardest(self) -> None:
        kept = heapq.nlargest(HARDEST, self.hardest, _by_time)
        for mark in (WON, LOST):
            slow = (row for row in self.hardest if row["seconds"] >= SLOW and MARK_OF[row["verdict"]] == mark)
            kept += heapq.nlargest(MOST_SLOW, slow, _by_time)
        self.hardest = sorted({row["seed"]: row for row in kept}.values(), key=_by_time, reverse=True)

    def text(self) -> str:
        self.keep_the_hardest()
        wins, losses = self.verdicts.wins_and_losses()
        fields = {"format": FORMAT, "blocks": self.verdicts.written(), **self.kind}
        fields |= {"deals": wins + losses + len(self.unknown), "wins": wins, "losses": losses}
        fields |= {"spreads": {name: dict(sorted(counts.items())) for name, counts in self.spreads.items()}}
        return json.dumps(fields | {"hardest": self.hardest, "unknown": list(self.unknown.values())}, indent=1) + "\n"

    @classmethod
    def read(cls, text: str, name: str) -> Self:
        try:
            if len(text) > LARGEST_TALLY:
                raise InputError(f"it has more than {LARGEST_TALLY:,} characters")
            return cls._from_fields(json.loads(text))
        except InputError as error:
            raise error.within(name) from None
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError, zlib.error):
            raise InputError(f"{name} is a tally that has been damaged or cut short") from None

    @classmethod
    def _from_fields(cls, fields: dict[str, Any]) -> Self:
        kind = {name: _required(name, fields[name]) for name in ("format", *KIND)}
        run = cls({name: kind[name] for name in KIND} | {"rules": rules_in(kind)}, SeedVerdicts.read(fields["blocks"]))
        for name, counts in run.spreads.items():
            written = fields["spreads"][name].items()
            counts.update({_required(name, value): index(times) for value, times in written})
        run.hardest = [row_from(row) for row in fields["hardest"]]
        run.unknown = {int(row["seed"]): row for row in map(row_from, fields["unknown"])}
        wins, losses = run.verdicts.wins_and_losses()
        adds_up = (wins, losses, wins + losses) == (fields["wins"], fields["losses"], run.spreads["seconds"].total())
        has_its_rows = all(int(row["seed"]) in run.verdicts for row in run.hardest)
        if not adds_up or not has_its_rows or any(-counts for counts in run.spreads.values()):
            raise ValueError
        return run


def _required(name: str, value: Any) -> Any:
    if (read := field_from(name, value)) is None:
        raise ValueError
    return read

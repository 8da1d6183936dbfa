"""Sums up rows as they stream by, for one set of rules."""

import heapq
from collections import Counter, defaultdict
from hashlib import blake2b
from itertools import accumulate
from typing import Any

from ...formats.results.rows import Row
from ...games.outcomes import Verdict
from ...games.registry import GAMES
from ...games.result import FORMAT
from ...support.errors import InputError
from .intervals import win_interval

HARDEST = 5
PERCENTILES = {"p50": 0.5, "p90": 0.9, "p99": 0.99, "max": 1.0}
_BLOCK = 64  # seeds whose verdicts share one number
_EVERY_SEED = int("01" * _BLOCK, 2)


def percentiles(counts: Counter[Any]) -> dict[str, float] | None:
    if not counts:
        return None
    values = sorted(counts)
    running = list(zip(values, accumulate(counts[value] for value in values), strict=True))
    found = {
        name: next(v for v, seen in running if seen >= share * counts.total()) for name, share in PERCENTILES.items()
    }
    return {"mean": sum(value * count for value, count in counts.items()) / counts.total()} | found


def name_of(row: Row) -> str:
    return f"{row.get('shuffle')} {row['seed']}" if row.get("seed") else f"line {row.get('line')}"


class Tally:
    """The totals for one set of rules. Each deal counts once, and a verdict outranks an unknown in any order."""

    def __init__(self, game: str, rules: dict[str, Any]) -> None:
        self.game, self.rules, self.name = game, rules, str(GAMES[game].rules_type(**rules))
        self.decided: defaultdict[tuple[str | None, int], int] = defaultdict(int)  # two bits a seed: won, lost
        self.undecided: dict[tuple[str | None, int], Row] = {}
        self.verdicts: Counter[str] = Counter()
        self.seconds: Counter[float] = Counter()
        self.lengths: Counter[int] = Counter()
        self.scores: Counter[int] = Counter()
        self.points: Counter[int] = Counter()
        self.hardest: list[tuple[float, str, str, str, int]] = []

    def takes(self, row: Row) -> bool:
        """Whether a row under this tally's rules belongs in it."""
        return True

    def add(self, row: Row) -> None:
        if row.get("seed"):
            shuffle, number = str(row.get("shuffle")), int(row["seed"])
        else:
            shuffle, number = "", int.from_bytes(blake2b(str(row["deal"]).encode(), digest_size=12).digest())
        block, shift = (shuffle, number // _BLOCK), number % _BLOCK * 2
        known = self.decided[block] >> shift & 3
        verdict = Verdict(row["verdict"])
        if verdict is Verdict.UNKNOWN:
            if not known:
                self.undecided[shuffle, number] = row
        elif not known:
            self.decided[block] |= (1 if verdict.is_win else 2) << shift
            self.undecided.pop((shuffle, number), None)
            self._count(row)
        elif (known == 1) != verdict.is_win:
            self._disagree(row)

    def _disagree(self, row: Row) -> None:
        raise InputError(f"the files disagree on whether {name_of(row)} can be won under {self.name}")

    def paired_with(self, other: "Tally") -> tuple[int, int, int]:
        """The deals that both have decided; and of those, the wins of just this one, and of just the other."""
        deals = only_own = only_others = 0
        for block in self.decided.keys() & other.decided.keys():
            (won, lost), (others_won, others_lost) = self._verdicts_in(block), other._verdicts_in(block)
            deals += ((won | lost) & (others_won | others_lost)).bit_count()
            only_own += (won & others_lost).bit_count()
            only_others += (lost & others_won).bit_count()
        return deals, only_own, only_others

    def _verdicts_in(self, block: tuple[str | None, int]) -> tuple[int, int]:
        """A block's wins and its losses, each with a bit for every seed."""
        return self.decided[block] & _EVERY_SEED, self.decided[block] >> 1 & _EVERY_SEED

    def _count(self, row: Row) -> None:
        verdict = Verdict(row["verdict"])
        self.verdicts["wins" if verdict.is_win else "unknown" if verdict is Verdict.UNKNOWN else "losses"] += 1
        self.seconds[float(f"{row['seconds']:.3g}")] += 1
        if verdict.is_win and row.get("length") is not None:
            self.lengths[row["length"]] += 1
        if row.get("score") is not None:
            self.scores[row["score"]] += 1
        if row.get("points") is not None:
            self.points[row["points"]] += 1
        entry = row["seconds"], row.get("shuffle") or "", row.get("seed") or "", row["verdict"], row.get("line") or 0
        (heapq.heappush if len(self.hardest) < HARDEST else heapq.heappushpop)(self.hardest, entry)

    def summary(self) -> dict[str, Any]:
        while self.undecided:
            self._count(self.undecided.popitem()[1])
        deals, wins, unknown = self.verdicts.total(), self.verdicts["wins"], self.verdicts["unknown"]
        return {
            **{"format": FORMAT, "game": self.game, "rules": self.rules},
            **{"deals": deals, "wins": wins, "losses": self.verdicts["losses"], "unknown": unknown},
            "win_rate": wins / deals,
            "interval": win_interval(wins, unknown, deals),
            "seconds": percentiles(self.seconds),
            "length": percentiles(self.lengths),
            "scores": {str(score): self.scores[score] for score in sorted(self.scores)},
            "points": percentiles(self.points),
            "hardest": [
                {
                    "shuffle": shuffle or None,
                    "seed": seed or None,
                    "line": line or None,
                    "verdict": verdict,
                    "seconds": time,
                }
                for time, shuffle, seed, verdict, line in sorted(self.hardest, reverse=True)
            ],
        }

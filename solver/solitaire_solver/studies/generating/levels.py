"""A pack of Klondike levels, spread evenly from the easiest to the hardest of many winnable deals."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Any, NamedTuple

from ...formats.results.result_file import Job
from ...games.klondike.backends import par_win
from ...games.klondike.difficulty import rating
from ...games.outcomes import Verdict, length_of
from ...games.registry import game_of
from ...games.result import FORMAT, deal_fields
from ...games.settings import written_settings
from ...games.solve import verified_result
from ...games.verification import verify_outcome
from ...support.limits import Budget, Limits
from ...version import VERSION
from ..dealing import JobDealer
from .winnable import SkippedDeal

MOST_LEVELS = 10_000


def candidates_for(levels: int) -> int:
    """Enough that the rare ratings at either end are there to choose."""
    return 20 * max(levels, 25)


class Candidate(NamedTuple):
    rating: float
    job: Job


@dataclass(frozen=True)
class LevelMaker(JobDealer):
    limits: Limits

    def candidate(self, job: Job) -> Candidate | SkippedDeal | None:
        """None for a lost deal."""
        deal = self.deal_of(job)
        verdict = verified_result(deal, "win", "auto", self.limits, verdict_only=True).verdict
        if verdict.is_win:
            return Candidate(rating(*deal.klondike()), job)
        return SkippedDeal(job) if verdict is Verdict.UNKNOWN else None

    def level(self, chosen: Candidate) -> dict[str, Any]:
        """It has been won within the limits once, and a time limit now would make the pack depend on the machine."""
        position, rules = (deal := self.deal_of(chosen.job)).klondike()
        found = par_win(position, rules, Budget(replace(self.limits, seconds=float("inf"))))
        verify_outcome(deal.solitaire.referee(), found, deal.name)
        about = {"shuffle": deal.shuffle, "seed": deal_fields(deal)["seed"], "cards": position.row_order()}
        in_file = {"line": chosen.job[0], "title": deal.title} if chosen.job[1] else {}
        return about | in_file | {"rating": chosen.rating, "par": length_of(found.moves or ()), "moves": found.moves}

    def pack(self, levels: Iterable[dict[str, Any]]) -> dict[str, Any]:
        about = {"format": FORMAT, "game": game_of(self.rules).name, "rules": written_settings(self.rules)}
        return about | {"version": VERSION, "levels": [{"level": n} | level for n, level in enumerate(levels, 1)]}


def spread(candidates: Iterable[Candidate], levels: int) -> list[Candidate]:
    """For each of so many even steps of rating, the first candidate to reach it that leaves enough for the rest."""
    ranked = sorted(candidates)
    step = (ranked[-1].rating - ranked[0].rating) / max(1, levels - 1)
    chosen, last = [], -1
    for level in range(levels):
        reaching = bisect_left(ranked, round(ranked[0].rating + level * step, 1), key=attrgetter("rating"))
        last = min(max(reaching, last + 1), len(ranked) - (levels - level))
        chosen.append(ranked[last])
    return chosen

"""A pack of Klondike levels, spread evenly from the easiest to the hardest of many winnable deals."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Any, NamedTuple

from ..api.deal import numbered_deal
from ..api.result import FORMAT
from ..api.solitaires import AnyRules, game_of
from ..core.limits import Budget, Limits
from ..core.outcomes import Verdict, length_of
from ..core.settings import written_settings
from ..core.verification import verify_outcome
from ..klondike.backends import par_win
from ..klondike.difficulty import rating
from ..version import VERSION

MOST_LEVELS = 10_000


def candidates_for(levels: int) -> int:
    """Enough that the rare ratings at either end are there to choose."""
    return 20 * max(levels, 25)


class Candidate(NamedTuple):
    seed: int
    verdict: Verdict
    rating: float


@dataclass(frozen=True)
class LevelMaker:
    rules: AnyRules
    shuffle: str
    limits: Limits

    def candidate(self, seed: int) -> Candidate | None:
        """None for a lost deal."""
        (verdict, *_), *_ = next(
            game_of(self.rules).solve_seeds(self.shuffle, [seed], self.rules, "auto", self.limits, False)
        )
        if verdict is Verdict.UNWINNABLE:
            return None
        deal = numbered_deal(seed, shuffle=self.shuffle, rules=self.rules)
        return Candidate(seed, verdict, rating(*deal.klondike()))

    def level(self, chosen: Candidate) -> dict[str, Any]:
        """It has been won within the limits once, and a time limit now would make the pack depend on the machine."""
        deal = numbered_deal(chosen.seed, shuffle=self.shuffle, rules=self.rules)
        position, rules = deal.klondike()
        found = par_win(position, rules, Budget(replace(self.limits, seconds=float("inf"))))
        verify_outcome(deal.solitaire.referee(), found, deal.name)
        about = {"shuffle": self.shuffle, "seed": str(chosen.seed), "cards": position.row_order()}
        return about | {"rating": chosen.rating, "par": length_of(found.moves or ()), "moves": found.moves}

    def pack(self, levels: Iterable[dict[str, Any]]) -> dict[str, Any]:
        about = {"format": FORMAT, "game": game_of(self.rules).name, "rules": written_settings(self.rules)}
        return about | {"version": VERSION, "levels": [{"level": n} | level for n, level in enumerate(levels, 1)]}


def spread(candidates: Iterable[Candidate], levels: int) -> list[Candidate]:
    """For each of so many even steps of rating, the first candidate to reach it that leaves enough for the rest."""
    ranked = sorted(candidates, key=attrgetter("rating", "seed"))
    step = (ranked[-1].rating - ranked[0].rating) / max(1, levels - 1)
    chosen, last = [], -1
    for level in range(levels):
        reaching = bisect_left(ranked, round(ranked[0].rating + level * step, 1), key=attrgetter("rating"))
        last = min(max(reaching, last + 1), len(ranked) - (levels - level))
        chosen.append(ranked[last])
    return chosen

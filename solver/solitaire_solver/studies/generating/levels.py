"""A pack of Klondike levels, spread evenly from the easiest to the hardest of many winnable deals."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Any, NamedTuple

from ...formats.results.result_file import Job
from ...games.deal import Deal, require_klondike
from ...games.klondike.backends import par_win
from ...games.klondike.solitaire import Klondike
from ...games.outcomes import Verdict, length_of
from ...games.registry import AnyRules, game_of
from ...games.result import FORMAT, deal_fields
from ...games.settings import written_settings
from ...games.solve import verdict_of
from ...games.verification import verify_outcome
from ...support.errors import InputError
from ...support.limits import Budget, Limits
from ...version import VERSION
from ..dealing import JobDealer
from ..deals import DealStream
from .winnable import SkippedDeal

MOST_LEVELS = 10_000


def candidates_for(levels: int) -> int:
    """How many deals to rate for a pack, so that the rare ratings at either end are among them."""
    return 20 * max(levels, 25)


def _level(deal: Deal) -> Klondike:
    return require_klondike(deal, "a level")


class Candidate(NamedTuple):
    rating: float
    job: Job


@dataclass(frozen=True)
class LevelMaker(JobDealer):
    rules: AnyRules
    limits: Limits

    def candidate(self, job: Job) -> Candidate | SkippedDeal | None:
        """The deal with its rating, or None if it is lost."""
        deal = self.deal_of(job)
        verdict = verdict_of(deal, self.limits)
        if verdict.is_win:
            return Candidate(_level(deal).rating(), job)
        return SkippedDeal(job) if verdict is Verdict.UNKNOWN else None

    def level(self, chosen: Candidate) -> dict[str, Any]:
        """The fields of a level. Its search has no time limit, which would make the pack depend on the machine."""
        game = _level(deal := self.deal_of(chosen.job))
        found = par_win(game.position, game.rules, Budget(replace(self.limits, seconds=float("inf"))))
        verify_outcome(deal.solitaire.referee(), found, deal.name)
        about = {"shuffle": deal.shuffle, "seed": deal_fields(deal)["seed"], "cards": game.position.row_order()}
        in_file = {"line": chosen.job[0], "title": deal.title} if chosen.job[1] else {}
        win = {"rating": chosen.rating, "par": length_of(found.moves or ()), "moves": found.moves}
        return about | in_file | win | {"rules": written_settings(self.rules)}  # so that it can be read alone

    def fitting(self, jobs: Iterable[Job], deals: DealStream) -> Iterator[Job]:
        """The jobs whose deals can be levels: fresh, under the pack's rules, and each once."""
        lines: dict[str, int] = {}  # by the cards
        for job in jobs:
            line, deal, _ = job
            if not deal:
                yield job
            elif deal.rules != self.rules:
                both = f"the first deal is {self.rules}, and that on line {line} is {deal.rules}"
                raise InputError(f"a pack has one set of rules, which options can give: {both}")
            elif not (position := _level(deal).position).is_fresh():
                deals.refuse(InputError(f"line {line}: a level is a fresh deal, and this game is under way"))
            elif (earlier := lines.setdefault("".join(position.row_order()), line)) != line:
                deals.reporter.warn(f"the deal on line {line} is passed over, as it is that of line {earlier} again")
            else:
                yield job

    def pack(self, levels: Iterable[dict[str, Any]]) -> dict[str, Any]:
        about = {"format": FORMAT, "game": game_of(self.rules).name, "rules": written_settings(self.rules)}
        return about | {"version": VERSION, "levels": [{"level": n} | level for n, level in enumerate(levels, 1)]}


def spread(candidates: Iterable[Candidate], levels: int) -> list[Candidate]:
    """Picks levels at even steps of rating: for each, the first candidate to reach it that leaves enough."""
    ranked = sorted(candidates)
    step = (ranked[-1].rating - ranked[0].rating) / max(1, levels - 1)
    chosen, last = [], -1
    for level in range(levels):
        reaching = bisect_left(ranked, round(ranked[0].rating + level * step, 1), key=attrgetter("rating"))
        last = min(max(reaching, last + 1), len(ranked) - (levels - level))
        chosen.append(ranked[last])
    return chosen

"""The rows of numbered deals, made with no `Deal` or `Result`, which would cost more than an easy search."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ...formats.results.rows import line_template
from ...games.deal import numbered_deal
from ...games.klondike.rules import Rules
from ...games.klondike.verified import verified_seeds
from ...games.outcomes import SearchOutcome, length_of
from ...games.registry import AnyRules, game_of
from ...games.result import result_fields, result_from
from ...games.verification import verify_outcome
from ...support.limits import Budget, Limits

_NUMBERS = "seed", "length", "score", "nodes", "seconds"  # the fields that a template leaves open


@dataclass(frozen=True)
class ShortCut:
    """Writes the rows that `result_fields` gives, by filling in one template for all that differ only in numbers."""

    rules: AnyRules
    shuffle: str
    backend: str
    limits: Limits
    tidied: bool
    encodings: tuple[str, ...]
    columns: tuple[str, ...]
    templates: dict[object, list[str]] = field(default_factory=dict, init=False, compare=False)

    def rows(self, seeds: Sequence[int]) -> tuple[Counter[str], tuple[str, ...]]:
        """The count of each verdict, and for each encoding all the rows as one text."""
        verdicts, rows = list[str](), []
        for seed, (found, length, seconds) in zip(seeds, self._solved(seeds), strict=True):
            numbers = seed, length, found.score, found.nodes, (1e6 * seconds + 0.5) // 1 / 1e6  # `round` is slower
            kind = found.verdict, found.backend, found.reason, found.confirmed_by
            if (templates := self.templates.get(kind)) is None:
                templates = self.templates[kind] = self._templates_for(found, seed, numbers)
            verdicts.append(found.verdict)
            rows.append((templates, numbers))
        texts = ["".join([own[n].format(*numbers) for own, numbers in rows]) for n in range(len(self.encodings))]
        return Counter(verdicts), tuple(texts)

    def _solved(self, seeds: Sequence[int]) -> Iterator[tuple[SearchOutcome, int | None, float]]:
        """Each deal's refereed outcome, the length of its win, and the seconds since it was dealt."""
        if isinstance(self.rules, Rules):
            return verified_seeds(self.shuffle, seeds, self.rules, self.backend, self.limits, self.tidied)
        return map(self._solved_alone, seeds)

    def _solved_alone(self, seed: int) -> tuple[SearchOutcome, int | None, float]:
        game = game_of(self.rules)
        start, budget = game(game.numbered(self.shuffle, seed, self.rules), self.rules), Budget(self.limits)
        found = start.search("win", self.backend, budget, self.tidied)
        verify_outcome(start.referee(), found, f"{self.shuffle} {seed}")
        return found, length_of(found.moves) if self.tidied and found.moves is not None else None, budget.elapsed()

    def _templates_for(self, found: SearchOutcome, seed: int, numbers: Sequence[float | None]) -> list[str]:
        deal = numbered_deal(seed, shuffle=self.shuffle, rules=self.rules)
        bare = SearchOutcome(found.verdict, found.backend, 0, reason=found.reason, confirmed_by=found.confirmed_by)
        row = result_fields(result_from(deal, "win", bare, None, 0))
        places = {name: place for place, name in enumerate(_NUMBERS) if numbers[place] is not None}
        return [line_template(row, places, encoding, self.columns) for encoding in self.encodings]

"""Rules that small decks seldom call on, each against the same search without it, on games of seven columns."""

from collections.abc import Iterable
from random import Random
from types import ModuleType

from solitaire_solver.core.limits import never
from solitaire_solver.klondike.position import Position
from solitaire_solver.klondike.rules import Rules

from .checks import PLENTY
from .under_way import random_position, random_rules, with_fewest_passes


def _large_game(seed: int) -> tuple[Position | bytes, Rules]:
    """By turns a fresh deal at draw 1, a fresh deal under any rules, and a game under way."""
    random = Random(seed)
    cards = random_position(random) if seed % 3 == 2 else bytes(random.sample(range(52), 52))
    return cards, random_rules(random) if seed % 3 else Rules(1)


def check_without(engine: ModuleType, rule: str, seeds: Iterable[int]) -> None:
    """No loss is a win without the rule."""
    for seed in seeds:
        game, prunings = _large_game(seed), (engine.ALL_PRUNING, engine.ALL_PRUNING ^ engine.PRUNING[rule])
        schedules = (engine.Schedule(engine.Problem(*game, pruning)) for pruning in prunings)
        if next(schedules).run(3000, never, PLENTY) == "lost":
            assert next(schedules).run(3000, never, PLENTY) != "won", seed


def check_shortening(engine: ModuleType, seeds: Iterable[int]) -> int:
    """With no move to spare, A* still finds a win that it finds without its own rules. Gives how many there were."""
    wins = 0
    for seed in seeds:
        position = random_position(random := Random(seed))
        game = (
            position,
            with_fewest_passes(position, random_rules(random), 300) if seed % 2 else Rules(seed // 2 % 3 + 1),
        )
        plain = engine.Problem(*game, sum(engine.PRUNING.values()))
        if (first := engine.Shortener(plain, 1000, 1 << 22, never, engine.Bound(plain))).prove(3000) and first.line:
            second = engine.Shortener(
                problem := engine.Problem(*game), first.length + 1, 1 << 23, never, engine.Bound(problem)
            )
            assert (second.prove(1 << 62), second.length) == (True, first.length), seed
            wins += 1
    return wins

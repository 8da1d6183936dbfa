"""`catches_up` against the shortest wins that exhaustive search finds with the referee.

If one node catches up with another in so many moves, its shortest win is longer by no more than that.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import permutations
from math import inf
from types import ModuleType
from typing import Any, NamedTuple

from solitaire_solver.games.klondike.position import Position
from tests.support.checks import expect
from tests.support.exhaustive import Case


class Node(NamedTuple):
    seats: int
    others: int  # of its details
    length: float  # of its shortest win
    position: Position


def check_catching_up(engine: ModuleType, games: Iterable[dict[Position, Case]]) -> Counter[str]:
    """Gives how many pairs of each kind need every spare move, and so would show a rule that asks for fewer."""
    exact = Counter[str]()
    for game in games:
        for problem, nodes in _alike(engine, game):
            for node, other in permutations([*nodes, *_with_a_free_seat(nodes)], 2):
                spare = engine.moves_to_catch_up(problem, node.seats | node.others, other.seats | other.others)
                if spare is not None and other.length < inf:
                    expect(node.length <= other.length + spare, (problem.rules, node, other, spare))
                    exact[_kind(node, other)] += node.length == other.length + spare
    return exact


def _alike(engine: ModuleType, game: dict[Position, Case]) -> Iterator[tuple[Any, list[Node]]]:
    """The positions that share a key, with the problem of one. A key tells only how many cards lie in each pile."""
    problems, groups = {}, defaultdict(list)
    for position, case in game.items() if any(case.winnable for case in game.values()) else ():
        problem = engine.Problem(position, case.rules)
        key, seats, others = engine.parts_of(problem)
        dealt = tuple(cards[: down + 1] for cards, down in zip(position.columns, position.face_down, strict=True))
        group = key, dealt, position.waste + position.stock
        problems[group] = problem
        groups[group].append(Node(seats, others, inf if case.length is None else case.length, position))
    return ((problems[group], nodes) for group, nodes in groups.items())


def _with_a_free_seat(nodes: list[Node]) -> Iterator[Node]:
    """Such a node stands for the better of two positions that differ in that seat alone."""
    for one, other in permutations(nodes, 2):
        if one.others == other.others and one.seats < other.seats and (one.seats ^ other.seats).bit_count() == 2:
            yield min(one, other, key=lambda node: node.length)._replace(seats=one.seats & other.seats)


def _kind(node: Node, other: Node) -> str:
    if hops := (node.seats & ~other.seats).bit_count():
        return "a hop" if hops == 1 else "hops"
    return "a redeal" if len(node.position.waste) > len(other.position.waste) else "draws"

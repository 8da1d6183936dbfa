"""A best line whose first move can be followed from bare positions, with no memory of the moves before.

The lines of two positions may each begin by going to the other. So a line here begins with a shortest way to
*progress*, a move that can never be undone, after which the goal can still be reached:

- a card turns up in a column, or leaves the stock and the waste;
- a card goes up, if the goal can be reached without worry-back. The line then keeps to such positions;
- the goal is reached.

Its first move makes progress, or leaves a way that is one move shorter. Progress can be made only so often, so the
goal comes. That holds whichever lines the searches find.

Where too many positions lie nearer than any progress, the line is a shortest win. Each move shortens that too, but for
a redeal, and two of those never come together. For a goal short of the win, there is a LimitError instead.

The way to progress gives place to the shortest win only after progress, or at the one change to play without
worry-back, since a move along it leaves no position nearer than progress that was not before.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ...games.cards import PACK
from ...games.klondike.backends import solve
from ...games.klondike.hidden.view import View
from ...games.klondike.referee import Referee
from ...games.outcomes import SearchOutcome
from ...games.verification import verification_of
from ...support.errors import LimitError, SolverError, rejection
from ...support.limits import Budget

MANY_POSITIONS = 3000  # it takes many cards up to have so many, and then a shortest win is quick to find
_BYTES_OF_A_POSITION = 2500


class _Way(NamedTuple):
    moves: tuple[str, ...]
    end: View


def loop_free_line(view: View, best: Sequence[str], budget: Budget) -> list[str]:
    """A line that puts up as many cards as the `best` one does. Every card must be known. May raise LimitError."""
    if (goal := _cards_up(view.later(best))) == _cards_up(view):
        return []
    plain = View(view.position, replace(view.rules, worry_back=False))
    if (plain_line := _line_to(goal, plain, budget) if any(" f " in move for move in best) else best) is not None:
        view, best = plain, plain_line
    line = _by_nearest_progress(view, goal, best, budget)
    seen = verification_of(Referee(view.position, view.rules), line)
    if seen.illegal_move or seen.score != goal:
        raise rejection("the hint", seen.reason or "it wins")
    return line


def _by_nearest_progress(view: View, goal: int, best: Sequence[str], budget: Budget) -> list[str]:
    most = MANY_POSITIONS if goal == len(PACK) else budget.table_bytes() // _BYTES_OF_A_POSITION
    for ways in _ways_to_progress(view, goal, most, budget):
        if any(way.moves == tuple(best[: len(way.moves)]) for way in ways):
            return list(best)
        for way in sorted(ways, key=lambda way: not way.moves[-1].endswith(" f")):
            if (rest := _line_to(goal, way.end, budget)) is not None:
                return [*way.moves, *rest]
    if goal < len(PACK):
        raise LimitError(budget.exhausted())
    return _proved(solve(view.position, view.rules, "shortest", "auto", budget)).moves or []


def _ways_to_progress(start: View, goal: int, most: int, budget: Budget) -> Iterator[list[_Way]]:
    """Yields the ways of one move, then those of two, and so on, while at most so many positions lie on them."""
    level, seen, to_do = [_Way((), start)], {_arrangement(start)}, _progress_left(start)
    while len(seen) <= most:
        if not level:
            raise SolverError("a line reaches the goal, and the search says that no progress keeps it")
        ways, further = [], []
        for moves, view in level:
            if budget.is_over():
                raise LimitError(budget.why_stopped())
            for move in view.legal_moves():
                way = _Way((*moves, move), view.later([move]))
                if _progress_left(way.end) < to_do or _cards_up(way.end) == goal:
                    ways.append(way)
                elif (arrangement := _arrangement(way.end)) not in seen:
                    seen.add(arrangement)
                    further.append(way)
        yield ways
        level = further


def _progress_left(view: View) -> int:
    position = view.position
    to_go_up = 0 if view.rules.worry_back else len(PACK) - _cards_up(view)
    return sum(position.face_down) + len(position.stock) + len(position.waste) + to_go_up


def _arrangement(view: View) -> object:
    """What can change without progress, but for the order of the columns, and a pass that nothing limits."""
    return frozenset(view.position.columns), len(view.position.waste), view.rules.passes and view.position.current_pass


def _cards_up(view: View) -> int:
    return sum(view.position.foundations)


def _line_to(goal: int, view: View, budget: Budget) -> list[str] | None:
    if goal == len(PACK):
        return solve(view.position, view.rules, "win", "auto", budget).decided_moves()
    found = _proved(solve(view.position, view.rules, "max-score", "auto", budget))
    return found.moves if found.score == goal else None


def _proved(found: SearchOutcome) -> SearchOutcome:
    if not found.optimal:
        raise LimitError(found.reason)
    return found

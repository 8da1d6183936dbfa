"""A player who may take moves back, and so wins every deal that can be won.

Each route shows a new card or wins, so a game ends. Estimates only choose among routes, to spare a person's *effort*,
in which each move, undo and restart counts as one. That there is no route is said by the exact search alone.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, takewhile
from random import Random
from typing import NamedTuple

from ....support.limits import Budget, Stop
from ..backends import solve
from ..engine.compiled import Problem, first_win, spell
from ..hidden.guaranteed_score import guaranteed_score
from ..hidden.showing import by_drawing, showing_line
from ..hidden.view import View
from .effort_saving import GUESS_NODES, GUESSES, SPOILING_COST, EffortSavingJudge, short_line
from .sampling import SamplingJudge

GO_BACK_BELOW = 0.2  # the share of samples won, below which going back is weighed
CHEAP_LOOK = 4  # a card that takes no more effort to show is looked at before going back
LAST_WIDTH = 128  # the width of the beam that shortens the final win


class Route(NamedTuple):
    """A way on: go back to just after the first `kept` moves, and then make `moves`."""

    kept: int
    moves: list[str]

    def actions(self, played: Sequence[str]) -> list[str]:
        undoing, restarting = ["undo"] * (len(played) - self.kept), ["restart", *played[: self.kept]]
        return [*min(undoing, restarting, key=len), *self.moves]


def route(start: View, played: Sequence[str], budget: Budget) -> Route | None:
    """The route to a new card or a win. None if the deal is lost, whatever its unseen cards are."""
    if start.rules.is_for_money:  # nothing is risked by trying for the win first
        return route(View(start.position, replace(start.rules, scoring=None)), played, budget) or _best_loss(
            start, played, budget
        )
    history = GameHistory(start, played, budget.is_over)
    if len(start.unseen()) < 2:  # a single unseen card is known
        found = history.short_win()
        moves = None if found else solve(start.filled(), start.rules, "win", "auto", budget).decided_moves()
    else:
        found = history.look_at_the_stock() or history.likeliest_route()
        moves = None if found else showing_line(start, budget).decided_moves()
    found = Route(0, moves) if moves else found
    return found and _by_turning_on(found, start, played)


def _by_turning_on(route: Route, start: View, played: Sequence[str]) -> Route:
    """The route with no going back, if it takes back only turns of the stock, and more turns would do the same."""
    taken_back, rules = played[route.kept :], start.rules
    if not taken_back or any(" " in move for move in taken_back) or rules.passes or rules.scoring:
        return route
    turns = list(takewhile(lambda move: " " not in move, route.moves))
    wanted, view, moves = start.later([*played[: route.kept], *turns]).position.waste, start.later(played), list[str]()
    while len(view.position.waste) != len(wanted):
        moves.append("draw" if view.position.stock else "redeal")
        if moves.count("redeal") > 1:
            return route
        view = view.later(moves[-1:])
    return Route(len(played), moves + route.moves[len(turns) :])


def _best_loss(start: View, played: Sequence[str], budget: Budget) -> Route:
    """The route to the best score of a deal in which no line shows a card. It goes back as little as it can."""
    best = guaranteed_score(start, budget)
    enough, short, found = 0, len(played) + 1, best
    while short - enough > 1:
        middle = (enough + short) // 2
        if (there := guaranteed_score(start.later(played[:middle]), budget)).cards == best.cards:
            enough, found = middle, there
        else:
            short = middle
    return min(Route(enough, found.moves), Route(0, best.moves), key=lambda route: len(route.actions(played)))


class Option(NamedTuple):
    route: Route
    share: float  # the share of samples that are won after it
    work_left: float


class GameHistory:
    """The positions to which a game can go back, with all that is known by now."""

    def __init__(self, start: View, played: Sequence[str], stop: Stop) -> None:
        self.start, self.played, self.stop = start, played, stop

    def effort(self, route: Route) -> int:
        return len(route.actions(self.played))

    def look_at_the_stock(self) -> Route | None:
        """A route that shows more of the stock, if there is one. With undo, looking costs no pass."""
        routes = (Route(kept, by_drawing(self.start.later(self.played[:kept]))) for kept in (len(self.played), 0))
        return next((route for route in routes if route.moves), None)

    def short_win(self) -> Route | None:
        """The route to a short win with the least effort, once every card is known."""
        known = View(self.start.filled(), self.start.rules)
        last = self.last_winnable(known) or 0
        routes = []
        for kept in {last} if last == len(self.played) else {0, max(0, last - 8), last}:
            problem = Problem(known.later(self.played[:kept]).position, known.rules)
            if steps := short_line(problem, LAST_WIDTH, self.stop):
                routes.append(Route(kept, spell(problem, steps)))
        return min(routes, key=self.effort, default=None)

    def likeliest_route(self) -> Route | None:
        here = len(self.played)
        while here and self.played[here - 1] == "draw":  # these draws were only to look
            here -= 1
        options = [*self.option_from(here)]
        if options and options[0].share >= GO_BACK_BELOW:
            return options[0].route
        options += [option for kept in self.places_to_return_to() - {here} for option in self.option_from(kept)]
        if not options:
            return None
        top = max(option.share for option in options)
        best = min(
            options, key=lambda it: self.effort(it.route) + it.work_left - SPOILING_COST * it.share / (top + 0.01)
        )
        return best.route if top and best.route.kept == here else self.cheap_look() or best.route

    def option_from(self, kept: int) -> Iterator[Option]:
        judge = EffortSavingJudge(self.start.later(self.played[:kept]), self.stop)
        if plan := judge.best_plan(Random(0)):
            [wins], _ = judge.judge.wins([plan], 100, 0, self.stop)
            moves = judge.moves(plan)
            yield Option(Route(kept, moves), wins / 100, judge.work_after(moves))

    def cheap_look(self) -> Route | None:
        judge = SamplingJudge(self.start.later(self.played), self.stop)
        moves = min(map(judge.moves, judge.plans(100)), key=len, default=None)
        return Route(len(self.played), moves) if moves and len(moves) <= CHEAP_LOOK else None

    def places_to_return_to(self) -> set[int]:
        """The start, and the last move counts at which three quarters and half of some samples were still won."""
        lasts = (self.last_winnable(guess) for guess in islice(self.start.guesses(), 2 * GUESSES))
        found = sorted(last for last in lasts if last is not None) or [0]
        return {0, found[len(found) // 4], found[len(found) // 2]}

    def last_winnable(self, known: View) -> int | None:
        """The most moves after which a win is quickly found."""
        low, high = -1, len(self.played) + 1
        while high - low > 1:
            middle = (low + high) // 2
            problem = Problem(known.later(self.played[:middle]).position, known.rules)
            low, high = (middle, high) if first_win(problem, GUESS_NODES, self.stop) else (low, middle)
        return low if low >= 0 else None

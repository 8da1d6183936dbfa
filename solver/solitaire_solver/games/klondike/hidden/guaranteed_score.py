"""The most cards that can go up with no help from an unseen one.

It is the best score of a game in which each unseen card can never be played or played on. Every line of that game can
be played in the real one, however the cards lie. Where no line shows a card, it is the real game.
"""

from typing import NamedTuple

from ....support.errors import LimitError
from ....support.limits import NO_NODE_LIMIT, Budget
from ..backends import most_cards, solve, tidy_moves
from ..engine.compiled import Problem, spell
from .showing import lids_in, up_to_a_lid
from .view import View


class GuaranteedScore(NamedTuple):
    cards: int  # on the foundations at the end of the line
    moves: list[str]  # up to the first that shows one of several unseen cards; empty if no card can be gained


def guaranteed_score(view: View, budget: Budget, most_nodes: int = NO_NODE_LIMIT) -> GuaranteedScore:
    """The best score from known cards alone: exact, or LimitError. With `most_nodes`, the best found in so many."""
    if view.unseen_count() < 2:  # a single unseen card is known
        found = solve(view.filled(), view.rules, "max-score", "auto", budget)
        if not found.optimal:
            raise LimitError(found.reason)
        return GuaranteedScore(found.score or 0, found.moves or [])
    steps, cards, ending, _ = most_cards(
        Problem(view.filled(), view.rules).hiding(view.unseen()), 52, budget, most_nodes
    )
    if ending != "lost" and most_nodes == NO_NODE_LIMIT:
        raise LimitError(budget.exhausted())
    problem, plan = Problem(view.filled(), view.rules), up_to_a_lid(steps, lids_in(view.position))
    return GuaranteedScore(
        cards, view.up_to_a_new_card(spell(problem, plan) if plan else tidy_moves(problem, steps))[0]
    )

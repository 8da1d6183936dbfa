"""Decides exactly whether any line shows an unseen card. If none does, none wins, whatever those cards are.

Until it shows one, a line moves known cards only, so it can be played with stand-ins in the unseen places. A card that
the draws can reach is shown by drawing. Any other is shown when, and only when, its *lid* leaves: the card that lies on
it in a column, or in a waste that will not be turned over again. So the search is asked to lift a lid.
"""

from dataclasses import replace
from itertools import pairwise

from ....support.limits import NO_NODE_LIMIT, Budget
from ...cards import UNKNOWN, Card
from ...outcomes import SearchOutcome, Verdict
from ..backends import by_search
from ..engine.compiled import Problem, Schedule, reach_after, spell, step_of, tidy
from ..position import Position
from .view import View


def by_drawing(view: View) -> list[str]:
    """The turns of the stock that show an unseen card, or an empty list."""
    position, rules = view.position, view.rules
    turns = ["draw"] * -(-len(position.stock) // rules.draw)
    if UNKNOWN in position.waste and position.current_pass != rules.passes:
        turns += ["redeal"] + ["draw"] * -(-len(position.waste + position.stock) // rules.draw)
    moves, nothing_new = view.up_to_a_new_card(turns)
    return [] if nothing_new else moves


def lids_in(position: Position) -> list[Card]:
    piles = *position.columns, position.waste
    return [card for pile in piles for under, card in pairwise(pile) if under == UNKNOWN and card != UNKNOWN]


def up_to_a_lid(steps: bytes, lids: list[Card]) -> bytes:
    """The steps as far as the first that moves a lid, a card lying on an unseen one. Empty if none does."""
    lifting = {step_of(card, up) for card in lids for up in (False, True)}
    return steps[: next((index for index, step in enumerate(steps, 1) if step & 127 in lifting), 0)]


def plan_moves(problem: Problem, plan: bytes, keeps_the_stock: bool = False) -> list[str]:
    """Spells a plan as tidy moves. The step that shows a card stays last, since here it shows only a stand-in.

    Tidying may change which card is taken last from the stock, and with it the cards that show next. Under a pass
    limit none may be lost so, as the last step may need it.
    """
    tidied = tidy(problem, plan[:-1])
    if (keeps_the_stock or problem.rules.passes) and reach_after(problem, plan[:-1]) & ~reach_after(problem, tidied):
        return spell(problem, plan)
    return spell(problem, tidied + plan[-1:])


def showing_line(view: View, budget: Budget, most_nodes: int = NO_NODE_LIMIT) -> SearchOutcome:
    """Searches for a line that shows an unseen card. The verdict `winnable` means that there is one."""
    if moves := by_drawing(view):
        return SearchOutcome(Verdict.WINNABLE, None, 0, moves)
    lids = lids_in(view.position)
    problem = Problem(view.filled(), view.rules).lifting(lids)
    found = by_search(Schedule(problem), budget, most_nodes)
    return replace(found, moves=plan_moves(problem, up_to_a_lid(found.steps, lids))) if found.steps else found

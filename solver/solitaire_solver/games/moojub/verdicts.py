"""Answers Moojub's two questions: how forced play ends, and whether free play can win."""

from ...support.limits import Budget
from ..outcomes import SEARCHED, SearchOutcome, Verdict, length_of
from .compiled import Search
from .position import MoojubPosition
from .rules import MoojubRules


def solve(position: MoojubPosition, rules: MoojubRules, goal: str, budget: Budget) -> SearchOutcome:
    search = Search(position.stock, position.columns, position.foundation_tops())
    found = _forced_replay(search) if rules.play == "forced" else _free_search(search, budget)
    found.score = len(position.stock) + sum(map(len, position.columns + position.foundations)) - search.left
    if goal == "max-score":
        found.optimal = found.verdict is not Verdict.UNKNOWN
    elif goal == "shortest" and found.verdict.is_win:  # every win deals and plays each card once
        found.optimal, found.lower_bound = True, length_of(found.moves or ())
    return found


def _forced_replay(search: Search) -> SearchOutcome:
    search.replay()
    moves = search.best
    if search.left:
        return SearchOutcome(Verdict.LOST, None, len(moves), moves, "the pack is dealt, and no card can be played")
    return SearchOutcome(Verdict.WON, None, len(moves), moves)


def _free_search(search: Search, budget: Budget) -> SearchOutcome:
    reason: str | None
    if not search.run(budget):
        verdict, reason = Verdict.UNKNOWN, budget.exhausted()
    else:
        verdict, reason = (Verdict.UNWINNABLE, SEARCHED) if search.left else (Verdict.WINNABLE, None)
    return SearchOutcome(verdict, "dfs", search.states, search.best, reason)

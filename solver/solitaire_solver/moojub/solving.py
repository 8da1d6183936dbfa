"""Moojub's two questions: how forced play ends, and whether free play can win."""

from ..cards import Card
from ..limits import Budget
from ..outcomes import SEARCHED, Outcome, Verdict, length_of
from .engine import Search
from .referee import Game
from .rules import MoojubRules


def solve(pack: tuple[Card, ...], rules: MoojubRules, goal: str, budget: Budget) -> Outcome:
    game = Game(pack, rules)
    found = forced_replay(game) if rules.play == "forced" else free_search(game, budget)
    if goal == "max-score":
        found.optimal = found.verdict is not Verdict.UNKNOWN
    elif goal == "shortest" and found.verdict.is_win:  # every win deals and plays each card once
        found.optimal, found.lower_bound = True, length_of(found.moves or ())
    return found


def _search_of(game: Game) -> Search:
    return Search(game.pack, game.reserve, [foundation[-1] for foundation in game.foundations])


def forced_replay(game: Game) -> Outcome:
    (search := _search_of(game)).replay()
    moves = search.best
    verdict, reason = (
        (Verdict.LOST, "the pack is dealt, and no card can be played") if search.left else (Verdict.WON, None)
    )
    return Outcome(verdict, None, len(moves), moves, reason, game.size - search.left)


def free_search(game: Game, budget: Budget) -> Outcome:
    """From the game as it stands, which is left unchanged."""
    search = _search_of(game)
    reason: str | None
    if not search.run(budget):
        verdict, reason = Verdict.UNKNOWN, budget.exhausted()
    else:
        verdict, reason = (Verdict.UNWINNABLE, SEARCHED) if search.left else (Verdict.WINNABLE, None)
    return Outcome(verdict, "dfs", search.states, search.best, reason, game.size - search.left)

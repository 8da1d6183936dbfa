"""Advice on a game with unseen cards."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from ..api.deal import Deal
from ..api.moves import deal_after, referee_after, require_legal
from ..api.solve import DEFAULT_LIMITS
from ..core.cards import PACK
from ..core.errors import LimitError
from ..core.limits import Budget, Limits, Stop
from ..core.outcomes import Verdict
from ..klondike.hidden.certainty import Certainty
from ..klondike.hidden.view import View
from ..klondike.players.best import best_player
from ..klondike.players.prospects import Appraiser, Prospect, solved
from ..klondike.players.thinker import NO_IDEA, Care
from .examiner import Examiner

# A plan, what each move is worth, and any limit that was met.
Advice = tuple[list[str], dict[str, Prospect], str | None]

SAMPLES = 400
_CHANCE = {"winnable": 1.0, "unknown": NO_IDEA, "unwinnable": 0.0}


@dataclass(frozen=True, slots=True)
class Hint:
    """`plan` is what to play, as far as the next new card. `options` has each legal move's chance, best first.

    `reason` names the limit that cut the work short, if one did. In Vegas, `mean_points` has the dollars to be expected
    after each move, and they decide which is best.
    """

    plan: tuple[str, ...]
    options: dict[str, float]
    reason: str | None = None
    mean_points: dict[str, float] | None = None
    verdict: Verdict = Verdict.UNKNOWN  # that holds whatever the unseen cards are


def hint(deal: Deal, *, limits: Limits = DEFAULT_LIMITS) -> Hint:
    """The moves of the `best` player, who knows every card of the deal that is not `??`.

    Short of the limits, it is the same each time.
    """
    view, budget = View(*deal.klondike()), Budget(limits)
    for_money = view.rules.is_for_money
    plan, found, reason = (_by_estimating if len(view.unseen()) > 1 or for_money else _by_solving)(view, budget)
    verdict = Verdict.UNKNOWN if budget.is_over() else Certainty(budget).outcome(view).verdict
    if verdict is Verdict.UNKNOWN and budget.is_over():
        reason = reason or budget.why_stopped()
    if verdict is Verdict.UNWINNABLE and for_money:
        found = {move: one._replace(chance_beside=0.0) for move, one in found.items()}
    elif verdict is Verdict.UNWINNABLE:
        plan, found = [], dict.fromkeys(found, Prospect((), 0.0))
    ranked = sorted(found, key=lambda move: -found[move].worth)
    if not plan and not for_money:
        plan = [move for move in ranked[:1] if found[move].win_chance]  # as when only the waste holds unseen cards
    if plan:
        # The plan has been judged best with more care, and what the others seem to gain beyond it is noise.
        best = found[plan[0]]
        found = {move: found[move]._replace(worth=min(best.worth, found[move].worth)) for move in (plan[0], *ranked)}
    else:
        found = {move: found[move] for move in ranked}
    points = {move: one.mean_points or 0.0 for move, one in found.items()} if for_money else None
    return Hint(tuple(plan), {move: one.win_chance for move, one in found.items()}, reason, points, verdict)


def _by_estimating(view: View, budget: Budget) -> Advice:
    """The plan has half of the time, and the moves share what it leaves."""
    stop, moves, found = budget.share(2), view.legal_moves(), {}
    try:
        plan = best_player(view, Random(0), stop) if view.unseen_count() > 1 else list(solved(view, budget).line)
    except LimitError:
        plan = []
    was_cut = stop()
    for done, move in enumerate(moves):
        stop = budget.share(len(moves) - done)
        found[move] = _no_idea(view)
        with suppress(LimitError):
            found[move] = found[move] if budget.is_over() else _prospect(view, move, budget, stop)
        was_cut = was_cut or stop()
    return plan, found, budget.why_stopped() if was_cut else None


def _by_solving(view: View, budget: Budget) -> Advice:
    examiner = Examiner(Deal(view.filled(), view.rules), budget)
    verdicts = examiner.options([])
    reason = budget.exhausted() if "unknown" in verdicts.values() else None
    found = {move: Prospect((), _CHANCE[verdict]) for move, verdict in verdicts.items()}
    return examiner.outcome([]).moves or [], found, reason


def _no_idea(view: View) -> Prospect:
    if view.rules.is_for_money:
        return Prospect((), sum(view.position.foundations) / len(PACK), (), NO_IDEA)
    return Prospect((), NO_IDEA)


def _prospect(view: View, move: str, budget: Budget, stop: Stop) -> Prospect:
    if view.unseen_count() < 2:
        return solved(View(view.filled(), view.rules).later([move]), budget)
    appraiser, after = Appraiser(stop, Care.USUAL, SAMPLES, 0), view.after(move)
    return appraiser.of_best(after) if after else appraiser.of_showing(view, move)


def as_seen(deal: Deal, moves: Sequence[str]) -> Deal:
    """The position after the moves, with `??` for each card that their player has not seen.

    A deal with `??` gives just what was seen, which may be more than these moves show.
    """
    require_legal(deal, moves)
    return deal_after(deal, moves) if deal.has_unseen_cards() else seen_by_then(deal, moves)


def seen_by_then(deal: Deal, moves: Sequence[str]) -> Deal:
    """With only the cards that these legal moves have shown."""
    return Deal(referee_after(deal, moves).position(), deal.rules).as_seen()

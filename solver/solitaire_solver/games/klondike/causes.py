"""Finds the cause of a loss at Klondike, once a search has proved it."""

from collections.abc import Iterator
from dataclasses import replace

from ...support.errors import SolverError
from ...support.limits import Budget
from ..outcomes import SEARCHED, LossCause, Verdict
from .blocking import blocking_set, explain
from .position import Position
from .rules import MOST_PASSES, Rules
from .verified import verified_win

ANY_SPACE = "any card in an empty column"


def _single_changes(rules: Rules) -> Iterator[list[tuple[str, Rules]]]:
    """Yields the ways to relax each rule, mildest first."""
    if rules.draw > 1:
        yield [("draw 1", replace(rules, draw=1))]
    if rules.passes:
        more = rules.passes + 1
        yield [
            (f"{more} passes", replace(rules, passes=min(more, MOST_PASSES))),
            ("unlimited passes", replace(rules, passes=None)),
        ]
    if not rules.worry_back:
        yield [("worry-back", replace(rules, worry_back=True))]


def cause_of_loss(position: Position, rules: Rules, budget: Budget) -> LossCause:
    if blockers := blocking_set(position, rules.any_space):
        sentence, named = explain(position, blockers, rules.any_space)
        return LossCause("blocked", sentence, tuple(blockers), tuple(named))

    verdicts = []

    def verdict_under(other: Rules) -> Verdict:
        verdicts.append(verified_win(position, other, "auto", budget, False, f"the deal under {other}")[0].verdict)
        return verdicts[-1]

    firsts = (
        next((name for name, other in steps if verdict_under(other).is_win), None) for steps in _single_changes(rules)
    )
    remedies = tuple(name for name in firsts if name)
    advice = f"; it can be won with {', or with '.join(remedies)}" if remedies else ""
    any_order = verdict_under(replace(rules, draw=1, passes=None))
    stock_helps = bool(set(remedies) - {"worry-back"})
    if any_order is Verdict.UNWINNABLE and stock_helps:
        raise SolverError(f"the search wins with {remedies[0]}, and not with every stock card in reach")
    if any_order.is_win or stock_helps:
        kind = "stock order"
        reason = "the order of the stock is the cause (with every stock card in reach there is a win)"
    elif remedies:
        kind, reason = "rules", SEARCHED
    else:
        kind = "searched"
        reason = f"{SEARCHED}, even with every stock card in reach" if any_order is Verdict.UNWINNABLE else SEARCHED
    return LossCause(kind, reason + advice, remedies=remedies, met_a_limit=Verdict.UNKNOWN in verdicts)


def with_any_space_tried(cause: LossCause, position: Position, rules: Rules, budget: Budget) -> LossCause:
    """Adds any card in a space to the remedies, if that wins. It makes another game, so only analysis tries it."""
    if rules.any_space:
        return cause
    other = replace(rules, spaces="any")
    verdict = verified_win(position, other, "auto", budget, False, f"the deal under {other}")[0].verdict
    if not verdict.is_win:
        return replace(cause, met_a_limit=cause.met_a_limit or verdict is Verdict.UNKNOWN)
    reason = f"{cause.reason}{', or' if cause.remedies else '; it can be won'} with {ANY_SPACE}"
    kind = "rules" if cause.kind == "searched" else cause.kind
    return replace(cause, kind=kind, reason=reason, remedies=(*cause.remedies, ANY_SPACE))

"""A hint in a few words: its first steps, its reason, and the runner-up."""

from ...formats.text.narration import action_words, narrate, steps_of
from ...games.deal import Deal
from ...games.points import dollars
from ...support.errors import counted
from .hints import Hint

MOST_WORDS, MOST_STEPS = 80, 4


def hint_lines(deal: Deal, found: Hint, before: str = "", most_steps: int = MOST_STEPS) -> list[str]:
    """With what is said `before` it, and as many steps as there is room for."""
    if not found.plan:
        return [*filter(None, [before, _why_no_plan(found)])]
    steps = [words for _, words in steps_of([one._replace(effect="") for one in narrate(deal, found.plan)])]
    for told in range(min(most_steps, len(steps)), 0, -1):
        numbered = [f"{number}. {words}." for number, words in enumerate(steps[:told], 1)]
        rest = f"Then {counted(len(steps) - told, 'more step')}." if steps[told:] else ""
        lines = [*filter(None, [before, *numbered, rest, found.why, _runner_up_words(found)])]
        if len(" ".join(lines).split()) <= MOST_WORDS:
            break
    return lines


def _runner_up_words(found: Hint) -> str:
    if not found.runner_up:
        return ""
    cost = found.cost_of(found.runner_up) or 0
    if found.mean_points:
        price = f"which costs {dollars(float(cost))}" if round(cost, 2) else ""
    else:
        price = "which loses" if cost == 1 else f"which costs {cost:.0%}" if round(100 * cost) else ""
    action = action_words(found.runner_up)
    return f"Next best: {action if ' ' in found.runner_up else action.lower()}, {price or 'as good'}."


def _why_no_plan(found: Hint) -> str:
    if None in found.options.values():
        return "A limit left it open which move is best."
    in_vain = "No move gains another card." if found.mean_points else "No move led to a win."
    return in_vain if found.options else "No move is left."

"""How well recordings are followed: python -m benchmarks.recordings --real FOLDER --artwork FOLDER"""

from collections.abc import Sequence

from solitaire_solver import Deal
from solitaire_solver.games.cards import UNKNOWN
from solitaire_solver.vision.recordings.recording import Recording


def judged(found: Recording | None, deal: Deal, moves: Sequence[str]) -> str:
    """`exact`; `unordered`, if only moves that it marks are in another order; or wrong, and `said` or `silent`."""
    if not found:
        return "said"
    is_exact, is_right = _moves_agree(found, deal, moves)
    named = zip(found.deal.piles.cards(), deal.piles.cards(), strict=True)
    misnamed = {card for card, real in named if card not in (real, UNKNOWN)}
    if is_right and not found.earlier and misnamed <= set(found.unsure):
        return "exact" if is_exact else "unordered"
    remarks = {remark.kind for game in (*found.earlier, found) for remark in game.remarks}
    is_marked = misnamed & set(found.unsure) if is_right else found.unsure
    return (
        "said"
        if is_marked
        or {"lost", "unclear"} & remarks
        or (is_right and "stock" in found.unsure)
        or (_differs_only_where_marked(found, moves) and not is_right)
        else "silent"
    )


def _moves_agree(found: Recording, deal: Deal, moves: Sequence[str]) -> tuple[bool, bool]:
    mine, real = list(found.moves), list(moves)
    is_exact = mine == real
    for first, last in found.deal.unordered:
        for line in (mine, real):
            line[first - 1 : last] = sorted(line[first - 1 : last])
    return is_exact, mine == real


def _differs_only_where_marked(found: Recording, moves: Sequence[str]) -> bool:
    from difflib import SequenceMatcher

    changes = [it for it in SequenceMatcher(None, found.moves, moves, autojunk=False).get_opcodes() if it[0] != "equal"]
    return all(
        any(first - 1 <= begins and ends <= last for first, last in found.deal.unordered)
        for _, begins, ends, *_ in changes
    )

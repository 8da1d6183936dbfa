"""Points, as Microsoft's Solitaire Help gives them, without those that depend on the clock."""

from .position import Position
from .rules import Rules

STAKE, CARD = 52, 5  # dollars, in Vegas
UP, FROM_WASTE, TURNED, BACK = 10, 5, 5, -15  # Standard points
REDEAL_BY_ONES, LATE_REDEAL, FREE_PASSES = -100, -20, 4


def dollars_for(cards: float) -> float:
    """The dollars that Vegas pays for so many cards, net of the stake."""
    return CARD * cards - STAKE


def points_at(position: Position, rules: Rules) -> int | None:
    """The points as play begins. Standard points start at 0, as a position does not show how they were earned."""
    if rules.is_for_money:
        return int(dollars_for(sum(position.foundations)))
    return 0 if rules.scoring else None


def redeal_points(draw: int, new_pass: int) -> int:
    return REDEAL_BY_ONES if draw == 1 else LATE_REDEAL if new_pass > FREE_PASSES else 0


def points_after(points: int, move: str, before: Position, after: Position, rules: Rules) -> int:
    if rules.is_for_money:
        return int(dollars_for(sum(after.foundations)))
    if move == "redeal":
        gain = redeal_points(rules.draw, after.current_pass)
    else:
        gain = UP if move.endswith(" f") else FROM_WASTE if " w " in move else BACK if " f " in move else 0
    return max(0, points + gain + TURNED * (sum(before.face_down) - sum(after.face_down)))

"""`tips` as a user would write it, with public names only: strategy 1..1000 --player benchmarks.outside_tips:choose"""

import random

from solitaire_solver import Deal

RANKS = "A23456789TJQK"
IDLE_PASSES = 8
last_moved_in = 1  # the pass in which a card last moved


def is_red(card: str) -> bool:
    return card[1] in "DH"


def can_go_up(view: Deal, card: str) -> bool:
    return card[0] == "A" or RANKS[RANKS.index(card[0]) - 1] + card[1] in view.foundations


def waiting_for(view: Deal, king: str) -> int:
    """The cards in the columns headed by a queen that fits on this king, or a jack that fits on such a queen."""
    heads = [(column[hidden], hidden + 1) for column, hidden in zip(view.columns, view.hidden, strict=True) if column]
    return sum(size for head, size in heads if head[0] == ("J" if is_red(head) == is_red(king) else "Q"))


def priority(view: Deal, move: str, is_patient: bool) -> tuple[bool, float, float] | None:
    """A move's priority; None if it could be undone, or is of a king that should wait for a better one."""
    card, source, target = move.split()
    uncovered = 0
    if source == "f":
        return None
    if source != "w":
        column, hidden = view.columns[int(source[1]) - 1], view.hidden[int(source[1]) - 1]
        row = column.index(card)
        if target != "f" and row > hidden and can_go_up(view, column[row - 1]):
            card, target, row = column[row - 1], "f", row - 1  # it is moved so that this one can go up
        elif target != "f" and (row > hidden or not (hidden or view.columns[int(target[1]) - 1])):
            return None
        uncovered = hidden if row == hidden else 0
    waiting = waiting_for(view, card) if card[0] == "K" and target != "f" else None
    if waiting == 0 and is_patient and any(it[0] == "K" and waiting_for(view, it) for it in view.stock + view.waste):
        return None
    return card[0] == "A" and target == "f", uncovered + (waiting or 0) / 2, random.random()


def choose(view: Deal, moves: list[str]) -> str | None:
    global last_moved_in
    last_moved_in = min(last_moved_in, view.current_pass)  # in a new game, the first
    idle_passes, turn = view.current_pass - last_moved_in, next((move for move in moves if " " not in move), None)
    if view.stock and not view.waste:
        return "draw" if idle_passes < IDLE_PASSES else None
    is_patient = idle_passes < 2 and view.columns.count(()) < 2 and turn is not None
    ranked = [(rank, move) for move in moves if " " in move and (rank := priority(view, move, is_patient))]
    if not ranked:
        return turn
    last_moved_in = view.current_pass
    return max(ranked)[1]

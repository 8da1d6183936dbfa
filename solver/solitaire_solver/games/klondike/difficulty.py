"""How hard a winnable deal is for simulated players."""

from math import log, pow
from statistics import fmean

from .engine.compiled import Problem, casual_wins, nodes_to_win, undos_to_win
from .position import Position
from .rules import Rules

GRADED_GAMES = 200
# The fewest wins in so many games for each grade.
GRADES = {"easy": 40, "medium": 2, "hard": 0}

RATED_GAMES = 16
MOST_UNDOS = 255
FEWEST_NODES, MOST_NODES = 32, 4096  # a fresh deal that is won with no wrong turn takes about the fewest
UNDO_SHARE = 0.55  # at this weight, the two efforts predict the losses of `best` better than either alone
STRETCH = 0.75  # a power that gives more of the scale to the easy deals, where a player's chances change fastest


def grade(position: Position, rules: Rules) -> str:
    wins = casual_wins(Problem(position, rules), GRADED_GAMES)
    return next(name for name, fewest in GRADES.items() if wins >= fewest)


def rating(position: Position, rules: Rules) -> float:
    """Rates a deal from 0 (easiest) to 100. The casual player tells easy deals apart, and the search hard ones."""
    problem = Problem(position, rules)
    undos = fmean(log(1 + undos, 1 + MOST_UNDOS) for undos in undos_to_win(problem, RATED_GAMES, MOST_UNDOS))
    efforts = (max(1, nodes / FEWEST_NODES) for nodes in nodes_to_win(problem, RATED_GAMES, MOST_NODES))
    nodes = fmean(log(effort, MOST_NODES / FEWEST_NODES) for effort in efforts)
    return round(100 * pow(UNDO_SHARE * undos + (1 - UNDO_SHARE) * nodes, STRETCH), 1)

"""How hard a winnable deal is for a simulated player."""

from random import Random

from .position import MoojubPosition
from .referee import Referee
from .rules import MoojubRules

GRADED_GAMES = 40
GRADES = {"easy": 20, "medium": 8, "hard": 0}  # the fewest wins in so many games for each grade
OPENING_CHANCE = 0.8  # the chance that the casual player opens a foundation where it might deal


def grade(position: MoojubPosition, rules: MoojubRules) -> str:
    """Grades a deal under free play, as forced play leaves nothing to be good at."""
    random, free = Random(0), MoojubRules("free", rules.decks)
    wins = sum(_is_won_casually(Referee(position, free), random) for _ in range(GRADED_GAMES))
    return next(name for name, fewest in GRADES.items() if wins >= fewest)


def _is_won_casually(game: Referee, random: Random) -> bool:
    """Plays one casual game. It uses only `random()`, which alone is the same in every version of Python."""
    while moves := game.legal_moves():
        if moves[1:] and "deal" in moves:
            moves = [move for move in moves if move != "deal"] if random.random() < OPENING_CHANCE else ["deal"]
        game.play(moves[int(len(moves) * random.random())])
    return game.is_won()

"""A player's record over several games: accuracy, wins beside those of `best`, and the costliest habits."""

from collections.abc import Sequence
from random import Random
from statistics import fmean
from typing import Any, TypedDict

from ...games.cards import UNKNOWN
from ...games.deal import require_klondike
from ...games.klondike.hidden.view import Dealer
from ...games.klondike.players.best import best_player
from ...games.result import FORMAT
from ...support.errors import counted
from ..analyze import Analysis
from .reasons import OTHER

HABITS = {
    "look-first": "You move before you have seen the stock.",
    "safe-up": "You put up a card that another still needs.",
    "turn-up": "You miss a card that could be turned up, or take the wrong column.",
    "look-ahead": "You miss a card that a few moves would turn up.",
    "take-back": "You leave a card on its foundation when it would turn one up.",
    "make-room": "You give an empty column to the wrong card.",
    "twin": "You give a card the place that the other of its rank and colour needs.",
    "keep-open": "You let a useful card of the stock go out of reach.",
    OTHER: "You make errors that no tip names.",
}


class Error(TypedDict):
    number: int
    move: str
    tip: str
    cost: float  # as a share of a win
    why: str


class Summary(TypedDict):
    """All that a record needs of one game. It is plain data, so that an app can keep it."""

    accuracy: float | None
    is_won: bool
    is_won_by_best: bool | None  # None if some card is not known, or the game is not over
    errors: list[Error]


def summary_of(analysis: Analysis) -> Summary:
    game, kind = require_klondike(analysis.deal, "a record"), analysis.outcome and analysis.outcome.kind
    is_comparable = UNKNOWN not in game.position.cards() and not analysis.deal.unsure and kind != "playing"
    return Summary(
        accuracy=analysis.accuracy,
        is_won=kind == "won",
        is_won_by_best=Dealer(game.position, game.rules).play_out(best_player, Random(0)) if is_comparable else None,
        errors=[
            Error(number=one.number, move=one.move, tip=one.tip, cost=round(one.loss, 3), why=one.why)
            for one in analysis.review or ()
            if one.tip and one.why
        ],
    )


def record_of(games: Sequence[Summary]) -> dict[str, Any]:
    """The row of JSON, for games in the order played."""
    accuracies = [game["accuracy"] for game in games]
    known = [it for it in accuracies if it is not None]
    compared = [it for it in games if it["is_won_by_best"] is not None]
    errors = [(number, error) for number, game in enumerate(games, 1) for error in game["errors"]]
    habits = [_habit_of(kind, its) for kind in HABITS if (its := [one for one in errors if one[1]["tip"] == kind])]
    return {
        "format": FORMAT,
        "games": len(games),
        "accuracy": round(fmean(known), 1) if known else None,
        "accuracies": accuracies,
        "wins": sum(game["is_won"] for game in games),
        "compared": {
            "games": len(compared),
            "wins": sum(game["is_won"] for game in compared),
            "best_wins": sum(bool(game["is_won_by_best"]) for game in compared),
        },
        "habits": sorted(habits, key=lambda habit: -habit["cost"]),
    }


def _habit_of(kind: str, errors: list[tuple[int, Error]]) -> dict[str, Any]:
    game, worst = max(errors, key=lambda one: one[1]["cost"])
    example = {"game": game, "number": worst["number"], "move": worst["move"], "why": worst["why"]}
    cost = round(sum(error["cost"] for _, error in errors), 3)
    return {"kind": kind, "count": len(errors), "cost": cost, "words": HABITS[kind], "example": example}


def standing_words(record: dict[str, Any]) -> list[str]:
    """Its accuracy, and its wins."""
    known, compared = [it for it in record["accuracies"] if it is not None], record["compared"]
    words = [f"Accuracy: {record['accuracy']:.0f} out of 100."] if known else []
    if (half := len(known) // 2) > 1:
        first, last = fmean(known[:half]), fmean(known[-half:])
        words[0] += f" It was {first:.0f} in the first {half} games, and {last:.0f} in the last {half}."
    wins = f"You won {record['wins']} of {counted(record['games'], 'game')}."
    if compared["games"] == record["games"]:
        wins += f" Our best player, who does not peek either, wins {compared['best_wins']} of the same deals."
    elif compared["games"]:
        wins += f" Where the game is over and every card is known, you won {compared['wins']} of {compared['games']},"
        wins += f" and our best player wins {compared['best_wins']}."
    return [*words, wins]

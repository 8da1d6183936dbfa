"""A game on a deal that the app knows and the player does not."""

from datetime import date
from functools import lru_cache

from solitaire_solver.formats.text.narration import action_words, points_words
from solitaire_solver.formats.text.resolving import turn_of_the_stock
from solitaire_solver.games.deal import Deal
from solitaire_solver.games.game import Game
from solitaire_solver.games.moves import Transcript, require_legal
from solitaire_solver.games.outcomes import Verdict, length_of
from solitaire_solver.games.rules import Settings, rules_from
from solitaire_solver.games.solve import DEFAULT_LIMITS
from solitaire_solver.guide.coach import Coach
from solitaire_solver.studies.generating.daily import deal_of_the_day, next_winnable
from solitaire_solver.support.errors import InputError
from solitaire_solver.support.limits import Limits, require_few_moves

from .rows import given
from .saved import Fields, game_in, refusal_of, stored
from .scenes import scene

FOR_EACH_DEAL = Limits(seconds=0.5)


def new_game(rules: Settings, grade: str | None, day: str | None, seed: int) -> Fields:
    """That of the day, if one is given; else the next from the seed on."""
    chosen = rules_from(given("", rules).settings)
    if day:
        return stored(Transcript(deal_of_the_day(date.fromisoformat(day), chosen, grade, DEFAULT_LIMITS), ()))
    return stored(Transcript(next_winnable(seed, chosen, grade, DEFAULT_LIMITS, FOR_EACH_DEAL), ()))


def look(saved: Fields) -> Fields:
    """An input is a move, `turn` for any turn of the stock, or `undo`."""
    deal, moves = game_in(saved)
    require_legal(deal, moves)
    game = Game(deal)
    for move in moves:
        game.play(move)

    def take(action: str) -> None:
        if action == "undo":
            game.undo()
            return
        require_few_moves(len(game.moves) + 1)
        if (
            move := turn_of_the_stock(game.position.solitaire) if action == "turn" else action
        ) not in game.legal_moves():
            raise InputError("that move cannot be made now")
        game.play(move)

    refusal = refusal_of(saved["inputs"], take)
    return {
        "changes": stored(Transcript(deal, game.moves)),
        "refusal": refusal,
        "scene": scene(game.position.solitaire, game.legal_moves()),
        "length": length_of(game.moves),
        "score": f"{game.score} up" if game.points is None else points_words(deal, game.points),
        "won": game.won,
        "finish": _finish(game.position),
    }


def _finish(position: Deal) -> list[str]:
    """The rest of the game, if every card shows and has only to go up."""
    referee, moves = position.solitaire.referee(), []
    while not any(position.hidden) and (up := [move for move in referee.legal_moves() if move.endswith(" f")]):
        referee.play(up[0])
        moves.append(up[0])
    return moves if referee.is_won() else []


@lru_cache(maxsize=1)
def _coach_for(deal: Deal) -> Coach:
    """The same from call to call, as it keeps to one win."""
    return Coach(deal, DEFAULT_LIMITS)


def coach(saved: Fields, seconds: float) -> Fields:
    """The `move` to make, and whether the game is lost. If a move lost it, `back` undoes so many."""
    deal, moves = game_in(saved)
    (trainer := _coach_for(deal)).limits = Limits(seconds)
    found = trainer.outcome(moves)
    move = found.moves[0] if found.moves and (found.verdict.is_win or deal.solitaire.is_for_money) else None
    said = {"verdict": found.verdict, "move": move, "back": 0, "words": f"{action_words(move)}." if move else ""}
    if found.verdict is Verdict.UNKNOWN:
        return said | {"move": None, "words": f"No win was found, and there may be one: {found.reason}."}
    if found.verdict.is_win:
        return said
    if not (number := trainer.losing_move(moves)):
        return said | {"words": "This game can no longer be won." if moves else "This deal cannot be won."}
    which = "That move" if number == len(moves) else "An earlier move"
    words = f"{which} threw the win away: {action_words(moves[number - 1])}."
    return said | {"words": words, "back": len(moves) - number + 1}

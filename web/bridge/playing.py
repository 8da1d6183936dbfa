"""A game on a deal that the app knows and the player does not."""

from datetime import date
from functools import lru_cache

from solitaire_solver.formats.text.narration import action_words, points_words
from solitaire_solver.games.deal import Deal
from solitaire_solver.games.moves import Transcript, points_of
from solitaire_solver.games.outcomes import Verdict, length_of
from solitaire_solver.games.rules import Settings, rules_from
from solitaire_solver.games.solve import DEFAULT_LIMITS
from solitaire_solver.guide.coach import Coach
from solitaire_solver.guide.events import Event
from solitaire_solver.guide.storing import practice_from, transcript_in
from solitaire_solver.studies.generating.daily import deal_of_the_day, next_winnable
from solitaire_solver.support.limits import Limits

from .rows import given
from .saved import Fields, newly_stored, refusal_of, stored
from .scenes import scene

FOR_EACH_DEAL = Limits(seconds=0.5)


def new_game(rules: Settings, grade: str | None, day: str | None, seed: int) -> Fields:
    """The deal of the day, if a day is given; otherwise the next winnable one from the seed on."""
    chosen = rules_from(given("", rules).settings)
    if day:
        deal = deal_of_the_day(date.fromisoformat(day), chosen, grade, DEFAULT_LIMITS)
    else:
        deal = next_winnable(seed, chosen, grade, DEFAULT_LIMITS, FOR_EACH_DEAL)
    return newly_stored(Transcript(deal, ()))


def look(saved: Fields) -> Fields:
    """Take a game's new taps, and give what to store and to show."""
    state = practice_from(saved)

    def take(event: Event) -> None:
        nonlocal state
        state = state.apply(event)

    refusal = refusal_of(saved["inputs"], take)
    table, game = state.position.solitaire, state.transcript
    referee, points = table.referee(), points_of(*game)
    return {
        "changes": stored(state),
        "refusal": refusal,
        "scene": scene(table, referee.legal_moves()),
        "length": length_of(game.moves),
        "score": f"{referee.score()} up" if points is None else points_words(game.deal, points),
        "won": referee.is_won(),
        "finish": _finish(state.position),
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
    """The coach lasts from call to call, so that it keeps to one win."""
    return Coach(deal, DEFAULT_LIMITS)


def coach(saved: Fields, seconds: float) -> Fields:
    """The `move` to make, and whether the game is lost. If a move lost it, `back` undoes so many."""
    deal, moves = transcript_in(saved)
    (trainer := _coach_for(deal)).limits = Limits(seconds)
    found, line, number = trainer.tip(moves)
    move = line[0] if line else None
    said = {"verdict": found.verdict, "move": move, "back": 0, "words": f"{action_words(move)}." if move else ""}
    if found.verdict is Verdict.UNKNOWN:
        return said | {"move": None, "words": f"No win was found, and there may be one: {found.reason}."}
    if found.verdict.is_win:
        return said
    if not number:
        return said | {"words": "This game can no longer be won." if moves else "This deal cannot be won."}
    which = "That move" if number == len(moves) else "An earlier move"
    words = f"{which} threw the win away: {action_words(moves[number - 1])}."
    return said | {"words": words, "back": len(moves) - number + 1}

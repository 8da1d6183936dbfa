"""A game on a deal that the app knows and the player does not."""

from solitaire_solver.games.deal import Deal
from solitaire_solver.games.moojub.solitaire import Moojub
from solitaire_solver.games.moves import points_of
from solitaire_solver.games.points import points_words
from solitaire_solver.guide.events import Event
from solitaire_solver.guide.storing import practice_from

from .explaining import prompt, refusals
from .saved import Fields, refusal_of, stored
from .scenes import passes_left, scene


def look(saved: Fields) -> Fields:
    """Take a game's new taps, and give what to store and to show."""
    state = practice_from(saved)

    def take(event: Event) -> None:
        nonlocal state
        state = state.apply(event)

    refusal = refusal_of(saved["inputs"], take)
    table, game = state.position.solitaire, state.transcript
    referee, points = table.referee(), points_of(*game)
    cards_up = f"{referee.score()} of {len(table.position.cards())}"
    return {
        "changes": stored(state),
        "refusal": refusal,
        "scene": scene(table, referee.legal_moves()),
        "refusals": refusals(table),
        "prompt": prompt(table),
        "score": cards_up if points is None else points_words(game.deal, points),
        "passes": passes_left(table),
        "won": referee.is_won(),
        "finish": _finish(state.position),
    }


def _finish(position: Deal) -> list[str]:
    """The rest of the game, if no card is face down in a column, and it wins to send up each card as it comes."""
    game = position.solitaire
    if any(position.hidden) or (isinstance(game, Moojub) and position.stock):
        return []
    referee, moves, idle_passes = game.referee(), [], 0
    while idle_passes < 2:
        legal = referee.legal_moves()
        ups, turns = [it for it in legal if it.split()[-1][0] == "f"], [it for it in legal if " " not in it]
        if not (move := next(iter(ups + turns), None)):
            break
        referee.play(move)
        moves.append(move)
        idle_passes = 0 if ups else idle_passes + (move == "redeal")
    return moves if referee.is_won() else []

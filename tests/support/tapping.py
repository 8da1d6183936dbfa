"""Someone who holds the real cards, and answers the app."""

from solitaire_solver import Game
from solitaire_solver.guide.steps import steps_for


def face_up(deal):
    return [column[-1] for column in deal.columns]


def taps_for(position):
    """Those that give a game under way."""
    (table, rules), taps = (position.piles, position.rules), []
    for index, (column, hidden) in enumerate(zip(table.columns, table.face_down, strict=True)):
        taps += [*([str(hidden)] if index and column else []), *column[hidden:], "done"]
    taps += [*position.foundations, "done"]
    taps += [str(table.current_pass)] if (rules.passes or 1) > 1 else []
    return taps + ([table.waste[-1], str(len(table.stock))] if table.waste else ["done"])


def cards_turned(real, told, plan):
    """By the first step of the plan. `told` is the transcript that the app has."""
    start = told.deal.solitaire.position
    game, known = Game(real), set(start.cards()) - {start.deduced}
    for action in (*told.moves, *next(steps_for(told, plan))[0]):
        for _ in game.moves if action == "restart" else game.moves[:1] if action == "undo" else ():
            game.undo()
        before = game.position
        if action not in ("undo", "restart"):
            game.play(action)
    now = game.position
    drawn = max(1, len(now.waste) - len(before.waste))
    return [card for card in (*now.waste[-drawn:], *(pile[-1] for pile in now.columns if pile)) if card not in known]

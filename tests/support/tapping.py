"""Someone who holds the real cards, and answers the app."""

from dataclasses import asdict

from solitaire_solver import Game
from solitaire_solver.guide.events import EndPile, GiveCard, GiveNumber
from solitaire_solver.guide.steps import steps_for


def face_up(deal):
    return [column[-1] for column in deal.columns]


def as_json(event):
    return {"type": type(event).__name__} | asdict(event)


def piles_of(position):
    """The events that enter a game under way, by pile."""
    table, piles = position.piles, {}
    for number, (column, hidden) in enumerate(zip(table.columns, table.face_down, strict=True), 1):
        count = [GiveNumber(hidden)] if number > 1 and column else []
        piles[f"t{number}"] = [*count, *map(GiveCard, column[hidden:]), EndPile()]
    piles["f"] = [*map(GiveCard, position.foundations), EndPile()]
    if (position.rules.passes or 1) > 1:
        piles["pass"] = [GiveNumber(table.current_pass)]
    if not table.waste:
        return piles | {"w": [EndPile()]}
    return piles | {"w": [GiveCard(table.waste[-1])], "stock": [GiveNumber(len(table.stock))]}


def taps_for(position):
    return [event for pile in piles_of(position).values() for event in pile]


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

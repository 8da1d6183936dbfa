"""PySol's boards, which are read like typed deals except for their foundations and waste."""

import re

from ....games.klondike.position import Position
from .draft import Draft, Pile


def with_top_cards(words: list[str]) -> list[str]:
    """Turns PySol's foundations into top cards: `H-5 C-0` becomes `5H`."""
    words = [re.sub("(?i)^([CDHS])-(.+)", r"\2\1", word) for word in words]
    return [word for word in words if not re.fullmatch("(?i)0[CDHS]?", word)]


def with_waste_of_talon(draft: Draft) -> Draft:
    """Moves the talon's cards before `==>` to the waste. PySol lists them top card first."""
    for pile in (*draft.columns, draft.waste, draft.foundations):
        if pile.drawn:
            raise pile.error("only the talon has cards before `==>`")
    talon, drawn = draft.stock, draft.stock.drawn
    if not drawn:
        return draft
    if draft.waste.cards:
        raise draft.waste.error("the waste is given twice: here, and before the talon's `==>`")
    stock = Pile(talon.cards[drawn:], talon.lines[drawn:], talon.line)
    waste = Pile(talon.cards[:drawn][::-1], talon.lines[:drawn][::-1], talon.line)
    return Draft(draft.columns, stock, waste, draft.foundations)


def write(position: Position) -> str:
    columns = [" ".join([":", *(f"<{card}>" for card in column[:-1]), column[-1]]) for column in position.columns]
    return "\n".join([" ".join(["Talon:", *position.stock]), *columns])

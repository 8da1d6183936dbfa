"""Draws a position as lines of text, and lays it out for a picture."""

from collections.abc import Collection

from ..cards import SYMBOL, Card, listed, pretty
from ..layout import PITCH, ROW, STOCK, CardSpot, PilePlace, TableLayout
from .position import COLUMN, PILES, MoojubPosition

GAP = 0.25  # between the reserve and the foundations


def board(position: MoojubPosition, marked: Collection[Card]) -> list[str]:
    """Draws each pile as text, with the cards that are still to be dealt onto it in brackets."""
    piles = [
        f"Pile {number + 1}: {listed(pile, marked)} [{listed(position.stock[number::PILES], marked)}]"
        for number, pile in enumerate(position.columns)
    ]
    return [*piles, f"Foundations: {listed(position.foundation_tops())}"]


def table(position: MoojubPosition) -> list[str]:
    tops = [f"{f'f{number}':>4} {pretty(top):3}" for number, top in enumerate(position.foundation_tops(), 1)]
    piles = [f"r{number} {listed(pile[-1:]):3} {f'({len(pile)})':6}" for number, pile in enumerate(position.columns, 1)]
    rows = ("  ".join([pile, *tops[row::COLUMN]]).rstrip() for row, pile in enumerate(piles))
    return [f"Stock: {len(position.stock)}", "", *rows]


def deal_text(position: MoojubPosition) -> str:
    """Lists the piles as a deal file does."""
    if position.is_fresh():
        return " ".join(position.stock)
    piles = [("stock", position.stock)]
    piles += [(f"r{number}", pile) for number, pile in enumerate(position.columns, 1)]
    piles += [(f"f{number}", pile) for number, pile in enumerate(position.foundations, 1)]
    return "\n".join(f"{label}: {' '.join(cards)}" for label, cards in piles if cards)


def picture(position: MoojubPosition) -> TableLayout:
    """Lays out the reserve above the foundations, which have a row for each suit. The next to open has a place too."""
    piles = [PilePlace(f"r{pile + 1}", (2 + pile) * PITCH, 0, f"pile {pile + 1}") for pile in range(PILES)]
    suits = [SYMBOL[top[1]] for top in position.foundation_tops()]
    foundations = [
        PilePlace(f"f{n + 1}", n // COLUMN * PITCH, (1 + n % COLUMN) * ROW + GAP, str(n + 1), sign)
        for n, sign in enumerate([""] * COLUMN + suits[: max(0, len(suits) + 1 - COLUMN)])
    ]
    spots = [CardSpot(card, STOCK, layer, 0, 0, False) for layer, card in enumerate(position.stock[::-1])]
    for place, cards in zip(piles + foundations, position.columns + position.foundations, strict=False):
        spots += [CardSpot(card, place.pile, layer, place.x, place.y, True) for layer, card in enumerate(cards)]
    return TableLayout([PilePlace(STOCK, 0, 0, "stock"), *piles, *foundations], spots)

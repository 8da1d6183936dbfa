"""The order in which the draws let the stock cards leave."""

from .formula import FALSE, TRUE, Literal
from .timeline import Event, Timeline


def order_of_stock(timeline: Timeline, cards: list[Event], drawn: int, draw: int, redeals: int | None) -> None:
    """Requires that each card is reached by drawing on from the one taken before it, or else by a redeal.

    `cards` are the departures of the waste and then the stock, and `drawn` is the size of the waste.
    """
    if draw == 1 and redeals is None:
        return
    depths = [depth_when_taken(timeline, cards, place, draw) for place in range(len(cards))]
    redealt = []
    for place, card in enumerate(cards):
        after_redeal = depths[place][0]
        if redeals is not None:
            after_redeal = timeline.only_if([after_redeal])
            redealt.append(after_redeal)
        ways = [after_redeal, all_before(timeline, cards[place + 1 :], card)]  # the last card always shows
        if place == drawn - 1 or (place >= drawn and (place + 1 - drawn) % draw == 0):
            ways.append(timeline.only_if(timeline.before(card, other) for other in cards if other != card))
        ways += [drawn_on(timeline, cards, depths, other, place) for other in range(len(cards)) if other != place]
        timeline.clause(*ways)
    if redeals is not None:
        timeline.at_most(redeals, redealt)


def depth_when_taken(timeline: Timeline, cards: list[Event], place: int, draw: int) -> list[Literal]:
    """A literal for each remainder by the draw: whether the card's number, from 1, among those left has it."""
    remainders = [TRUE if remainder == 1 % draw else FALSE for remainder in range(draw)]
    for other in cards[:place] if draw > 1 else ():
        still_there = timeline.before(cards[place], other)
        counted = [FALSE if remainders[n] == remainders[n - 1] == FALSE else timeline.flag() for n in range(draw)]
        for n, now in enumerate(counted):
            for unless, was in ((still_there, remainders[n]), (~still_there, remainders[n - 1])):
                timeline.clause(unless, ~was, now)
                timeline.clause(unless, was, ~now)
        remainders = counted
    return remainders


def all_before(timeline: Timeline, others: list[Event], card: Event) -> Literal:
    return timeline.only_if(timeline.before(other, card) for other in others)


def drawn_on(timeline: Timeline, cards: list[Event], depths: list[list[Literal]], previous: int, place: int) -> Literal:
    """A literal which says that the card is the next taken after `previous`, and shows without a redeal."""
    first, second = cards[previous], cards[place]
    # Behind `previous`, it must be the top of the waste: all between them have gone.
    follows = all_before(timeline, [first, *cards[place + 1 : previous]], second)
    unless = ~follows
    for other in cards:
        if other not in (first, second):
            timeline.clause(unless, timeline.before(other, first), timeline.before(second, other))
    if previous < place:  # ahead of it, a whole number of draws from the gap
        for remainder, at_gap in enumerate(depths[previous]):
            timeline.clause(unless, ~at_gap, depths[place][remainder - 1])
    return follows

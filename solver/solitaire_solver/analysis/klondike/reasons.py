"""Why one line is better than a move, in a player's words.

Each reason is a true difference between the two, in cards that had been seen. That it is what matters is a guess.
"""

from collections.abc import Iterator, Sequence

from ...games.cards import IS_RED, PACK, RANK, UNKNOWN, Card, hosts_of, pretty
from ...games.klondike.hidden.view import View
from ...games.klondike.players.simple import turn_stock
from ...games.klondike.position import Position
from ...support.errors import counted


def why_better(view: View, move: str, line: Sequence[str]) -> str:
    return next(_reasons(view, move, line)) if line else "it keeps every card that is up"


def _reasons(view: View, move: str, line: Sequence[str]) -> Iterator[str]:
    position, after = view.position, view.later([move])
    used = [step[:2] for step in line if " " in step]
    if " " in move and move not in line:
        card, _, target = move.split()
        yield from _needed_by_another(view, after.position, card, target, used)
    kept = [card for card in _in_reach(view) if card not in _in_reach(after) and card != move[:2]]
    for card in sorted(kept, key=lambda card: card not in used)[:1]:
        if card in used and " " not in move:
            yield f"it plays the {pretty(card)} while it can be had"
        elif card in used or _has_a_place(position, card):
            yield f"it keeps the {pretty(card)} within reach in the stock"
    if move == "redeal" and view.rules.passes:
        yield "it does more before a pass is spent"
    if view.rules.is_for_money and (gain := sum(view.later(line).position.foundations) - sum(position.foundations)) > 0:
        yield f"it puts {counted(gain, 'more card')} up"
    if len(view.unseen()) < 2 and not view.rules.is_for_money:
        yield "it keeps a win, and by then every card was known"
    if " " in line[-1] and (source := line[-1].split()[1]) != "w":
        hidden = view.later(line[:-1]).position.face_down[int(source[1:]) - 1]
        yield f"it turns up a card in column {source[1:]}, which has {hidden} face down, and keeps more ways open"
    yield "it keeps more ways open"


def _needed_by_another(view: View, after: Position, card: Card, target: str, used: list[Card]) -> Iterator[str]:
    """Yields a reason if another card needs the place that the move fills, or the card that it sends up."""
    position, tops = view.position, [column[-1] for column in after.columns if column]
    if target == "f":
        rivals = [other for other in PACK if card in hosts_of(other) and RANK[other] > 2]
        place = f"keeps the {pretty(card)} at hand"
    elif host := position.columns[int(target[1:]) - 1][-1:]:
        rivals = [other for other in PACK if host[0] in hosts_of(other)]
        place = f"leaves the {'red' if IS_RED[host[0]] else 'black'} {pretty(host[0])[:-1]}"
    else:
        rivals = [
            other
            for other in PACK
            if (RANK[other] == 13 or (view.rules.any_space and other in used)) and all(after.columns)
        ]
        place = "keeps the empty column"
    waiting = [
        other for other in rivals if other != card and _where(position, other) and not {*hosts_of(other)} & {*tops}
    ]
    for other in sorted(waiting, key=lambda other: (other not in used, other not in position.cards()))[:1]:
        if card not in used or other in used:
            yield f"it {place} for the {pretty(other)}{_where(position, other)}"


def _where(position: Position, card: Card) -> str | None:
    """Words for where a card waits, or None if it needs no place."""
    if card in position.stock + position.waste:
        return " in the stock"
    for number, (column, hidden) in enumerate(zip(position.columns, position.face_down, strict=True), 1):
        if card in column[: hidden + 1] and (hidden or RANK[card] < 13):
            return f" in column {number}"
    return None if card in position.cards() else ", which has yet to turn up"


def _in_reach(view: View) -> list[Card]:
    """The known cards that turning the stock brings to the top of the waste."""
    tops, redeals = [*view.position.waste[-1:]], 0
    while redeals < 2 and (turns := turn_stock(view)):
        redeals += "redeal" in turns
        view = view.later(turns)
        tops += view.position.waste[-1:]
    return [card for card in dict.fromkeys(tops) if card != UNKNOWN]


def _has_a_place(position: Position, card: Card) -> bool:
    can_go_up = RANK[card] == 1 or PACK[PACK.index(card) - 1] in position.foundation_tops()
    return can_go_up or any(column[-1] in hosts_of(card) if column else RANK[card] == 13 for column in position.columns)

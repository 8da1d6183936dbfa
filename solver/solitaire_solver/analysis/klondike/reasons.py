"""Why a line is good, or better than a move, in a player's words.

Each reason is true of the cards that had been seen. That it is what matters is a guess.
"""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from ...games.cards import IS_RED, PACK, RANK, UNKNOWN, Card, hosts_of, pretty
from ...games.klondike.hidden.view import View
from ...games.klondike.players.simple import turn_stock
from ...games.klondike.position import Position
from ...support.errors import counted


class Reason(NamedTuple):
    tip: str  # the name of the tip that it is a case of; or `twin`, which has none, or OTHER
    words: str

    @property
    def sentence(self) -> str:
        return f"{self.words[0].upper()}{self.words[1:]}."


OTHER = "other"


def why_better(view: View, move: str | None, line: Sequence[str]) -> Reason:
    """Than the move; or with none, what the line is good for."""
    if not line:
        return Reason(OTHER, "it keeps every card that is up")
    view = View(view.filled(), view.rules) if view.unseen_count() == 1 else view
    return next(chain(_differences(view, move, line) if move else (), _merits(view, line)))


def _differences(view: View, move: str, line: Sequence[str]) -> Iterator[Reason]:
    position, after, end = view.position, view.later([move]), view.later(line)
    used = [step[:2] for step in line if " " in step]
    if " " in move and move not in line:
        card, _, target = move.split()
        yield from _needed_by_another(view, after.position, end.position, card, target, used)
    kept = [card for card in _in_reach(view) if card not in _in_reach(after) and card != move[:2]]
    for card in sorted(kept, key=lambda card: card not in used)[:1]:
        if card in used:
            yield Reason("keep-open", f"it plays the {pretty(card)} while it can be had")
        elif _has_a_place(position, card) and card in _in_reach(end):
            yield Reason("keep-open", f"it keeps the {pretty(card)} within reach in the stock")
    if move == "redeal" != line[0] and view.rules.passes:
        yield Reason(OTHER, "it does more before a pass is spent")


def _merits(view: View, line: Sequence[str]) -> Iterator[Reason]:
    """There is always one."""
    before, end = view.later(line[:-1]).position, view.later(line).position
    gain = sum(end.foundations) - sum(view.position.foundations)
    if sum(end.foundations) == len(PACK):
        yield Reason(OTHER, "it wins, and every card is known")
    if view.rules.is_for_money and gain > 0:
        yield Reason(OTHER, f"it puts {counted(gain, 'more card')} up")
    for number, (was, now) in enumerate(zip(before.face_down, end.face_down, strict=True), 1):
        if now < was:
            cards = [step for step in line if " " in step]
            tip = "take-back" if any(" f " in step for step in cards) else "look-ahead" if cards[1:] else "turn-up"
            yield Reason(tip, f"it turns up a card in column {number}, which has {was} face down")
    if not view.up_to_a_new_card(line)[1]:
        yield Reason("look-first", "it shows more of the stock")
    if UNKNOWN in end.stock and not end.waste:
        yield Reason("look-first", "it leads to cards of the stock that have not shown")
    yield Reason(OTHER, "no other line is rated higher")


def _needed_by_another(
    view: View, after: Position, end: Position, card: Card, target: str, used: list[Card]
) -> Iterator[Reason]:
    """If another card needs the place that the move fills, or the card that it sends up, and the line keeps that."""
    position, tops = view.position, [column[-1] for column in after.columns if column]
    if target == "f":
        rivals = [other for other in PACK if card in hosts_of(other) and RANK[other] > 2]
        tip, place, is_kept = "safe-up", f"keeps the {pretty(card)} at hand", card not in end.foundation_cards()
    elif host := position.columns[int(target[1:]) - 1][-1:]:
        rivals = [other for other in PACK if host[0] in hosts_of(other)]
        tip, place = "twin", f"leaves the {'red' if IS_RED[host[0]] else 'black'} {pretty(host[0])[:-1]}"
        is_kept = any(column[-1:] == host for column in end.columns)
    else:
        rivals = [
            other
            for other in PACK
            if (RANK[other] == 13 or (view.rules.any_space and other in used)) and all(after.columns)
        ]
        tip, place, is_kept = "make-room", "keeps the empty column", not all(end.columns)
    waiting = [
        other for other in rivals if other != card and _where(position, other) and not {*hosts_of(other)} & {*tops}
    ]
    for other in sorted(waiting, key=lambda other: (other not in used, other not in position.cards()))[:1]:
        if other in used or (is_kept and card not in used):
            yield Reason(tip, f"it {place} for the {pretty(other)}{_where(position, other)}")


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

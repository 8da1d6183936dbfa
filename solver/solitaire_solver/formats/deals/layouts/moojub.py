"""Moojub's layout: a fresh pack as one list, or else `stock:`, the piles `r1:` to `r4:`, and `f1:` onward."""

import re
from itertools import pairwise

from ....games.cards import PACK, RANK, SUIT, UNKNOWN
from ....games.moojub.position import COLUMN, PILES, MoojubPosition
from ....support.errors import quoted
from ...text.lines import Line
from .draft import Pile, check_pack, pile_from
from .typed import joined, require_plain_labels

_SHAPE = "a Moojub deal is one list of cards, in the order dealt"


def read(lines: list[Line], pack_size: int) -> MoojubPosition:
    placed = [line for line in lines if re.fullmatch("[rf][0-9]{1,3}", line.label or "")]
    require_plain_labels([line for line in lines if line not in placed])
    for line in lines:
        if (line.name not in (None, "stock") and line.words) or (pile := pile_from(line)).face_down or pile.drawn:
            raise line.error(_SHAPE + ", or a `stock:` with `r1:` to `r4:` and `f1:` onward")
        if placed and line not in placed and line.name != "stock" and line.number > placed[0].number:
            raise line.error(f"these cards ({pile_from(line)}) are in no pile")
    return position_of(joined([line for line in lines if line not in placed]).as_drawn(), _by_label(placed), pack_size)


def position_of(stock: Pile, piles: dict[str, Pile], pack_size: int) -> MoojubPosition:
    everything = sum(piles.values(), stock)
    if len(unseen := check_pack(everything, pack_size // len(PACK))) > 1:
        raise everything.error("Moojub needs every card")
    for pile in (stock, *piles.values()):
        pile.cards = [unseen[0] if card == UNKNOWN else card for card in pile.cards]
    reserve = [piles.pop(f"r{number + 1}", Pile()) for number in range(PILES)]
    _check_dealing(stock, reserve, len(everything.cards) - len(stock.cards))
    columns, foundations = (tuple(tuple(pile.cards) for pile in row) for row in (reserve, _foundations(piles)))
    return MoojubPosition(tuple(stock.cards), columns, foundations)


def _by_label(lines: list[Line]) -> dict[str, Pile]:
    piles: dict[str, Pile] = {}
    for line in lines:
        if line.label in piles:
            raise line.error(f"{quoted(line.label or '')} is given twice")
        piles[line.label or ""] = pile_from(line)
    return piles


def _check_dealing(stock: Pile, reserve: list[Pile], dealt: int) -> None:
    if dealt % PILES:
        raise stock.error(f"the stock has {len(stock.cards)} cards, and they are dealt in fours")
    for pile in reserve:
        if len(pile.cards) > dealt // PILES:
            raise pile.error(f"this pile has {len(pile.cards)} cards, and has been dealt {dealt // PILES}")


def _foundations(piles: dict[str, Pile]) -> list[Pile]:
    labels = [f"f{number + 1}" for number in range(len(piles))]
    for label in sorted(piles.keys() - labels):
        raise piles[label].error(f"there is no {label}: the piles are r1 to r4, and foundations are numbered from f1")
    suits: list[int] = []
    for pile in map(piles.__getitem__, labels):
        steps = [SUIT[a] == SUIT[b] and RANK[b] == RANK[a] % 13 + 1 for a, b in pairwise(pile.cards)]
        if not pile.cards or not all(steps):
            raise pile.error(f"a foundation builds up in one suit, and is given with all its cards, not {pile}")
        suit = SUIT[pile.cards[0]]
        if suit in suits if len(suits) < COLUMN else suit != suits[-COLUMN]:
            raise pile.error("the first four foundations differ in suit, and a later one has that of the fourth before")
        suits.append(suit)
    return [piles[label] for label in labels]

"""Reads a position in JSON whose fields have the names of a `Deal`'s piles."""

from collections import Counter
from typing import Any, NamedTuple

from ....games.cards import PACK, RANK, SUIT, UNKNOWN, card_of
from ....games.moojub.position import PILES, MoojubPosition
from ....support.errors import InputError
from ....support.values import as_whole
from . import moojub
from .draft import Draft, Pile, listed_pile, pile_on

FIELDS = "columns", "hidden", "stock", "waste", "foundations", "unsure", "unordered", "name"


class NamedPiles(NamedTuple):
    """The fields, which are read once the game is known."""

    document: dict[str, Any]
    line: int

    def klondike(self) -> Draft:
        columns, hidden = self._columns(), self.document.get("hidden")
        if hidden is not None:
            counts = [as_whole(count) for count in hidden] if isinstance(hidden, list) else []
            if len(counts) != len(columns) or None in counts:
                raise self._error('"hidden" must be a list with a whole number for each column')
            for number, (column, count) in enumerate(zip(columns, counts, strict=True), 1):
                if count not in range(len(column.cards) + 1):
                    raise self._error(f"column {number} has {len(column.cards)} cards, so {count} cannot be hidden")
                column.face_down = count
        return Draft(columns, self._pile("stock"), self._pile("waste"), self._pile("foundations"))

    def moojub(self, pack_size: int) -> MoojubPosition:
        columns, stock = self._columns(), self._pile("stock")
        hidden = self.document.get("hidden")
        if len(columns) != PILES or self._pile("waste").cards or hidden not in (None, [0] * PILES):
            raise self._error(f"Moojub has {PILES} columns, no waste and no hidden cards")
        tops = self._pile("foundations").cards
        if UNKNOWN in (given := [*tops, *sum(columns, stock).cards]):
            raise self._error("Moojub needs every card")
        # Play depends only on the tops, so any way of putting the other cards under them gives the same game.
        left, foundations = Counter(PACK * (pack_size // len(PACK))) - Counter(given), [[top] for top in tops]
        for cards in foundations:
            while left[below := card_of((RANK[cards[0]] - 2) % 13 + 1, SUIT[cards[0]])]:
                left[below] -= 1
                cards.insert(0, below)
        piles = {f"r{number}": pile for number, pile in enumerate(columns, 1)}
        piles |= {f"f{number}": pile_on(self.line, cards) for number, cards in enumerate(foundations, 1)}
        return moojub.position_of(stock, piles, pack_size)

    def _columns(self) -> list[Pile]:
        if not isinstance(columns := self.document["columns"], list):
            raise self._error('"columns" must be a list of lists of cards')
        return [listed_pile(cards, f"column {number}", self.line) for number, cards in enumerate(columns, 1)]

    def _pile(self, name: str) -> Pile:
        cards = self.document.get(name)
        return Pile() if cards is None else listed_pile(cards, f"the {name}", self.line)

    def _error(self, message: str) -> InputError:
        return InputError(f"line {self.line}: {message}")

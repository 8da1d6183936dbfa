"""A table as a person thinks a few moves ahead on it: a card that drawing brings to the top is as good as in hand."""

from collections.abc import Iterator
from typing import NamedTuple, Self

from ...cards import PACK, RANK, SUIT, UNKNOWN, Card, hosts_of
from ..hidden.view import View
from ..rules import Rules

_HOSTS = {card: hosts_of(card) for card in PACK}
_GUESTS = {host: frozenset(card for card in PACK if host in _HOSTS[card]) for host in (*PACK, UNKNOWN)}
_KINGS = frozenset(card for card in PACK if RANK[card] == 13)
_BY_SUIT = [("", *(card for card in PACK if SUIT[card] == suit), "") for suit in range(4)]  # by rank

Play = tuple[Card, bool]  # a card, and whether it goes up, or else to the first column that takes it


class Table(NamedTuple):
    runs: tuple[tuple[Card, ...], ...]  # the face-up cards of each column
    hidden: tuple[int, ...]
    talon: tuple[Card, ...]  # the waste, and then the stock
    drawn: int
    foundations: tuple[int, ...]
    rules: Rules

    @classmethod
    def of(cls, view: View) -> Self:
        now = view.position
        runs = tuple([cards[down:] for cards, down in zip(now.columns, now.face_down, strict=True)])
        return cls(runs, now.face_down, now.waste + now.stock, len(now.waste), now.foundations, view.rules)

    def in_reach(self) -> set[Card]:
        """Of the talon, up to a card that has not shown. A limited pass is not spent to reach one."""
        talon, draw = self.talon, self.rules.draw
        if UNKNOWN in talon:
            return {*talon[: self.drawn][-1:]} - {UNKNOWN}
        again = () if self.rules.passes else talon[draw - 1 :: draw]
        return {*talon[(self.drawn or draw) - 1 :: draw], *talon[-1:], *again}

    def plays(self) -> set[Play]:
        tops, in_reach = [run[-1] for run in self.runs if run], self.in_reach()
        next_up = {cards[rank + 1] for cards, rank in zip(_BY_SUIT, self.foundations, strict=True)}
        rising = next_up.intersection([*in_reach, *tops])
        in_reach.update(*self.runs)
        if self.rules.worry_back:
            in_reach.update([cards[rank] for cards, rank in zip(_BY_SUIT, self.foundations, strict=True) if rank])
        fitting = in_reach.intersection([guest for top in tops for guest in _GUESTS[top]])
        if len(tops) < len(self.runs):
            settled = {run[0] for run, down in zip(self.runs, self.hidden, strict=True) if run and not down}
            fitting |= (in_reach if self.rules.any_space else in_reach & _KINGS) - settled
        return {*((card, True) for card in rising), *((card, False) for card in fitting)}

    def has_up(self, card: Card) -> bool:
        return RANK[card] <= self.foundations[SUIT[card]]

    def column_of(self, card: Card) -> int | None:
        for column, run in enumerate(self.runs):
            if card in run:
                return column
        return None

    def column_for(self, card: Card) -> int:
        for column, run in enumerate(self.runs):
            if run and card in _GUESTS[run[-1]]:
                return column
        return self.runs.index(())

    def after(self, play: Play) -> "Table":
        """A card that it turns up is `??`, and nothing more is played then."""
        (card, is_up), (_, hidden, talon, drawn, _, rules) = play, self
        runs, foundations, moved = list(self.runs), list(self.foundations), tuple[Card, ...]([card])
        if card in talon:
            drawn = talon.index(card)
            talon = talon[:drawn] + talon[drawn + 1 :]
        elif (source := self.column_of(card)) is not None:
            row = runs[source].index(card)
            runs[source], moved = runs[source][:row] or (UNKNOWN,) * bool(hidden[source]), runs[source][row:]
        else:
            foundations[SUIT[card]] -= 1
        if is_up:
            foundations[SUIT[card]] += 1
        else:
            runs[self.column_for(card)] += moved
        return Table(tuple(runs), hidden, talon, drawn, tuple(foundations), rules)

    def moves(self, play: Play) -> Iterator[str]:
        """With the turns of the stock that lead to it."""
        card, is_up = play
        if card in self.talon:
            drawn, size = self.drawn, len(self.talon)
            while drawn != self.talon.index(card) + 1:
                yield "draw" if drawn < size else "redeal"
                drawn = min(size, drawn + self.rules.draw) if drawn < size else 0
        column = self.column_of(card)
        source = "w" if card in self.talon else "f" if column is None else f"t{column + 1}"
        yield f"{card} {source} {'f' if is_up else f't{self.column_for(card) + 1}'}"

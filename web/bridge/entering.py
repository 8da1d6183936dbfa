"""A table that is given by taps: a fresh deal's seven cards, or a game under way."""

from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from solitaire_solver.formats.deals.layouts.draft import STOCK_SIZE
from solitaire_solver.games.cards import PACK, RANK, SUIT, UNKNOWN, Card, card_of, hosts_of, pretty
from solitaire_solver.games.deal import Deal
from solitaire_solver.games.klondike.position import COLUMNS, FRESH, Position
from solitaire_solver.games.klondike.rules import Rules
from solitaire_solver.guide.entry import Entry
from solitaire_solver.support.errors import InputError

DONE = "done"


class Ask(NamedTuple):
    """It takes one of the `cards` from the picker, or one of the `choices`, each of which has its label."""

    words: str
    cards: Sequence[Card] = ()
    choices: Sequence[tuple[str, str]] = ()
    pile: str = ""  # that it is about


Dialogue = Generator[Ask, str, str]  # it ends with an answer for `Entry`


class Tapping:
    """Works out, from the taps so far, the next question and the table; or once there is none, the deal."""

    def __init__(self, rules: Rules, is_fresh: bool, taps: Sequence[str]) -> None:
        self.rules, self.is_fresh, self.taps = rules, is_fresh, list[str]()
        self.entry = Entry(rules, may_turn_over=False)
        self.column: list[Card] = []  # the one that is being given
        self.tops: list[Card] = []  # of the foundations, likewise
        self.deal: Deal | None = None
        dialogue = self._fresh() if is_fresh else self._under_way()
        self.ask: Ask | None = next(dialogue)
        for tap in taps:
            if not self.ask or tap not in (*self.ask.cards, *dict(self.ask.choices)):
                raise InputError(f"{pretty(tap) if tap in PACK else 'that'} does not fit with the other cards given")
            self.taps.append(tap)
            self.ask = dialogue.send(tap)

    def position(self) -> Position:
        draft = self.entry.draft
        columns = [*(tuple(pile.cards) for pile in draft.columns), tuple(self.column)]
        for index in range(len(columns), COLUMNS):
            columns.append((UNKNOWN,) * (index + 1) if self.is_fresh else ())
        ranks = {SUIT[card]: RANK[card] for card in self.tops}
        face_down = FRESH if self.is_fresh else tuple(column.count(UNKNOWN) for column in columns[:COLUMNS])
        table = Position(tuple(columns[:COLUMNS]), face_down, (), tuple(draft.waste.cards))
        table = replace(table, foundations=tuple(ranks.get(suit, 0) for suit in range(4)))
        return replace(table, stock=(UNKNOWN,) * min(STOCK_SIZE, len(PACK) - len(table.cards())))

    def _new(self, cards: Iterable[Card] = PACK) -> list[Card]:
        placed = set(self.position().cards())
        return [card for card in cards if card not in placed]

    def _answer(self, line: str) -> None:
        try:
            self.deal, self.column = self.entry.answer(line), []
        except InputError as error:
            raise InputError(str(error).replace("`undo`", "Back")) from None

    def _fresh(self) -> Generator[Ask | None, str, None]:
        for hidden in FRESH:
            self.column = [UNKNOWN] * (hidden + 1)
            card = yield Ask(f"Column {hidden + 1}: which card?", self._new(), pile=f"t{hidden + 1}")
            self._answer(f"{hidden} {card}")
        self.deal = Deal(self.position(), self.rules)
        yield None

    def _under_way(self) -> Generator[Ask | None, str, None]:
        askers: dict[str, Callable[[], Dialogue]] = {
            "column": self._column,
            "foundations": self._foundations,
            "pass": self._pass,
            "waste": self._waste,
            "stock": self._stock,
        }
        while question := self.entry.question:
            self._answer((yield from askers[question.topic]()))
        yield None

    def _column(self) -> Dialogue:
        number = len(self.entry.draft.columns) + 1
        name, pile, empty = f"Column {number}", f"t{number}", [(DONE, "It is empty")]
        hidden = "0"
        if number > 1:
            hidden = yield Ask(f"{name}: how many cards are face down?", (), [*_numbers(range(number)), *empty], pile)
        if hidden == DONE:
            return ""
        self.column = [UNKNOWN] * int(hidden)
        card = yield Ask(f"{name}: which is its highest face-up card?", self._new(), empty if number == 1 else (), pile)
        while card != DONE:
            self.column.append(card)
            guests = [(guest, pretty(guest)) for guest in self._new() if card in hosts_of(guest)]
            card = yield Ask(f"{name}: which card lies on the {pretty(card)}?", (), [*guests, (DONE, "No more")], pile)
        return " ".join([hidden, *self.column[int(hidden) :]]) if self.column else ""

    def _foundations(self) -> Dialogue:
        while True:
            free = set(self._new())
            fitting = [
                card for card in PACK if free.issuperset(card_of(rank + 1, SUIT[card]) for rank in range(RANK[card]))
            ]
            end = DONE, "No more" if self.tops else "They are empty"
            if (card := (yield Ask("Give the top card of each foundation.", fitting, [end], "f"))) == DONE:
                return " ".join(self.tops)
            self.tops.append(card)

    def _pass(self) -> Dialogue:
        passes = range(1, min(self.rules.passes or 1, 100) + 1)
        return (yield Ask("Which time through the stock is this?", (), _numbers(passes), "stock"))

    def _waste(self) -> Dialogue:
        card = yield Ask("Which card is on top of the waste?", self._new(), [(DONE, "It is empty")], "w")
        return "" if card == DONE else card

    def _stock(self) -> Dialogue:
        return (yield Ask("How many cards are left to draw?", (), _numbers(range(self.entry.unplaced() + 1)), "stock"))


def _numbers(numbers: range) -> list[tuple[str, str]]:
    return [(str(number), str(number)) for number in numbers]

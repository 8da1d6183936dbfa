"""The first table of a game of Klondike, as a player gives it: pile by pile, and nothing that follows from the rest."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self, TypeVar

from ..formats.deals.layouts.draft import Draft, pile_on
from ..games.cards import PACK, RANK, SUIT, UNKNOWN, Card, card_of, hosts_of, pretty, twin_of
from ..games.deal import Deal
from ..games.klondike.position import COLUMNS, STOCK_SIZE, Position
from ..games.klondike.rules import Rules
from ..games.registry import AnyRules
from ..games.settings import OPEN
from ..support.errors import ErrorKind, InputError, counted
from .notes import require_unseen

T = TypeVar("T")
Answer = Card | int | None  # None ends a pile
Pile = tuple[Card, ...]  # with `??` for each face-down card; of the foundations, their top cards

COLUMN_NAMES = tuple(f"t{number}" for number in range(1, COLUMNS + 1))
PILES = *COLUMN_NAMES, "f", "pass", "w", "stock"  # as in moves; the number of the pass is asked for like a pile
TABLE = "table"  # the question whether a table that was read from a picture is right


class Question(NamedTuple):
    """What is asked for next. It takes one of the `cards` or `numbers`, or if `may_end`, the end of the pile."""

    pile: str
    given: tuple[Card, ...] = ()  # of that pile, so far
    cards: tuple[Card, ...] = ()
    numbers: Sequence[int] = ()
    may_end: bool = False
    likely: tuple[Pile, ...] = ()  # what a picture may show there, which the numbers choose among


@dataclass(frozen=True)
class TableEntry:
    """A table that is being entered, or has been. Only the answers are kept, so any pile can be given again."""

    rules: Rules
    is_fresh: bool
    answers: Mapping[str, tuple[Answer, ...]] = field(default_factory=dict)  # by pile, in the order given
    # The rest is for a table whose answers were read from a picture.
    likely: Mapping[str, tuple[Pile, ...]] = field(default_factory=dict)  # of each pile that is still in doubt
    unsure: tuple[Card, ...] = ()  # covered cards, whose suits can wait
    draws: tuple[int, ...] = ()  # to choose among as the table is confirmed
    is_confirmed: bool = True

    def question(self) -> Question | None:
        """The next question, or None once the table is whole."""
        for pile, likely in self.likely.items():
            return Question(pile, numbers=range(1, len(likely) + 1), likely=likely)
        if not self.is_confirmed:
            shown = (self._question_on(pile) for pile in PILES if pile not in ("pass", "stock"))
            return next(filter(None, shown), Question(TABLE, numbers=self.draws, may_end=not self.draws))
        return next(filter(None, map(self._question_on, COLUMN_NAMES if self.is_fresh else PILES)), None)

    def answered(self, answer: Answer) -> Self:
        if not (question := self.question()):
            raise InputError("the table is whole")
        if question.pile == "stock" and isinstance(answer, str):  # a player may give all that shows of the waste
            return self._with("w", answer)
        _require_fit(question, answer, self.position())
        if question.likely and isinstance(answer, int):
            return self._with_whole(question.pile, question.likely[answer - 1])._with_room_in_the_stock()
        if question.pile == TABLE:
            return replace(
                self, rules=_with_draw(self.rules, answer), draws=(), is_confirmed=True
            )._with_room_in_the_stock()
        if question.pile == "stock" and answer is None:  # the waste has been turned over
            return self.without("w")._with("w", None)
        return self._with(question.pile, answer)._with_room_in_the_stock()

    def _with_whole(self, pile: str, cards: Pile) -> Self:
        """The table with this reading of a pile. Another pile that had one of its cards is asked about again."""
        if cards == self.likely[pile][0]:
            return replace(self, likely=_but(self.likely, pile))
        entry, claimed = self.without(pile), _cards_of(pile, cards)
        for card in claimed & set(entry.unsure):
            if twin_of(card) not in {*claimed, *entry.position().cards()}:
                entry = (entry.renamed if card in cards[:-1] else entry.swapped)(card, twin_of(card))
        for other in [name for name in entry.answers if claimed & _cards_of(name, entry._cards(name))]:
            rest = tuple(one for one in entry.likely.get(other, ()) if claimed.isdisjoint(_cards_of(other, one)))
            entry = entry.without(other)
            if rest and _cards_of(other, rest[0]).isdisjoint(entry.position().cards()):
                answers, likely = {other: answers_for(other, rest[0])}, {other: rest}
                entry = replace(entry, answers={**entry.answers, **answers}, likely={**entry.likely, **likely})
        sure = {UNKNOWN, *self._cards(pile)} - set(self.unsure)
        covered = (card for card in cards[:-1] if pile in COLUMN_NAMES and card not in sure)
        return replace(
            entry, answers={**entry.answers, pile: answers_for(pile, cards)}, unsure=(*entry.unsure, *covered)
        )

    def last_pile(self) -> str | None:
        """The last pile that has an answer, up to the one that is asked for."""
        question = self.question()
        asked = PILES[: PILES.index(question.pile) + 1] if question and question.pile != TABLE else PILES
        return next((pile for pile in reversed(asked) if self.answers.get(pile)), None)

    def without_last_answer(self) -> Self:
        if self.likely or not (pile := self.last_pile()):
            return self
        unsure = tuple(card for card in self.unsure if card != self.answers[pile][-1])
        return replace(self, answers={**self.answers, pile: self.answers[pile][:-1]}, unsure=unsure)

    def without(self, pile: str) -> Self:
        """The table with this pile to be given again. The count of the stock goes with the waste."""
        if not self.answers.get(pile):
            raise InputError("that pile has not been entered")
        answers = _but(self.answers, pile, "stock" if pile == "w" else pile)
        unsure = tuple(card for card in self.unsure if card not in self._cards(pile))
        return replace(self, answers=answers, likely=_but(self.likely, pile), unsure=unsure)

    def swapped(self, one: Card, other: Card) -> Self:
        """The table with two cards exchanged, unchecked. What was in doubt about the first is settled."""
        swap: dict[Answer, Answer] = {one: other, other: one}
        answers = {pile: tuple(swap.get(it, it) for it in given) for pile, given in self.answers.items()}
        unsure = tuple(one if card == other else card for card in self.unsure if card != one)
        likely = dict(self.likely)
        likely |= {pile: (_as_a_pile(answers[pile]),) for pile in likely if answers[pile] != self.answers[pile]}
        return replace(self, answers=answers, likely=likely, unsure=unsure)

    def renamed(self, one: Card, other: Card) -> Self:
        """As `swapped`, but every place that was in doubt still is."""
        swap = {one: other, other: one}
        return replace(self.swapped(one, other), unsure=tuple(swap.get(card, card) for card in self.unsure))

    def corrected(self, wrong: Card, right: Card) -> Self:
        if not any(wrong in given for given in self.answers.values()):
            is_covered = wrong in self.position().foundation_cards()
            cause = "lies under the top of its foundation; correct the top card" if is_covered else "has not been given"
            raise InputError(f"{pretty(wrong)} {cause}")
        return self.swapped(wrong, right).checked()

    def recounted(self, pile: str, by: int) -> Self:
        """The table with `by` more cards face down in a column, left to draw, or on a foundation, named as `fH`."""
        if self.is_fresh:
            raise InputError("every fresh deal has the same number of cards there")
        if pile.startswith("f"):
            entry = self._with_foundation(SUIT[f"A{pile[1]}"], by)
        elif not any(isinstance(answer, int) for answer in self.answers.get(pile, ())):
            raise InputError("that number was not given; it follows from the other piles")
        else:
            most = COLUMN_NAMES.index(pile) if pile in COLUMN_NAMES else len(self.position().stock)
            if not 0 <= (number := self._number(pile) + by) <= most:
                raise InputError(f"it would have begun with {number} there, and it can have had only 0 to {most}")
            entry = replace(self, answers={**self.answers, pile: (number, *self.answers[pile][1:])})
        return replace(entry, likely=_but(self.likely, pile, pile[0]))._with_room_in_the_stock()

    def _with_foundation(self, suit: int, by: int) -> Self:
        table = self.position()
        if not self.answers.get("f") or not 0 <= (rank := table.foundations[suit] + by) <= RANK["KS"]:
            raise InputError("the game cannot have begun with that foundation; one of its cards may be wrong")
        for higher in range(table.foundations[suit], rank):
            require_unseen(card_of(higher + 1, suit), table)
        others = tuple(it for it in self.answers["f"] if not (isinstance(it, str) and SUIT[it] == suit))
        return replace(self, answers={**self.answers, "f": (card_of(rank, suit), *others) if rank else others})

    def _with_room_in_the_stock(self) -> Self:
        is_open = self.likely or not self.is_confirmed or any(map(self._question_on, (*COLUMN_NAMES, "f")))
        if not is_open and (left := self._talon_size()) > STOCK_SIZE:
            raise InputError(f"that leaves {left} cards for a stock of {STOCK_SIZE}", ErrorKind.TABLE_TOO_SMALL)
        return self

    def checked(self) -> Self:
        """The same table, if each of its cards fits where it is."""
        entry = replace(self, answers={})
        for pile, given in self.answers.items():
            for answer in given:
                if not isinstance(answer, int | None) and pile != "w":
                    _require_fit(entry._question_on(pile) or Question(pile), answer, entry.position())
                entry = entry._with(pile, answer)
        return entry

    def position(self) -> Position:
        """The table so far, with every card that is in no pile yet in the stock."""
        columns = tuple(self._column(index) for index in range(COLUMNS))
        ranks = {SUIT[card]: RANK[card] for card in self._cards("f")}
        face_down = tuple(range(COLUMNS)) if self.is_fresh else tuple(column.count(UNKNOWN) for column in columns)
        table = Position(columns, face_down, (), self._cards("w"), tuple(ranks.get(suit, 0) for suit in range(4)))
        return replace(table, stock=(UNKNOWN,) * min(STOCK_SIZE, len(PACK) - len(table.cards())))

    def deal(self) -> Deal:
        """The table, once it is whole."""
        table = self.position()
        to_draw = self._number("stock") if table.waste and table.stock else len(table.stock)
        draft = Draft(
            [pile_on(0, list(cards), down) for cards, down in zip(table.columns, table.face_down, strict=True)],
            pile_on(0, list(table.stock[:to_draw])),
            pile_on(0, [*table.stock[to_draw:], *table.waste]),
            pile_on(0, list(self._cards("f"))),
        )
        return Deal(replace(draft.position(), current_pass=self.first_pass(), unsure=self.unsure), self.rules)

    def _with(self, pile: str, answer: Answer) -> Self:
        if isinstance(answer, str):
            require_unseen(answer, self.position())
        before = self.answers.get(pile, ()) if pile != "stock" else ()  # a count that no longer fits is replaced
        return replace(self, answers={**self.answers, pile: (*before, answer)})

    def _cards(self, pile: str) -> tuple[Card, ...]:
        return tuple(answer for answer in self.answers.get(pile, ()) if isinstance(answer, str))

    def _number(self, pile: str) -> int:
        return next((answer for answer in self.answers.get(pile, ()) if isinstance(answer, int)), 0)

    def first_pass(self) -> int:
        number = self._number("pass") or 1
        return min(number, self.rules.passes or number)  # the rules may have been changed since

    def _column(self, index: int) -> tuple[Card, ...]:
        pile = COLUMN_NAMES[index]
        if self.is_fresh:
            return (UNKNOWN,) * index + (self._cards(pile) or (UNKNOWN,))
        return (UNKNOWN,) * self._number(pile) + self._cards(pile)

    def _talon_size(self) -> int:
        table = self.position()
        return len(PACK) - sum(map(len, table.columns)) - sum(table.foundations)

    def _question_on(self, pile: str) -> Question | None:
        """The next question about this pile, or None if it has been given whole."""
        answers, given = self.answers.get(pile, ()), self._cards(pile)
        if None in answers or (answers and (self.is_fresh or pile in ("pass", "w"))):
            return None
        table = self.position()
        placed = set(table.cards())
        new = tuple(card for card in PACK if card not in placed)
        if pile == "pass":
            passes = self.rules.passes or 1
            return Question(pile, numbers=range(1, passes + 1)) if passes > 1 else None
        if pile == "stock":
            counts = range(len(table.stock) + 1)
            is_known = not table.waste or not table.stock or (answers and answers[0] in counts)
            return None if is_known else Question(pile, numbers=counts, may_end=not self.rules.passes)
        if pile == "w":
            return Question(pile, cards=new if table.stock else (), may_end=True)
        if pile == "f":
            tops = (card for card in new if placed.isdisjoint(_foundation_under(card)))
            return Question(pile, given, tuple(tops), may_end=True)
        if given:
            return Question(pile, given, tuple(card for card in new if given[-1] in hosts_of(card)), may_end=True)
        if self.is_fresh or answers or pile == COLUMN_NAMES[0]:
            return Question(pile, cards=new, may_end=not (self.is_fresh or answers))
        return Question(pile, numbers=range(COLUMN_NAMES.index(pile) + 1), may_end=True)


def klondike_rules(rules: AnyRules) -> Rules:
    if not isinstance(rules, Rules):
        raise InputError("a game with unseen cards is for Klondike only")
    return rules


def answers_for(pile: str, cards: Pile) -> tuple[Answer, ...]:
    """How a player would give this pile. A column whose last card is face down waits for that card."""
    if pile not in COLUMN_NAMES or not cards:
        return cards if pile == "w" and cards else (*cards, None)
    if cards[-1] == UNKNOWN:
        return (len(cards) - 1,)
    hidden = cards.count(UNKNOWN)
    return *([hidden] if pile != COLUMN_NAMES[0] else []), *cards[hidden:], None


def _as_a_pile(answers: tuple[Answer, ...]) -> Pile:
    return tuple(card for it in answers for card in ([UNKNOWN] * it if isinstance(it, int) else [it] if it else []))


def _cards_of(pile: str, cards: Pile) -> set[Card]:
    under = (card for top in cards if pile == "f" for card in _foundation_under(top))
    return {*cards, *under} - {UNKNOWN}


def _but(piles: Mapping[str, T], *names: str) -> dict[str, T]:
    return {name: value for name, value in piles.items() if name not in names}


def _with_draw(rules: Rules, draw: Answer) -> Rules:
    """Vegas has its own number of passes at each draw."""
    if not isinstance(draw, int):
        return rules
    is_usual = rules.passes == replace(rules, passes=OPEN).passes
    return replace(rules, draw=draw, passes=OPEN if is_usual else rules.passes)


def _foundation_under(top: Card) -> list[Card]:
    return [card_of(rank, SUIT[top]) for rank in range(1, RANK[top])]


def _require_fit(question: Question, answer: Answer, table: Position) -> None:
    if answer in (*question.cards, *[None] * question.may_end) or (type(answer) is int and answer in question.numbers):
        return
    is_column = question.pile in COLUMN_NAMES and not question.likely
    if question.pile == TABLE:
        raise InputError("first say whether the table is right")
    if isinstance(answer, str):
        if question.pile == "f" and table.foundations[SUIT[answer]]:
            raise InputError("give only the top card of each suit")
        for card in (answer, *(_foundation_under(answer) if question.pile == "f" else ())):
            require_unseen(card, table)
        if is_column and question.given:
            run = " ".join(map(pretty, (*question.given, answer)))
            raise InputError(f"{run} is no run: cards build down in alternating colours")
        if question.pile == "w":
            raise InputError("no card is left for the waste")
    elif answer is not None and is_column and not question.given:
        dealt = COLUMN_NAMES.index(question.pile)
        if answer > dealt:
            raise InputError(f"column {dealt + 1} is dealt {counted(dealt, 'card')} face down, not {answer}")
    numbers = question.numbers
    raise InputError(f"give a number from {numbers[0]} to {numbers[-1]}" if numbers else "give a card")

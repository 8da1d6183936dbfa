"""The first table of a game of Klondike, as a player gives it: pile by pile, and nothing that follows from the rest."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from ..formats.deals.layouts.draft import STOCK_SIZE, Draft, pile_on
from ..games.cards import PACK, RANK, SUIT, UNKNOWN, Card, card_of, hosts_of, pretty
from ..games.deal import Deal
from ..games.klondike.position import COLUMNS, Position
from ..games.klondike.rules import Rules
from ..support.errors import ErrorKind, InputError, counted
from .notes import require_unseen

Answer = Card | int | None  # None ends a pile

COLUMN_NAMES = tuple(f"t{number}" for number in range(1, COLUMNS + 1))
PILES = *COLUMN_NAMES, "f", "pass", "w", "stock"  # as in moves; the number of the pass is asked for like a pile


class Question(NamedTuple):
    """What is asked for next. It takes one of the `cards` or `numbers`, or if `may_end`, the end of the pile."""

    pile: str
    given: tuple[Card, ...] = ()  # of that pile, so far
    cards: tuple[Card, ...] = ()
    numbers: range = range(0)
    may_end: bool = False


@dataclass(frozen=True)
class TableEntry:
    """A table that is being entered, or has been. Only the answers are kept, so any pile can be given again."""

    rules: Rules
    is_fresh: bool
    answers: Mapping[str, tuple[Answer, ...]] = field(default_factory=dict)  # by pile, in the order given

    def question(self) -> Question | None:
        """The next question, or None once the table is whole."""
        return next(filter(None, map(self._question_on, COLUMN_NAMES if self.is_fresh else PILES)), None)

    def answered(self, answer: Answer) -> Self:
        if not (question := self.question()):
            raise InputError("the table is whole")
        if question.pile == "stock" and isinstance(answer, str):  # a player may give all that shows of the waste
            return self._with("w", answer)
        _require_fit(question, answer, self.position())
        return self._with(question.pile, answer)._with_room_in_the_stock()

    def last_pile(self) -> str | None:
        """The last pile that has an answer, up to the one that is asked for."""
        question = self.question()
        asked = PILES[: PILES.index(question.pile) + 1] if question else PILES
        return next((pile for pile in reversed(asked) if self.answers.get(pile)), None)

    def without_last_answer(self) -> Self:
        pile = self.last_pile()
        return replace(self, answers={**self.answers, pile: self.answers[pile][:-1]}) if pile else self

    def without(self, pile: str) -> Self:
        """The table with this pile to be given again. The count of the stock goes with the waste."""
        if not self.answers.get(pile):
            raise InputError("that pile has not been entered")
        dropped = (pile, "stock") if pile == "w" else (pile,)
        return replace(self, answers={name: given for name, given in self.answers.items() if name not in dropped})

    def swapped(self, one: Card, other: Card) -> Self:
        """The table with two cards exchanged, unchecked."""
        swap: dict[Answer, Answer] = {one: other, other: one}
        answers = {pile: tuple(swap.get(it, it) for it in given) for pile, given in self.answers.items()}
        return replace(self, answers=answers)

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
        return entry._with_room_in_the_stock()

    def _with_foundation(self, suit: int, by: int) -> Self:
        table = self.position()
        if not self.answers.get("f") or not 0 <= (rank := table.foundations[suit] + by) <= RANK["KS"]:
            raise InputError("the game cannot have begun with that foundation; one of its cards may be wrong")
        for higher in range(table.foundations[suit], rank):
            require_unseen(card_of(higher + 1, suit), table)
        others = tuple(it for it in self.answers["f"] if not (isinstance(it, str) and SUIT[it] == suit))
        return replace(self, answers={**self.answers, "f": (card_of(rank, suit), *others) if rank else others})

    def _with_room_in_the_stock(self) -> Self:
        following = self.question()
        if not (following and following.pile in (*COLUMN_NAMES, "f")) and (left := self._talon_size()) > STOCK_SIZE:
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
        to_draw = self._number("stock") if table.waste else len(table.stock)
        draft = Draft(
            [pile_on(0, list(cards), down) for cards, down in zip(table.columns, table.face_down, strict=True)],
            pile_on(0, list(table.stock[:to_draw])),
            pile_on(0, [*table.stock[to_draw:], *table.waste]),
            pile_on(0, list(self._cards("f"))),
        )
        return Deal(replace(draft.position(), current_pass=self.first_pass()), self.rules)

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
            is_known = not table.waste or (answers and answers[0] in counts)
            return None if is_known else Question(pile, numbers=counts)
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


def _foundation_under(top: Card) -> list[Card]:
    return [card_of(rank, SUIT[top]) for rank in range(1, RANK[top])]


def _require_fit(question: Question, answer: Answer, table: Position) -> None:
    if answer in (*question.cards, *[None] * question.may_end) or (type(answer) is int and answer in question.numbers):
        return
    is_column = question.pile in COLUMN_NAMES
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

"""Asks for a game under way, pile by pile, and for nothing that follows from the rest."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from solitaire_cli.playing.session import cards_typed, number_up_to

from ..formats.deals.layouts.draft import STOCK_SIZE, Draft, Pile, check_column, is_run, pile_on
from ..formats.text.words import BRACKETS, CARDS, card_from, label_and_words
from ..games.cards import PACK, RANK, SUIT, UNKNOWN, Card, card_of, pretty
from ..games.deal import Deal
from ..games.klondike.position import COLUMNS
from ..games.klondike.rules import Rules
from ..support.errors import InputError

HOW = (
    "For each column, type how many cards lie face down, and then those face up, such as `3 9h 8s 7d`.",
    "Under the first card, suits are enough: `3 9hsd`. Enter alone is an empty pile, and `undo` goes back one.",
)
_RANK, _SUIT = "(?:10|[1-9AJQKT])", "[CDHS]"
_NOTHING = "", "0", "EMPTY", "NONE"


class Question(NamedTuple):
    topic: str
    words: str
    take: Callable[[str], None]


class Entry:
    """It keeps only the answers, and works all else out again from them, so that going back is simple."""

    def __init__(self, rules: Rules, may_turn_over: bool = True) -> None:
        self.rules = rules
        # Under any other rules, turning the waste over may cost the win.
        self.turns_over = may_turn_over and rules.draw == 1 and not rules.passes
        self.answers: list[str] = []
        self.question = self._replay([])

    def answer(self, line: str) -> Deal | None:
        """The game, once it is whole. What raises InputError changes nothing."""
        question = self._replay(answers := [*self.answers, line])
        deal = None if question else self._deal()
        self.answers, self.question = answers, question
        return deal

    def go_back(self) -> None:
        self.question = self._replay(self.answers[:-1])
        del self.answers[-1:]

    def _replay(self, answers: list[str]) -> Question | None:
        """Gives the next question, if there is one."""
        self.draft, self.current_pass, questions = Draft([]), 1, self._questions()
        for answer, question in zip(answers, questions, strict=False):
            question.take(answer)
        return next(questions, None)

    def _questions(self) -> Iterator[Question]:
        for number in range(1, COLUMNS + 1):
            yield Question("column", f"Column {number}", self._column)
        yield Question("foundations", "The top card of each foundation", self._foundations)
        if (self.rules.passes or 1) > 1:
            yield Question("pass", f"Which pass is this, of {self.rules.passes}", self._pass)
        if not self.turns_over:
            yield Question("waste", "The top card of the waste", self._waste)
        if self.draft.waste.cards:
            yield Question("stock", "How many cards are left to draw", self._stock)

    def _column(self, line: str) -> None:
        text = "".join(word for word in label_and_words(line)[1] if word not in BRACKETS).upper()
        if text in _NOTHING:
            self.draft.columns.append(Pile())
            return
        if not (parts := re.fullmatch(f"([0-9]??)({_RANK}{_SUIT}(?:{_RANK}?{_SUIT})*)", text)):
            raise InputError("type how many cards lie face down and then the rest, such as `3 9h 8s` or `3 9hs`")
        face_down, cards = int(parts[1] or 0), list[Card]()
        for rank, suit in re.findall(f"({_RANK}?)({_SUIT})", parts[2]):
            if not rank and RANK[cards[-1]] == 1:
                raise InputError("no card lies on an ace")
            cards.append(card_from(rank + suit) or card_of(RANK[cards[-1]] - 1, SUIT[f"A{suit}"]))
        if not is_run(cards):
            raise InputError(f"{' '.join(map(pretty, cards))} is no run: cards build down in alternating colours")
        self._require_new(cards)
        column = pile_on(0, [UNKNOWN] * face_down + cards, face_down)
        check_column(len(self.draft.columns) + 1, column, face_down)
        self.draft.columns.append(column)

    def _foundations(self, line: str) -> None:
        tops = _cards_in(line)
        if len({SUIT[card] for card in tops}) < len(tops):
            raise InputError("give only the top card of each suit")
        self._require_new(Draft([], foundations=pile_on(0, tops)).cards())
        self.draft.foundations = pile_on(0, tops)
        if self.unplaced() > STOCK_SIZE:
            raise InputError(
                f"that leaves {self.unplaced()} cards for a stock of {STOCK_SIZE}; `undo` goes back to the columns"
            )

    def _pass(self, line: str) -> None:
        self.current_pass = number_up_to(self.rules.passes or 1, line.strip())

    def _waste(self, line: str) -> None:
        self._require_new(cards := _cards_in(line))
        if len(cards) > self.unplaced():
            raise InputError("there are not so many cards left; `undo` goes back")
        self.draft.waste = pile_on(0, cards)

    def _stock(self, line: str) -> None:
        if (count := line.strip() or "0") not in map(str, range(self.unplaced() + 1)):
            raise InputError(f"give a number from 0 to {self.unplaced()}")
        self.draft.waste = pile_on(0, [UNKNOWN] * (self.unplaced() - int(count))) + self.draft.waste

    def unplaced(self) -> int:
        return len(PACK) - len(self.draft.cards())

    def _require_new(self, cards: list[Card]) -> None:
        placed = self.draft.cards()
        for index, card in enumerate(cards):
            if card in placed or card in cards[:index]:
                raise InputError(f"{pretty(card)} has been given already; `undo` goes back")

    def _deal(self) -> Deal:
        position = replace(self.draft, stock=pile_on(0, [UNKNOWN] * self.unplaced())).position()
        return Deal(replace(position, current_pass=self.current_pass), self.rules)


def _cards_in(line: str) -> list[Card]:
    cards = [] if line.strip().upper() in _NOTHING else cards_typed(line)
    if not CARDS.issuperset(cards) or UNKNOWN in cards:
        raise InputError("type cards, such as `ac 3d`, or Enter alone for none")
    return cards

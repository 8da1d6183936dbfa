# cython: infer_types=True, cdivision=True
"""The rules of Moojub, move by move. It is compiled because it replays every game; the search does not use it."""

import cython

from ...support.errors import IllegalMoveError
from ..cards import PACK
from .position import COLUMN, MoojubPosition
from .rules import MoojubRules

_INDEX = cython.declare(dict, {card: index for index, card in enumerate(PACK)})  # 13 * suit + rank - 1
_names = cython.declare(dict, {})


@cython.cfunc
def _name_of(card: cython.int, source: cython.int, target: cython.int) -> str:
    if (name := _names.get(key := (target * 4 + source) * 52 + card)) is None:
        name = _names[key] = f"{PACK[card]} r{source + 1} f{target + 1}"
    return name


@cython.final
@cython.cclass
class Referee:
    """Plays a game by the rules. `choices` are the moves of the first rule that applies, in forced play's order."""

    size: cython.int
    pack: list[str]  # what is still to be dealt
    reserve: list[list[str]]
    foundations: list[list[str]]
    is_forced: cython.bint
    showing: list[int]  # the index of each pile's top card, or -1
    tops: list[int]  # the index of each foundation's top card
    choices: list[str]
    piles: list[int]  # 4 * foundation + pile, for each choice but `deal`
    rule: str

    def __init__(self, start: MoojubPosition, rules: MoojubRules) -> None:
        self.is_forced, self.pack = rules.play == "forced", list(start.stock)
        self.reserve = [list(pile) for pile in start.columns]
        self.foundations = [list(pile) for pile in start.foundations]
        self.size = len(self.pack) + sum(map(len, self.reserve)) + self.score()
        self.showing = [_INDEX[pile[-1]] if pile else -1 for pile in self.reserve]
        self.tops = [_INDEX[pile[-1]] for pile in self.foundations]
        self._find_choices()

    def position(self) -> MoojubPosition:
        return MoojubPosition(tuple(self.pack), tuple(map(tuple, self.reserve)), tuple(map(tuple, self.foundations)))

    def score(self) -> int:
        return sum(map(len, self.foundations))

    def is_won(self) -> bool:
        return self.score() == self.size

    def legal_moves(self) -> list[str]:
        return self.choices[:1] if self.is_forced else self.choices[:]

    def play(self, move: str) -> None:
        """Makes the move, or raises IllegalMoveError and changes nothing."""
        if move not in self.choices:
            raise IllegalMoveError(f"{self.rule} ({' or '.join(self.choices)})" if self.choices else self.rule)
        if self.is_forced and move != self.choices[0]:
            raise IllegalMoveError(f"forced play opens when it may, and takes the lowest numbers ({self.choices[0]})")
        pile: list[str]
        if move == "deal":
            for number, pile in enumerate(self.reserve):
                pile.append(self.pack.pop(0))
                self.showing[number] = _INDEX[pile[-1]]
        else:
            self._move(self.piles[self.choices.index(move)])
        self._find_choices()

    @cython.cfunc
    def _move(self, piles: cython.int) -> None:
        source, target = piles % 4, piles // 4
        if target == len(self.tops):
            self.foundations.append([])
            self.tops.append(0)
        pile: list[str] = self.reserve[source]
        foundation: list[str] = self.foundations[target]
        foundation.append(pile.pop())
        self.tops[target] = self.showing[source]
        self.showing[source] = _INDEX[pile[-1]] if pile else -1

    @cython.cfunc
    def _offer(self, source: cython.int, target: cython.int) -> None:
        self.choices.append(_name_of(self.showing[source], source, target))
        self.piles.append(4 * target + source)

    @cython.cfunc
    def _find_choices(self) -> None:
        self.choices, self.piles = [], []
        self._offer_builds()
        if self.choices:
            self.rule = "a card that can be built on a foundation must be"
            return
        self._offer_openings()
        if self.choices and len(self.tops) < COLUMN:
            self.rule = "the first column must be opened, with the lowest card of a new suit"
            return
        if self.choices:
            self.rule = "the next foundation takes the lowest card of the suit to its left"
        else:
            self.rule = "no card can be played, so the next four are dealt" if self.pack else "the game is over"
        if self.pack:
            self.choices.append("deal")

    @cython.cfunc
    def _offer_builds(self) -> None:
        card: cython.int
        top: cython.int
        source: cython.int
        target: cython.int
        for source, card in enumerate(self.showing):
            for target, top in enumerate(self.tops):
                if card == top - top % 13 + (top + 1) % 13:  # an ace goes on a king
                    self._offer(source, target)

    @cython.cfunc
    def _offer_openings(self) -> None:
        card: cython.int
        source: cython.int
        lowest: cython.int = 13
        for source, card in enumerate(self.showing):
            if card >= 0 and card % 13 <= lowest and self._opens_with(card // 13):
                if card % 13 < lowest:
                    self.choices, self.piles, lowest = [], [], card % 13
                self._offer(source, len(self.tops))

    @cython.cfunc
    def _opens_with(self, suit: cython.int) -> cython.bint:
        if len(self.tops) >= COLUMN:
            return self.tops[-COLUMN] // 13 == suit
        return suit not in [top // 13 for top in self.tops]

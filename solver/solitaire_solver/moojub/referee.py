"""The rules of Moojub, move by move. Compiled only because it replays every game; the search does not use it."""

import cython

from ..cards import PACK, RANK, SUIT, Card, card_of
from ..errors import IllegalMoveError
from .rules import MoojubRules

PILES = 4
COLUMN = 4  # foundations
GOES_ON = {card: card_of(RANK[card] - 1 or 13, SUIT[card]) for card in PACK}  # an ace goes on a king
_PILE_NAMES = [f" r{pile + 1} f" for pile in range(PILES)]
_NUMBERS = [str(number + 1) for number in range(2 * len(PACK))]


@cython.final
@cython.cclass
class Game:
    """After every move it works out the `choices` of the first rule that applies, in the order of forced play."""

    rules = cython.declare(object, visibility="readonly")
    size = cython.declare(cython.int, visibility="readonly")
    pack = cython.declare(list, visibility="readonly")  # what is still to be dealt
    reserve = cython.declare(list, visibility="readonly")
    foundations = cython.declare(list, visibility="readonly")
    is_forced: cython.bint
    tops: list[str]
    choices: list[str]
    piles: list[tuple[int, int]]  # from and to, for each choice but `deal`
    rule: str

    def __init__(self, pack: tuple[Card, ...], rules: MoojubRules) -> None:
        self.rules, self.is_forced, self.size = rules, rules.play == "forced", len(pack)
        self.pack, self.reserve, self.foundations, self.tops = list(pack), [[] for _ in range(PILES)], [], []
        self._find_choices()

    def score(self) -> int:
        return sum(map(len, self.foundations))

    def is_won(self) -> bool:
        return self.score() == self.size

    def legal_moves(self) -> list[str]:
        return self.choices[:1] if self.is_forced else self.choices[:]

    def play(self, move: str) -> None:
        """Make the move, or raise IllegalMoveError and change nothing."""
        if move not in self.choices:
            raise IllegalMoveError(f"{self.rule} ({' or '.join(self.choices)})" if self.choices else self.rule)
        if self.is_forced and move != self.choices[0]:
            raise IllegalMoveError(f"forced play opens when it may, and takes the lowest numbers ({self.choices[0]})")
        pile: list[str]
        if move == "deal":
            for pile in self.reserve:
                pile.append(self.pack.pop(0))
        else:
            source, target = self.piles[self.choices.index(move)]
            pile = self.reserve[source]
            self._put(pile.pop(), target)
        self._find_choices()

    @cython.cfunc
    def _put(self, card: str, target: cython.int) -> None:
        if target == len(self.tops):
            self.foundations.append([])
            self.tops.append(card)
        self.foundations[target].append(card)
        self.tops[target] = card

    @cython.cfunc
    def _offer(self, card: str, source: cython.int, target: cython.int) -> None:
        self.choices.append("".join([card, _PILE_NAMES[source], _NUMBERS[target]]))
        self.piles.append((source, target))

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
        pile: list[str]
        source: cython.int
        target: cython.int
        for source, pile in enumerate(self.reserve):
            if pile:
                base: str = GOES_ON[pile[-1]]
                for target in range(len(self.tops)):
                    top: str = self.tops[target]
                    if top == base:
                        self._offer(pile[-1], source, target)

    @cython.cfunc
    def _offer_openings(self) -> None:
        pile: list[str]
        source: cython.int
        lowest: cython.int = 14
        for source, pile in enumerate(self.reserve):
            if pile and self._opens_with(SUIT[pile[-1]]) and RANK[pile[-1]] <= lowest:
                if RANK[pile[-1]] < lowest:
                    self.choices, self.piles, lowest = [], [], RANK[pile[-1]]
                self._offer(pile[-1], source, len(self.tops))

    @cython.cfunc
    def _opens_with(self, suit: cython.int) -> cython.bint:
        if len(self.tops) >= COLUMN:
            return SUIT[self.tops[-COLUMN]] == suit
        return suit not in [SUIT[top] for top in self.tops]

"""A deal: the cards as play begins, and the rules to play them by."""

from dataclasses import dataclass

from .cards import UNKNOWN, Card
from ..support.errors import InputError
from .interface import Piles
from .klondike.position import Position
from .klondike.rules import Rules
from .shuffles.numberings import check_seed
from .rules import rules_from, with_programs_rules
from .registry import AnyRules, AnySolitaire, game_of

DEFAULT_RULES = Rules()


@dataclass(frozen=True, slots=True)
class Deal:
    """Made by `numbered_deal`, `parse_deal`, `read_deal` or `Game.position`. It may be a game that is under way."""

    _start: Piles
    rules: AnyRules
    shuffle: str | None = None
    seed: int | None = None
    title: str | None = None

    @property
    def game(self) -> str:
        return game_of(self.rules).name

    @property
    def columns(self) -> tuple[tuple[Card, ...], ...]:
        """Each bottom card first. In Moojub they are the reserve piles."""
        return self._start.columns

    @property
    def hidden(self) -> tuple[int, ...]:
        """How many cards of each column are face down."""
        return self._start.face_down

    @property
    def stock(self) -> tuple[Card, ...]:
        """In the order drawn."""
        return self._start.stock

    @property
    def waste(self) -> tuple[Card, ...]:
        """Top card last."""
        return self._start.waste

    @property
    def foundations(self) -> tuple[Card, ...]:
        """The top card of each that has one."""
        return tuple(self._start.foundation_tops())

    @property
    def current_pass(self) -> int:
        """Through the stock, from 1."""
        return self._start.current_pass

    @property
    def name(self) -> str:
        return self.title or ("the deal" if self.seed is None else f"{self.shuffle} {self.seed}")

    @property
    def solitaire(self) -> AnySolitaire:
        return game_of(self.rules)(self._start, self.rules)

    def klondike(self) -> tuple[Position, Rules]:
        """For what only Klondike has: its players and its formulas."""
        if not isinstance(self._start, Position) or not isinstance(self.rules, Rules):
            raise InputError("this is for Klondike only")
        return self._start, self.rules

    def as_seen(self) -> "Deal":
        """It has no number or title either, by which the unseen cards could be told."""
        return Deal(self._start.as_seen(), self.rules)

    def has_unseen_cards(self) -> bool:
        """Whether it was given with any `??`, even a single one, which is deduced."""
        return UNKNOWN in self._start.cards() or self._start.deduced is not None

    def require_every_card(self) -> None:
        if self.seed is None and (unknown := self._start.cards().count(UNKNOWN)):
            raise InputError(
                f"this needs every card, and {unknown} are `??`; `play` and `hint` advise on a game with unseen cards"
            )


def numbered_deal(seed: int, *, shuffle: str = "pysolfc", rules: AnyRules | None = None) -> Deal:
    """The deal that has this number in another program. With no `rules`, it has those that the numbering brings."""
    check_seed(shuffle, seed)
    rules = rules_from(with_programs_rules(shuffle, {})) if rules is None else rules
    return Deal(game_of(rules).numbered(shuffle, seed, rules), rules, shuffle, seed)

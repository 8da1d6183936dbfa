"""A deal: the cards as play begins, and the rules to play them by."""

from dataclasses import dataclass

from ..cards import UNKNOWN, Card, unpacked
from ..errors import InputError
from ..klondike.position import Position
from ..klondike.rules import Rules
from ..moojub.rules import MoojubRules
from .numberings import NUMBERINGS, check_seed, pysolfc_pack

DEFAULT_RULES = Rules()


@dataclass(frozen=True, slots=True)
class Deal:
    """Made by `numbered_deal`, `parse_deal` or `read_deal`. It may be a game of Klondike that is under way."""

    _start: Position | tuple[Card, ...]  # for Moojub, the pack in the order dealt
    rules: Rules | MoojubRules
    shuffle: str | None = None
    seed: int | None = None
    title: str | None = None

    @property
    def game(self) -> str:
        return "klondike" if isinstance(self.rules, Rules) else "moojub"

    @property
    def name(self) -> str:
        return self.title or ("the deal" if self.seed is None else f"{self.shuffle} {self.seed}")

    def klondike(self) -> tuple[Position, Rules]:
        if not isinstance(self._start, Position) or not isinstance(self.rules, Rules):
            raise InputError("this is for Klondike only")
        return self._start, self.rules

    def moojub(self) -> tuple[tuple[Card, ...], MoojubRules]:
        if not isinstance(self._start, tuple) or not isinstance(self.rules, MoojubRules):
            raise InputError("this is for Moojub only")
        return self._start, self.rules

    def require_every_card(self) -> None:
        if self.seed is None and isinstance(self._start, Position) and (unknown := self._start.cards().count(UNKNOWN)):
            raise InputError(
                f"this needs every card, and {unknown} are `??`; `hint` advises on a game with unseen cards"
            )


def numbered_deal(seed: int, *, shuffle: str = "pysolfc", rules: Rules | MoojubRules = DEFAULT_RULES) -> Deal:
    """The deal that has this number in another program."""
    check_seed(shuffle, seed)
    if isinstance(rules, Rules):
        return Deal(Position.dealt(unpacked(NUMBERINGS[shuffle].row_order(seed))), rules, shuffle, seed)
    if shuffle != "pysolfc":
        raise InputError("Moojub has only the pysolfc numbering")
    return Deal(unpacked(pysolfc_pack(seed, rules.decks)), rules, shuffle, seed)

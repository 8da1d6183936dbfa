"""A deal: the cards as play begins, and the rules to play them by."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import SupportsIndex

from ..support.errors import ErrorKind, InputError
from .cards import PACK, UNKNOWN, Card, pretty
from .interface import Piles
from .klondike.rules import Rules
from .klondike.solitaire import Klondike
from .registry import AnyRules, AnySolitaire, game_of
from .rules import rules_from, with_numbering_rules
from .shuffles.numberings import plain_seed

DEFAULT_RULES = Rules()
_DOUBTS = {
    "f": "the number of foundations",
    "w": "the waste",
    "stock": "the number left to draw",
    "draw": "the draw",
    "pass": "the pass",
    "moves": "the list of moves",
}


@dataclass(frozen=True, slots=True, repr=False)
class Deal:
    """A deal or a game under way, with its rules. `numbered_deal`, `parse_deal`, `read_deal` and `Game` make one."""

    piles: Piles
    rules: AnyRules
    shuffle: str | None = None
    seed: int | None = None
    title: str | None = None

    @property
    def game(self) -> str:
        return game_of(self.rules).name

    @property
    def columns(self) -> tuple[tuple[Card, ...], ...]:
        """The columns, each with its bottom card first. In Moojub they are the reserve piles."""
        return self.piles.columns

    @property
    def hidden(self) -> tuple[int, ...]:
        """How many cards of each column are face down."""
        return self.piles.face_down

    @property
    def stock(self) -> tuple[Card, ...]:
        """The stock, in the order drawn."""
        return self.piles.stock

    @property
    def waste(self) -> tuple[Card, ...]:
        """The waste, with its top card last."""
        return self.piles.waste

    @property
    def foundations(self) -> tuple[Card, ...]:
        """The top card of each foundation that has one."""
        return tuple(self.piles.foundation_tops())

    @property
    def current_pass(self) -> int:
        """The number of this pass through the stock, from 1."""
        return self.piles.current_pass

    @property
    def unsure(self) -> tuple[str, ...]:
        """What a picture left in doubt. Nothing is proved of a deal while it has any."""
        return self.piles.unsure

    @property
    def unordered(self) -> tuple[tuple[int, int], ...]:
        """In a game from a recording, the first and last number of each span of moves whose order was not seen."""
        return self.piles.unordered

    @property
    def name(self) -> str:
        return self.title or ("the deal" if self.seed is None else f"{self.shuffle} {self.seed}")

    @property
    def heading(self) -> str:
        return str(self.rules) if self.title is None and self.seed is None else f"{self.name}: {self.rules}"

    @property
    def solitaire(self) -> AnySolitaire:
        return game_of(self.rules)(self.piles, self.rules)

    def __repr__(self) -> str:
        state = "" if self.piles.is_fresh() else ", under way"
        return f"<Deal {self.heading}{state}>"

    def __str__(self) -> str:
        return "\n".join([self.heading, "", *self.solitaire.board()])

    def _repr_svg_(self) -> str:
        from .svg import table_svg

        return table_svg(self.solitaire.picture(), [self.heading])

    def as_seen(self) -> "Deal":
        """The deal as its player sees it, without the number or the title that would give hidden cards away."""
        return Deal(self.piles.as_seen(), self.rules)

    def has_unseen_cards(self) -> bool:
        """Whether the deal was given with any doubt or `??`, even a single one that was then deduced."""
        return UNKNOWN in self.piles.cards() or self.piles.deduced is not None or bool(self.unsure)

    def require_every_card(self) -> None:
        if self.seed is None and (unknown := self.piles.cards().count(UNKNOWN)):
            raise InputError(f"this needs every card, and {unknown} are `??`", ErrorKind.UNSEEN_CARDS)
        self.require_sure()

    def require_sure(self) -> None:
        if self.unsure:
            raise InputError(f"the table is not certain, as {doubts_in_words(self.unsure)}", ErrorKind.UNSURE)


def doubts_in_words(unsure: Sequence[str]) -> str:
    words = [
        _DOUBTS.get(it) or (f"the {pretty(it)}" if it in PACK else f"the count of column {it[1]}") for it in unsure
    ]
    return f"{', '.join(words[:-1])} and {words[-1]} are unsure" if words[1:] else f"{words[0]} is unsure"


def require_klondike(deal: Deal, purpose: str) -> Klondike:
    """The deal as a game of Klondike. For another game, it raises an error that names `purpose`."""
    if not isinstance(game := deal.solitaire, Klondike):
        raise InputError(f"{purpose} is for Klondike only")
    return game


def with_rules(deal: Deal, rules: AnyRules) -> Deal:
    """The same cards under other rules of their game."""
    if game_of(rules) is not game_of(deal.rules) or game_of(rules).pack_size(rules) != len(deal.piles.cards()):
        raise InputError(f"{deal.name} is {deal.rules}, and its cards cannot be played as {rules}")
    if (deal := replace(deal, rules=rules)).current_pass > 1:
        deal.solitaire.in_pass(deal.current_pass)
    return deal


def numbered_deal(seed: SupportsIndex | str, *, shuffle: str = "pysolfc", rules: AnyRules | None = None) -> Deal:
    """The deal that has this number in another program. With no `rules`, it has that numbering's defaults."""
    number = plain_seed(shuffle, seed)
    rules = rules_from(with_numbering_rules(shuffle, {})) if rules is None else rules
    return Deal(game_of(rules).numbered(shuffle, number, rules), rules, shuffle, number)

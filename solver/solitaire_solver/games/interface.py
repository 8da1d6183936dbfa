"""All that shared code may ask of a game."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

from ..support.errors import InputError
from ..support.limits import Budget, Limits
from .cards import Card
from .layout import TableLayout
from .outcomes import Brief, LossCause, SearchOutcome, length_of
from .settings import Setting, declared_in
from .verification import Referee, verify_outcome


class Piles(Protocol):
    """What every game's position shows."""

    @property
    def columns(self) -> tuple[tuple[Card, ...], ...]: ...
    @property
    def face_down(self) -> tuple[int, ...]: ...
    @property
    def stock(self) -> tuple[Card, ...]: ...
    @property
    def waste(self) -> tuple[Card, ...]: ...
    @property
    def deduced(self) -> Card | None: ...
    @property
    def current_pass(self) -> int: ...
    def is_fresh(self) -> bool: ...
    def as_seen(self) -> "Piles": ...
    def foundation_tops(self) -> list[Card]: ...
    def cards(self) -> list[Card]: ...


P = TypeVar("P", bound=Piles)
R = TypeVar("R")


@dataclass(frozen=True)
class Solitaire(ABC, Generic[P, R]):
    """A subclass is a game, and an instance is one position of it under some rules."""

    position: P
    rules: R

    name: ClassVar[str]
    rules_type: ClassVar[type[Any]]  # whose fields declare the settings
    backends: ClassVar[Collection[str]] = ("dfs",)  # the methods by which it can be solved

    @classmethod
    @cache
    def settings(cls) -> dict[str, Setting]:
        """Its rules' settings, by name."""
        return {setting.name: setting for setting in declared_in(cls.rules_type)}

    # Dealing

    @classmethod
    @abstractmethod
    def pack_size(cls, rules: R) -> int: ...

    @classmethod
    @abstractmethod
    def numbered(cls, shuffle: str, seed: int, rules: R) -> P: ...

    def in_pass(self, number: int) -> P:
        """The same cards on a later pass through the stock."""
        raise InputError(f"pass is a setting of klondike, and the game is {self.name}")

    # Playing and solving

    @abstractmethod
    def referee(self) -> Referee[P]: ...

    @abstractmethod
    def search(self, goal: str, backend: str, budget: Budget, tidied: bool = True) -> SearchOutcome:
        """The solver's word, which no referee has seen."""

    @classmethod
    def solve_seeds(
        cls, shuffle: str, seeds: Sequence[int], rules: R, backend: str, limits: Limits, tidied: bool
    ) -> Iterator[Brief]:
        """Each is refereed, and timed from when it has been dealt. A game may have a quicker way."""
        for seed in seeds:
            start, budget = cls(cls.numbered(shuffle, seed, rules), rules), Budget(limits)
            found = start.search("win", backend, budget, tidied)
            verify_outcome(start.referee(), found, f"{shuffle} {seed}")
            yield found.brief(
                seed, length_of(found.moves) if tidied and found.moves is not None else None, budget.elapsed()
            )

    def with_every_choice(self) -> Self:
        """Under the rules by which it is analysed."""
        return self

    def cause_of_loss(self, budget: Budget, with_house_rules: bool = False) -> LossCause | None:
        return None

    def blocking_cards(self) -> Sequence[Card]:
        """Cards that plainly block one another, so that the game is lost; found with no search."""
        return ()

    @abstractmethod
    def grade(self) -> str:
        """`easy`, `medium` or `hard`, if the deal can be won."""

    def rating(self) -> float | None:
        """None if the game has no such scale."""
        return None

    # Scoring

    @property
    def is_for_money(self) -> bool:
        """Then each card on the foundations pays, and a lost game is worth playing out."""
        return False

    def points_at_first(self) -> int | None:
        """None if the rules have no scoring."""
        return None

    def points_after(self, points: int, move: str, after: P) -> int:
        """From those before a move from here."""
        return points

    # Words and pictures

    @abstractmethod
    def turned_up(self, move: str, after: P) -> Sequence[Card]:
        """The cards that a move from here brings to view."""

    @abstractmethod
    def board(self, marked: Collection[Card] = ()) -> list[str]:
        """Lines of text, in which the marked cards have a star."""

    @abstractmethod
    def table(self) -> list[str]:
        """Lines of text that show only what a player sees."""

    @abstractmethod
    def picture(self) -> TableLayout: ...

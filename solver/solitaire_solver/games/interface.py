"""The interface that each game implements for the shared code."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

from ..support.errors import InputError
from ..support.limits import Budget
from .cards import Card
from .layout import TableLayout
from .outcomes import LossCause, SearchOutcome
from .settings import Setting, declared_in
from .verification import Referee


class Piles(Protocol):
    """The piles that a position of any game has."""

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
    def unsure(self) -> tuple[str, ...]: ...
    @property
    def unordered(self) -> tuple[tuple[int, int], ...]: ...
    @property
    def current_pass(self) -> int: ...
    def is_fresh(self) -> bool: ...
    def as_seen(self) -> "Piles": ...
    def foundation_tops(self) -> list[Card]: ...
    def cards(self) -> list[Card]: ...


P = TypeVar("P", bound=Piles)
R = TypeVar("R")


@dataclass(frozen=True, repr=False)
class Solitaire(ABC, Generic[P, R]):
    """A position under some rules. Each game is a subclass."""

    position: P
    rules: R

    name: ClassVar[str]
    rules_type: ClassVar[type[Any]]  # a dataclass whose fields declare the settings
    backends: ClassVar[Collection[str]] = ("dfs",)  # the methods by which it can be solved

    @classmethod
    @cache
    def settings(cls) -> dict[str, Setting]:
        """The settings of this game's rules, by name."""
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
        """Searches the position. No referee has checked the outcome yet."""

    def with_every_choice(self) -> Self:
        """The position under the rules for analysis, which leave every choice to the player."""
        return self

    def cause_of_loss(self, budget: Budget, with_house_rules: bool = False) -> LossCause | None:
        return None

    def blocking_cards(self) -> Sequence[Card]:
        """Cards that plainly block one another, so that the game is lost; found with no search."""
        return ()

    @abstractmethod
    def grade(self) -> str:
        """The grade of a winnable deal: `easy`, `medium` or `hard`."""

    def rating(self) -> float | None:
        """How hard the deal is, from 0 to 100; or None if the game has no such scale."""
        return None

    # Scoring

    @property
    def is_for_money(self) -> bool:
        """Whether each card on the foundations pays, so that a lost game is worth playing out."""
        return False

    def points_at_first(self) -> int | None:
        """The points before any move, or None if the rules have no scoring."""
        return None

    def points_after(self, points: int, move: str, after: P) -> int:
        """The points after a move from this position, given those before it."""
        return points

    # Words and pictures

    @abstractmethod
    def turned_up(self, move: str, after: P) -> Sequence[Card]:
        """The cards that a move from here brings to view."""

    @abstractmethod
    def board(self, marked: Collection[Card] = ()) -> list[str]:
        """Draws every card as lines of text, with a star on the marked ones."""

    @abstractmethod
    def table(self) -> list[str]:
        """Draws only what a player sees, as lines of text."""

    @abstractmethod
    def deal_text(self) -> str:
        """Lists the piles as a deal file does."""

    @abstractmethod
    def picture(self) -> TableLayout: ...

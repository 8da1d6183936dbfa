"""Klondike's side of the game interface. Whatever solving a game number does not need is loaded on first use."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from ...support.errors import InputError
from ...support.limits import Budget
from ..cards import PACK, Card, unpacked
from ..interface import Solitaire
from ..layout import TableLayout
from ..outcomes import LossCause, SearchOutcome
from ..shuffles.numberings import NUMBERINGS
from . import drawing, scoring
from .backends import solve
from .position import Position
from .referee import Referee
from .rules import Rules


class Klondike(Solitaire[Position, Rules]):
    name, rules_type, backends = "klondike", Rules, ("dfs", "cpsat")

    @classmethod
    def pack_size(cls, rules: Rules) -> int:
        return len(PACK)

    @classmethod
    def numbered(cls, shuffle: str, seed: int, rules: Rules) -> Position:
        return Position.dealt(unpacked(NUMBERINGS[shuffle].row_order(seed)))

    def in_pass(self, number: int) -> Position:
        if not 1 <= number <= (self.rules.passes or number):
            raise InputError(f"this cannot be pass {number}: they count from 1, and the rules are {self.rules}")
        return replace(self.position, current_pass=number)

    def referee(self) -> Referee:
        return Referee(self.position, self.rules)

    def search(self, goal: str, backend: str, budget: Budget, tidied: bool = True) -> SearchOutcome:
        return solve(self.position, self.rules, goal, backend, budget, tidied)

    def cause_of_loss(self, budget: Budget, with_house_rules: bool = False) -> LossCause:
        from .causes import cause_of_loss, with_any_space_tried

        cause = cause_of_loss(self.position, self.rules, budget)
        return with_any_space_tried(cause, self.position, self.rules, budget) if with_house_rules else cause

    def blocking_cards(self) -> Sequence[Card]:
        from .blocking import blocking_set, explain

        blockers = blocking_set(self.position, self.rules.any_space)
        return explain(self.position, blockers)[1] if blockers else ()

    def grade(self) -> str:
        from .difficulty import grade

        return grade(self.position, self.rules)

    def rating(self) -> float:
        from .difficulty import rating

        return rating(self.position, self.rules)

    @property
    def is_for_money(self) -> bool:
        return self.rules.is_for_money

    def points_at_first(self) -> int | None:
        return scoring.points_at(self.position, self.rules)

    def points_after(self, points: int, move: str, after: Position) -> int:
        return scoring.points_after(points, move, self.position, after, self.rules)

    def turned_up(self, move: str, after: Position) -> Sequence[Card]:
        if move == "draw":
            return after.waste[-1:]
        columns = zip(after.columns, self.position.face_down, after.face_down, strict=True)
        return [column[-1] for column, was, now in columns if now < was]

    def board(self, marked: Collection[Card] = ()) -> list[str]:
        return drawing.board(self.position, marked)

    def table(self) -> list[str]:
        return drawing.table(self.position)

    def deal_text(self) -> str:
        return drawing.deal_text(self.position)

    def picture(self) -> TableLayout:
        return drawing.picture(self.position)

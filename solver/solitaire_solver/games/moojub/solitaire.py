"""Moojub's side of the game interface."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Self

from ...support.errors import InputError
from ...support.limits import Budget
from ..cards import PACK, Card, unpacked
from ..interface import Solitaire
from ..layout import TableLayout
from ..outcomes import SearchOutcome
from ..shuffles.numberings import microsoft_c_pack, pysolfc_pack
from . import drawing, verdicts
from .position import MoojubPosition
from .referee import Referee
from .rules import MoojubRules


class Moojub(Solitaire[MoojubPosition, MoojubRules]):
    name, rules_type = "moojub", MoojubRules

    @classmethod
    def pack_size(cls, rules: MoojubRules) -> int:
        return len(PACK) * rules.decks

    @classmethod
    def numbered(cls, shuffle: str, seed: int, rules: MoojubRules) -> MoojubPosition:
        if shuffle == "pysolfc-ms" and rules.decks == 1:
            return MoojubPosition(unpacked(microsoft_c_pack(seed)))
        if shuffle != "pysolfc":
            raise InputError("Moojub has only the pysolfc numbering, and for one deck pysolfc-ms")
        return MoojubPosition(unpacked(pysolfc_pack(seed, rules.decks)))

    def referee(self) -> Referee:
        return Referee(self.position, self.rules)

    def search(self, goal: str, backend: str, budget: Budget, tidied: bool = True) -> SearchOutcome:
        return verdicts.solve(self.position, self.rules, goal, budget)

    def with_every_choice(self) -> Self:
        return type(self)(self.position, replace(self.rules, play="free"))

    def grade(self) -> str:
        from .difficulty import grade

        return grade(self.position, self.rules)

    def turned_up(self, move: str, after: MoojubPosition) -> Sequence[Card]:
        return [pile[-1] for pile in after.columns] if move == "deal" else ()

    def board(self, marked: Collection[Card] = ()) -> list[str]:
        return drawing.board(self.position, marked)

    def table(self) -> list[str]:
        return drawing.table(self.position)

    def deal_text(self) -> str:
        return drawing.deal_text(self.position)

    def picture(self) -> TableLayout:
        return drawing.picture(self.position)

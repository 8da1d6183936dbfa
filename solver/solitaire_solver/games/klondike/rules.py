"""The options on which games of Klondike differ."""

from dataclasses import dataclass

from ...support.errors import InputError
from ..settings import OPEN, YES_OR_NO, setting, settle_settings

MOST_DRAWN = 24
USUAL_DRAWS = 1, 3
MOST_PASSES = 1_000_000
_NO_LIMIT = dict.fromkeys(["unlimited", "infinite", "none"])
_FILLERS = {"kings": "kings", "any": "any"}
_SCORINGS = {"none": None, "vegas": "vegas", "standard": "standard"}
VEGAS_PASSES = {1: 1, 3: 3}  # by the draw


@dataclass(frozen=True, slots=True)
class Rules:
    """The rules of Klondike. `draw` cards are turned at a time, for `passes` times through the stock (None is any).

    `worry_back` lets foundation cards come back, `spaces` is `kings` or `any`, and `scoring` is `vegas`, `standard`
    or None. Unless they are given, the passes are unlimited, or in Vegas three at draw 3 and one at draw 1.
    """

    draw: int = setting(3, "cards turned by a draw", numbers=range(1, MOST_DRAWN + 1))
    passes: int | None = setting(
        None, "times through the stock", is_open=True, numbers=range(1, MOST_PASSES + 1), words=_NO_LIMIT
    )
    worry_back: bool = setting(True, "foundation cards may come back", words=YES_OR_NO)
    spaces: str = setting("kings", "what may fill an empty column", words=_FILLERS, is_newer=True)
    scoring: str | None = setting(None, "how points are counted", words=_SCORINGS, is_newer=True)

    def __post_init__(self) -> None:
        if is_open := self.passes is OPEN:
            object.__setattr__(self, "passes", None)
        settle_settings(self)
        if is_open and self.is_for_money:
            if self.draw not in VEGAS_PASSES:
                raise InputError(f"Vegas limits the passes only at draw 1 and 3; at draw {self.draw}, give the passes")
            object.__setattr__(self, "passes", VEGAS_PASSES[self.draw])

    def __str__(self) -> str:
        passes = "1 pass" if self.passes == 1 else f"{self.passes or 'unlimited'} passes"
        spaces = ", any card in a space" if self.any_space else ""
        scoring = f", {self.scoring.capitalize()} scoring" if self.scoring else ""
        return f"Klondike, draw {self.draw}, {passes}, {'' if self.worry_back else 'no '}worry-back{spaces}{scoring}"

    @property
    def any_space(self) -> bool:
        return self.spaces == "any"

    @property
    def is_for_money(self) -> bool:
        """Whether the goal is the most cards on the foundations, rather than the win."""
        return self.scoring == "vegas"

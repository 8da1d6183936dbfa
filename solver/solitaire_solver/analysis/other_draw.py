"""A loss at a draw that nobody chose may be of the wrong game, so it comes with the verdict at the other usual one."""

from dataclasses import replace
from typing import Any, NamedTuple

from ..games.cards import UNKNOWN
from ..games.deal import Deal
from ..games.outcomes import Verdict
from ..games.settings import written_settings
from ..games.solve import verified_result
from ..support.limits import Limits


class OtherDraw(NamedTuple):
    assumed: int  # the draw at which the game is lost
    deal: Deal  # the same cards at the other
    verdict: Verdict

    @property
    def draw(self) -> int:
        return self.deal.klondike()[1].draw

    def words(self) -> str:
        """In place of `Unwinnable`."""
        passes = " with one pass" if self.deal.klondike()[1].passes == 1 else ""  # as Vegas has only at draw 1
        if self.verdict is Verdict.UNWINNABLE:
            return f"Unwinnable at draw {self.draw}{passes}, and at draw {self.assumed} too"
        other = "but winnable" if self.verdict.is_win else "and unknown within the limits"
        return f"Unwinnable at draw {self.assumed}, {other} at draw {self.draw}. At draw {self.assumed} it is lost"

    def fields(self) -> dict[str, Any]:
        return {"other_draw": {"rules": written_settings(self.deal.rules), "verdict": self.verdict}}


def other_draw(lost: Deal, other: Deal | None, limits: Limits, seconds_used: float = 0) -> OtherDraw | None:
    """`other` is that of `Given.at_the_other_draw`."""
    if not other or UNKNOWN in other.solitaire.position.cards():
        return None
    verdict, seconds = Verdict.UNKNOWN, limits.seconds - seconds_used
    if seconds > 0:
        verdict = verified_result(other, "win", "auto", replace(limits, seconds=seconds), verdict_only=True).verdict
    return OtherDraw(lost.klondike()[1].draw, other, verdict)

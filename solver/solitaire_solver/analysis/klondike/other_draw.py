"""The verdict at the other usual draw, for a loss at a draw that nobody chose, which may be the wrong game."""

from dataclasses import replace
from typing import Any, NamedTuple

from ...games.cards import UNKNOWN
from ...games.deal import Deal
from ...games.klondike.rules import Rules
from ...games.outcomes import Verdict
from ...games.settings import written_settings
from ...games.solve import verdict_of
from ...support.limits import Limits


class OtherDraw(NamedTuple):
    """The verdict on the same cards under `rules`, whose draw is not the `assumed` one at which they are lost."""

    assumed: int
    rules: Rules
    verdict: Verdict

    def words(self) -> str:
        """What a headline says in place of `Unwinnable`."""
        draw, passes = self.rules.draw, " with one pass" if self.rules.passes == 1 else ""  # as Vegas has at draw 1
        if self.verdict is Verdict.UNWINNABLE:
            return f"Unwinnable at draw {draw}{passes}, and at draw {self.assumed} too"
        other = "but winnable" if self.verdict.is_win else "and unknown within the limits"
        return f"Unwinnable at draw {self.assumed}, {other} at draw {draw}. At draw {self.assumed} it is lost"

    def fields(self) -> dict[str, Any]:
        return {"other_draw": {"rules": written_settings(self.rules), "verdict": self.verdict}}


def other_draw(lost: Deal, other: Deal | None, limits: Limits, seconds_used: float = 0) -> OtherDraw | None:
    """Solves `other`, which is from `DealSource.at_the_other_draw`, in the time that is left."""
    if (
        not (other and isinstance(lost.rules, Rules) and isinstance(other.rules, Rules))
        or UNKNOWN in other.piles.cards()
    ):
        return None
    verdict, seconds = Verdict.UNKNOWN, limits.seconds - seconds_used
    if seconds > 0:
        verdict = verdict_of(other, replace(limits, seconds=seconds))
    return OtherDraw(lost.rules.draw, other.rules, verdict)

"""A hint as words and as a row of JSON."""

from typing import Any, NamedTuple

from ...formats.source import DealSource
from ...games.deal import Deal, doubts_in_words
from ...games.moves import points_of
from ...games.outcomes import Verdict
from ...games.result import deal_fields
from ...support.errors import counted
from ...support.limits import Limits
from .hint_words import hint_lines
from .hints import Hint, as_seen, doubts_that_matter, hint, is_won
from .other_draw import other_draw


class HintReport(NamedTuple):
    """A hint with its words. `seen` is the position that it was given, and `fields` is its row of JSON."""

    hint: Hint
    seen: Deal
    heading: str
    lines: list[str]
    is_over: bool  # it is won; or lost, and no money is left to play for
    fields: dict[str, Any]


def hint_report(source: DealSource, limits: Limits) -> HintReport:
    """Makes a hint from what has shown in a game number or a played game, or from all that a position gives."""
    deal, moves = source.transcript()
    seen = as_seen(deal, moves) if deal.seed is not None or source.is_transcript() else deal
    found, named = hint(seen, limits=limits), seen if moves else deal
    is_lost = found.verdict is Verdict.UNWINNABLE
    is_over = (is_lost and not found.mean_points) or is_won(seen)
    other = other_draw(seen, source.at_the_other_draw(), limits) if is_lost and seen is deal else None
    used = counted(found.face_down_used, "face-down card")
    unsure = doubts_that_matter(seen)
    sentences = (
        f"Nothing is proved, as {doubts_in_words(unsure)}." if unsure else "",
        f"This uses {used} that the file gives." if found.face_down_used else "",
        f"{other.words()}." if other else _verdict_words(seen, found.verdict),
    )
    opening = " ".join(filter(None, sentences))
    lines = [opening] if is_over else hint_lines(seen, found, opening)
    fields = deal_fields(named) | {
        "options": option_fields(found),
        "plan": found.plan,
        "advice": " ".join(lines),
        "reason": found.reason,
    }
    fields |= {"verdict": found.verdict, "points": points_of(deal, moves), "face_down_used": found.face_down_used}
    fields |= {"unsure": unsure, "why": found.why, "tip": found.tip, "runner_up": found.runner_up}
    return HintReport(found, seen, named.heading, lines, is_over, fields | (other.fields() if other else {}))


def option_fields(found: Hint) -> list[dict[str, Any]]:
    means = found.mean_points or {}
    return [{"move": move, "win_chance": it, "mean_points": means.get(move)} for move, it in found.options.items()]


def _verdict_words(deal: Deal, verdict: Verdict) -> str:
    whatever = ", whatever the unseen cards are" if deal.has_unseen_cards() else ""
    if is_won(deal):
        return "This game is won."
    if verdict is not Verdict.UNWINNABLE:
        return f"This can be won{whatever}." if verdict.is_win else ""
    if deal.piles.is_fresh():
        return f"This deal is lost{whatever}."
    return f"This position is lost{whatever}. The deal may not be: restart it, and be led with undo."

"""The answer of a review, in one sentence: a mistake, or bad luck?"""

from collections.abc import Sequence
from dataclasses import dataclass

from ...formats.text.narration import action_words, length_words
from ...games.cards import listed
from ...games.outcomes import Verdict
from .review import ReviewedMove


@dataclass(frozen=True, slots=True)
class GameOutcome:
    """How a game ended: `won`, `mistake`, `luck`, `open` or `playing`. `move` is the one that `text` is about."""

    kind: str
    move: int | None
    text: str


def outcome_of_a_win(review: Sequence[ReviewedMove]) -> GameOutcome:
    return GameOutcome("won", None, f"Won in {length_words([one.move for one in review])}.")


def outcome_so_far(verdict: Verdict, doubt: str) -> GameOutcome:
    """The outcome of an unfinished game. `doubt` names what leaves it open, as in "a limit leaves"."""
    if verdict.is_win:
        return GameOutcome("playing", None, "The game can still be won.")
    return GameOutcome("open", None, f"{doubt.capitalize()} it open whether the game can still be won.")


def outcome_of_a_loss_among(first: int, last: int) -> GameOutcome:
    moves = f"move {first}, which" if first == last else f"moves {first} to {last}, whose order"
    return GameOutcome("open", None, f"The game was lost by {moves} the recording does not show.")


def outcome_of_a_loss(
    review: Sequence[ReviewedMove], lost_at: int | None, was_winnable: bool, doubt: str
) -> GameOutcome:
    """Blames a loss on a mistake or on luck.

    No move after `lost_at` is blamed. `was_winnable` is whether a win just before it was certain.
    """
    suspects = review[:lost_at]
    mistakes = [one for one in suspects if one.kind == "mistake"]
    if lost_at == 0:
        return GameOutcome("luck", None, "Lost by bad luck: no play could have won from the start.")
    if was_winnable and mistakes and mistakes[-1].number == lost_at:
        return GameOutcome(
            "mistake", lost_at, f"Lost by a mistake, at move {lost_at}: {action_words(mistakes[-1].move)}."
        )
    if any(one.kind == "unordered" for one in suspects) and not (mistakes or was_winnable):
        return GameOutcome("open", None, "The game is lost, by no mistake among the moves that the recording shows.")
    if any(one.win_chance is None and one.kind != "unordered" for one in suspects):
        return GameOutcome("open", None, "The game is lost, and a limit leaves it open whether by a mistake.")
    if mistakes and not was_winnable:
        worst = max(mistakes, key=lambda one: one.cost).number
        return GameOutcome(
            "open", worst, f"The game is lost, and {doubt} it open whether by the mistake at move {worst}."
        )
    blow = min((one for one in review if one.fortune < 0), key=lambda one: one.fortune, default=None)
    card = f"the {listed(blow.shown)}, turned up by move {blow.number}" if blow else ""
    if was_winnable:
        sound = f"Lost by bad luck: move {lost_at} was sound by what had been seen, yet it lost the game"
        return GameOutcome("luck", lost_at, f"{sound}; the worst blow was {card}." if blow else f"{sound}.")
    return GameOutcome(
        "luck",
        blow.number if blow else None,
        f"Lost by bad luck, most of all by {card}." if blow else "Lost by bad luck.",
    )

"""The answer of a review, in one sentence: a mistake, or bad luck?"""

from collections.abc import Sequence
from dataclasses import dataclass

from ...formats.text.narration import action_words, length_words
from ...games.cards import listed
from ...games.outcomes import Verdict
from .review import ReviewedMove

LITTLE = 0.05  # of a win: moves that cost less in all did not lose it


@dataclass(frozen=True, slots=True)
class GameOutcome:
    """How a game ended: `won`, `mistake`, `luck`, `open` or `playing`. `move` is the one that `text` is about."""

    kind: str
    move: int | None
    text: str


def outcome_of_a_win(review: Sequence[ReviewedMove]) -> GameOutcome:
    return GameOutcome("won", None, f"Won in {length_words([one.move for one in review])}.")


def outcome_so_far(verdict: Verdict, doubt: str) -> GameOutcome:
    """The outcome of an unfinished game. `doubt` is why it is open, as in "a limit was reached"."""
    if verdict.is_win:
        return GameOutcome("playing", None, "The game can still be won.")
    return GameOutcome("open", None, f"It is not known whether the game can still be won, as {doubt}.")


def outcome_of_a_loss_among(first: int, last: int) -> GameOutcome:
    moves = f"move {first}, which" if first == last else f"moves {first} to {last}, whose order"
    return GameOutcome("open", None, f"The game was lost by {moves} the recording does not show.")


def outcome_of_a_loss(review: Sequence[ReviewedMove], lost_at: int | None, was_winnable: bool) -> GameOutcome:
    """Blames a loss on luck only if the moves cost little.

    `was_winnable` is whether a win was certain just before move `lost_at`.
    """
    if lost_at == 0:
        return GameOutcome("luck", None, "Lost by bad luck: no play could have won from the start.")
    suspects = review[:lost_at]
    if was_winnable and suspects and (fatal := suspects[-1]).kind == "mistake":
        text = f"Lost by a {fatal.grade}, at move {lost_at}: {action_words(fatal.move)}."
        return GameOutcome("mistake", lost_at, text)
    if any(one.win_chance is None and one.kind != "unordered" for one in suspects):
        return GameOutcome("open", None, "The game is lost. A limit was reached before every move was judged.")
    if sum(one.loss for one in review) >= LITTLE or any(one.kind == "mistake" for one in review):
        worst = max(review, key=lambda one: one.cost)
        text = f"Lost after weak moves, above all move {worst.number}."
        if was_winnable:
            return GameOutcome("mistake", worst.number, text)
        return GameOutcome("open", worst.number, f"{text} Better ones might have lost too.")
    if any(one.kind == "unordered" for one in suspects) and not was_winnable:
        return GameOutcome("open", None, "The game is lost, by no mistake among the moves that the recording shows.")
    if was_winnable:
        text = f"Lost by bad luck: move {lost_at} was sound by what had been seen, yet it lost the game."
        return GameOutcome("luck", lost_at, text)
    if not (blow := min((one for one in review if one.fortune < 0), key=lambda one: one.fortune, default=None)):
        return GameOutcome("luck", None, "Lost by bad luck.")
    text = f"Lost by bad luck, most of all when move {blow.number} turned up the {listed(blow.shown)}."
    return GameOutcome("luck", blow.number, text)

"""Positions, as their player has seen them, in which one choice is clearly best and the obvious one clearly worse."""

from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

from ...formats.deals.writing import cards_text
from ...formats.text.narration import action_words, plan_words
from ...games.deal import Deal, require_klondike
from ...games.klondike.hidden.view import Dealer, View
from ...games.klondike.players.best import quick_player
from ...games.klondike.players.plan_judge import Thoroughness
from ...games.klondike.players.simple import card_choices
from ...games.points import dollars
from ...games.result import deal_fields
from ...support.errors import InputError
from ...support.limits import Budget, Limits
from .hint_report import option_fields
from .hints import Hint, hint, view_in
from .move_evaluator import MoveEvaluator
from .reasons import why_better
from .review import view_of

# Of win chance: what the obvious move must cost, what every other choice must, and what is as good as nothing.
OBVIOUS_COST, OTHER_COST, NO_COST = 0.12, 0.05, 0.015
_GLARING = 0.25
_SUSPECT = 0.8  # times what a mistake must lose
_STEPS_TOLD = 6


class Puzzle(NamedTuple):
    seen: Deal
    advice: Hint
    obvious: str

    @property
    def best(self) -> str:
        return self.advice.plan[0]

    @property
    def level(self) -> int:
        """From 1 to 3. It is harder if less is at stake, and if the point of the best move is further off."""
        is_far = sum(" " in move for move in self.advice.plan) > 2
        return 1 + is_far + ((self.advice.cost_of(self.obvious) or 0) < _GLARING)

    def fields(self) -> dict[str, Any]:
        reason = why_better(view_in(self.seen), self.obvious, self.advice.plan)
        fields = deal_fields(self.seen) | {"deal": cards_text(self.seen), "best": self.best, "obvious": self.obvious}
        fields |= {"options": option_fields(self.advice), "plan": self.advice.plan}
        return fields | {"why": reason.sentence, "tip": reason.tip, "level": self.level}


class Graded(NamedTuple):
    """`kind` is `right`, `wrong`, or `open` for a move that only puts the choice off."""

    kind: str
    words: str


def puzzle_at(seen: Deal, obvious: str, limits: Limits) -> Puzzle | None:
    """None unless the obvious move costs something there. Several moves may be right."""
    if seen.solitaire.is_for_money or seen.unsure or view_in(seen).unseen_count() < 2:
        return None
    advice = hint(seen, limits=limits)
    is_costly = not advice.reason and advice.plan and (advice.cost_of(obvious) or 0) >= OTHER_COST
    return Puzzle(seen, advice, obvious) if is_costly else None


def _is_clear(puzzle: Puzzle) -> bool:
    """Whether the obvious move costs much, and every other choice but the best something."""
    (seen, advice, obvious), best = puzzle, puzzle.best
    choices = _choices_in(view_in(seen))
    others = [advice.cost_of(move) or 0 for move in choices if choice_of(move) != choice_of(best)]
    is_a_choice = best in choices or " " not in best
    return is_a_choice and (advice.cost_of(obvious) or 0) >= OBVIOUS_COST and min(others, default=0) >= OTHER_COST


def _choices_in(view: View) -> list[str]:
    """The moves that cannot be taken back by another. The rest, if they cost nothing, only put the choice off."""
    return [choice.moves[0] for choice in card_choices(view)]


def choice_of(move: str) -> tuple[str, bool]:
    """Two columns that take a card are alike."""
    return move[:2], move.endswith("f")


def puzzles_in(deal: Deal, limits: Limits) -> Iterator[Puzzle]:
    """Along a well-played game on it. The obvious move is the one that turns up a card in the longest column."""
    game = require_klondike(deal, "a puzzle")
    if game.is_for_money:
        raise InputError("puzzles are about the chance to win, so they cannot have Vegas scoring")
    dealer, evaluator = Dealer(game.position, game.rules), MoveEvaluator(Budget(limits))
    dealer.play_out(quick_player, Random(0))
    moves, dealer, tried = dealer.moves, Dealer(game.position, game.rules), set[object]()
    for move in moves:
        view = view_of(dealer)
        dealer.play(move)
        choices = sorted(card_choices(view), key=lambda choice: -choice.hidden)
        obvious = next((it.moves[0] for it in choices if choice_of(it.moves[0]) != choice_of(move)), None)
        if not obvious or view.unseen_count() < 2 or (question := (obvious, " " in move, len(choices))) in tried:
            continue
        tried.add(question)
        is_costly = evaluator.weigh(view, obvious, Thoroughness.QUICK).loses(_SUSPECT)
        if is_costly and (puzzle := puzzle_at(Deal(view.position, game.rules), obvious, limits)) and _is_clear(puzzle):
            yield puzzle


def graded(seen: Deal, advice: Hint, move: str, rival: str | None = None) -> Graded:
    """Of a legal move. A right one is explained against the `rival`, or else the runner-up."""
    if not advice.plan or (cost := advice.cost_of(move)) is None:
        if advice.reason:
            return Graded("open", f"It is not judged, as {advice.reason}.")
        return Graded("right", "No move does better.")
    is_harmless = cost < (1 if advice.mean_points else NO_COST)
    if is_harmless and move not in (advice.plan[0], *_choices_in(view_in(seen))):
        return Graded("open", "That does no harm, but the choice is still to be made. What else would you play?")
    worse = (rival or advice.runner_up) if is_harmless else move
    why = why_better(view_in(seen), worse, advice.plan).sentence
    line = f"The best line: {plan_words(seen, advice.plan, _STEPS_TOLD)} {why}"
    if is_harmless:
        return Graded("right", f"Right. {line}")
    before, after = advice.options[advice.plan[0]], advice.options[move]
    fall = (
        f"costs {dollars(float(cost))}" if advice.mean_points else f"cuts the chance from {before:.0%} to {after:.0%}"
    )
    return Graded("wrong", f"{action_words(move)} {fall}. {line}")

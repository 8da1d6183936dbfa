"""One account of a game so far, and the steps that may come next, each with what it costs to believe in it."""

import math
from collections.abc import Collection, Iterator
from typing import NamedTuple

from ...games.cards import RANKS, card_of
from ...games.klondike.position import COLUMNS, Span, spans_within
from ...games.klondike.rules import Rules
from ...games.moves import moves_in_common
from .beliefs import KING, Belief, chance_to_lie_on, given_that, laid_on, odds_of
from .board import DRAW, FOUNDATIONS, REDEAL, RESTART, UNDO, WASTE, Board, History, Homes, Step

_MOVE, _TURN, _FURTHER_TURN = 2.5, 1.5, 1.2
_FINISHING = 0.7  # a card that goes up when none is face down, as an app may do by itself
_RARE = 1.0  # more, for a part of a run, or a king from one empty column to another
_BACK_DOWN = 3.0  # more, for a card that leaves its foundation
_REVERSAL = 4.5  # more, for a move that does what an undo would
_AGAIN = 1.2  # more, for a card that has just been put on a column, as it may only have been flying past
_UNDO, _FURTHER_UNDO, _RESTART = 3.5, 1.6, 6.0
_PLAUSIBLE, _POSSIBLE = 0.1, 1e-5  # probabilities that a move keeps the rules


class Guess(NamedTuple):
    cost: float
    history: History
    beliefs: tuple[Belief, ...]  # by the cards' numbers; they outlast an undo
    rules: Rules
    is_mirrored: bool = False  # its columns are counted from the right
    unordered: frozenset[Span] = frozenset()  # where other moves fit as well
    strained: tuple[float, ...] = ()  # the first seconds at which it fitted the frames badly
    homes: Homes = (None,) * len(FOUNDATIONS)
    is_undoing: bool = False

    @property
    def board(self) -> Board:
        return self.history.board

    def after(self, step: Step, last: Step | None, seconds: float | None) -> "Guess | None":
        """None if the step cannot be taken. `last` is the step before it, if no frame lies between them."""
        history, board = self.history, self.history.board
        if step in (UNDO, RESTART):
            if not history.before or not any(board.piles[:COLUMNS]):
                return None
            history = history.before if step == UNDO else history.from_the_start()[0]
            cost = _RESTART if step == RESTART else _FURTHER_UNDO if self.is_undoing else _UNDO
            unordered = frozenset(spans_within(self.unordered, history.moves))
            return self._replace(cost=self.cost + cost, history=history, unordered=unordered, is_undoing=True)
        if step in (DRAW, REDEAL):
            if step != board.turn():
                return None
            cost, beliefs = _FURTHER_TURN if last in (DRAW, REDEAL) else _TURN, self.beliefs
        elif (chance := self._chance_of(step)) < _POSSIBLE:
            return None
        else:
            cost, beliefs = self._cost_of(step) - math.log(chance), self._implied_by(step)
        later = history.after(step, seconds)
        cost += _REVERSAL * bool(history.before and history.before.board.piles == later.board.piles)
        kept = self.rules, self.is_mirrored, self.unordered, self.strained, self.homes
        return Guess(self.cost + cost, later, beliefs, *kept)

    def card_steps(self, wrong: Collection[int], suspect: Collection[int]) -> Iterator[Step]:
        """Those that touch a `wrong` pile. One that hardly keeps the rules must also go between two `suspect` piles."""
        board = self.history.board
        for source in (*range(COLUMNS), WASTE, *FOUNDATIONS):
            movable = (
                len(board.piles[source]) - board.hidden[source]
                if source < COLUMNS
                else min(1, len(board.piles[source]))
            )
            for target in (*range(COLUMNS), *(() if source in FOUNDATIONS else FOUNDATIONS)) if movable else ():
                if source != target and (source in wrong or target in wrong):
                    least = _POSSIBLE if source in suspect and target in suspect else _PLAUSIBLE
                    for cards in range(1, 1 + (movable if target < COLUMNS else 1)):
                        if self._chance_of(step := Step(source, target, cards)) >= least:
                            yield step

    def _chance_of(self, step: Step) -> float:
        source, target, cards = step
        board = self.history.board
        if len(board.piles[source]) - (board.hidden[source] if source < COLUMNS else 0) < cards:
            return 0
        card, onto = self.beliefs[board.piles[source][-cards]], board.piles[target]
        if target >= COLUMNS:
            ranks, suits = card.odds
            return ranks[len(onto)] * suits[target - FOUNDATIONS.start] if len(onto) < len(RANKS) else 0
        if source > WASTE and not self.rules.worry_back:
            return 0
        return (
            1 if not onto and self.rules.any_space else chance_to_lie_on(card, self.beliefs[onto[-1]] if onto else None)
        )

    def _cost_of(self, step: Step) -> float:
        source, target, cards = step
        board = self.history.board
        before = self.history.step
        cost = _MOVE + _AGAIN * (before.target == source < COLUMNS and before.cards == cards)
        if target in FOUNDATIONS:
            return cost if any(board.hidden) else cost - _MOVE + _FINISHING
        if source < COLUMNS:
            is_idle = len(board.piles[source]) == cards and not board.piles[target]
            return cost + _RARE * (cards < len(board.face_up(source)) or is_idle)
        return cost + _BACK_DOWN * (source in FOUNDATIONS)

    def _implied_by(self, step: Step) -> tuple[Belief, ...]:
        beliefs, piles = list(self.beliefs), self.history.board.piles
        card, onto = piles[step.source][-step.cards], piles[step.target]
        if step.target in FOUNDATIONS:
            beliefs[card] = given_that(beliefs[card], odds_of(card_of(len(onto) + 1, step.target - FOUNDATIONS.start)))
        elif onto:
            beliefs[card], beliefs[onto[-1]] = laid_on(beliefs[card], beliefs[onto[-1]])
        elif not self.rules.any_space:
            beliefs[card] = given_that(beliefs[card], KING)
        return tuple(beliefs)


def tied(guess: Guess, other: Guess) -> Guess:
    """The guess, marked as unordered where the moves of another that leads to the same board differ from its own."""
    mine, others = ([it.step for it in one.history.from_the_start()[1:]] for one in (guess, other))
    while mine and mine[-1:] == others[-1:]:
        del mine[-1], others[-1]
    same = moves_in_common(mine, others)
    return guess._replace(unordered=guess.unordered | {(same + 1, len(mine))}) if same < len(mine) else guess

"""Leads a player through a game of Klondike, asking only for the cards that turn up."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import reduce

from ..formats.text.words import card_from
from ..games.cards import PACK, UNKNOWN, Card, pretty
from ..games.deal import DEFAULT_RULES, Deal, require_klondike
from ..games.klondike.hidden.prover import HOPELESS, UnseenCardsProver
from ..games.klondike.hidden.view import View, mapped
from ..games.klondike.players.best import line_to_a_new_card
from ..games.klondike.players.undoing import Route, route
from ..games.klondike.position import Position
from ..games.moves import Transcript, listed_moves, points_of, require_legal
from ..games.outcomes import Verdict
from ..games.registry import AnyRules
from ..games.solve import DEFAULT_LIMITS
from ..support.errors import IllegalMoveError, InputError, LimitError, quoted, rejection
from ..support.limits import Budget, Limits, require_few_moves
from .notes import Notes

_PROVED = "win", "lost"
SEARCHES = 1000  # for each try at proving that a game under way is hopeless


@dataclass(frozen=True, slots=True)
class Advice:
    """The actions to take, of which the last `shows` so many new cards. `status`: playing, win, lost or unknown.

    Under a scoring, `points` are those after the actions. If it is lost, `deal_verdict` tells if a restart can help.
    """

    do: tuple[str, ...]
    shows: int
    status: str
    reason: str | None = None
    points: int | None = None
    deal_verdict: Verdict | None = None


class Guide:
    """It is never handed a card that has not been seen. What raises InputError changes nothing."""

    def __init__(
        self,
        table: Deal | AnyRules = DEFAULT_RULES,
        moves: Iterable[str] = (),
        *,
        undo: bool = False,
        limits: Limits = DEFAULT_LIMITS,
    ) -> None:
        """Given only rules, it begins by asking for the seven face-up cards of a fresh deal."""
        deal = table if isinstance(table, Deal) else Deal(Position.dealt([UNKNOWN] * len(PACK)), table)
        game = require_klondike(deal, "a game with unseen cards")
        require_legal(deal, moves := listed_moves(moves))
        self._notes = Notes.of(_as_given(View(game.position, game.rules), moves), moves)
        self._deal, self.may_undo, self._limits = deal, undo, limits
        self._advice: Advice | None = None
        self._was_cancelled = False  # that advice

    @property
    def position(self) -> Deal:
        """The game as it stands, with `??` for each card that has not been seen."""
        return Deal(self._notes.now.position, self._deal.rules)

    @property
    def transcript(self) -> Transcript:
        """The start, with every card that has been seen, and the moves that have not been taken back."""
        return Transcript(replace(self._deal, piles=self._notes.start.position), self._notes.moves)

    @property
    def is_waiting(self) -> bool:
        """Whether a card has turned up that has not been given."""
        return bool(self._notes.awaited())

    def advise(self) -> Advice:
        """The same, until something is played or learned. Each call has the whole of the limits."""
        if not self._advice or self._was_cancelled:
            self._advice = self._with_points(self._think(budget := Budget(self._limits)))
            self._was_cancelled = budget.is_cancelled() and not self.is_waiting and self._advice.status not in _PROVED
            if self._was_cancelled:  # what it has come to is rougher than what it would have
                self._advice = self._with_points(Advice((), 0, "unknown", budget.why_stopped()))
        return self._advice

    def follow(self, cards: Iterable[str] = ()) -> None:
        """The advice has been taken, and showed these cards. Any that are left out are asked for next."""
        notes = self._notes.after_all((self._advice or self.advise()).do)
        words = cards.split() if isinstance(cards, str) else cards
        require_few_moves(len(notes.moves))
        self._notes, self._advice = reduce(Notes.told, map(_card, words), notes), None

    def play(self, action: str) -> None:
        """One move, `undo` or `restart`, advised or not."""
        require_few_moves(len((notes := self._notes.after(action)).moves))
        advice, self._notes = self._advice, notes
        self._advice = replace(advice, do=advice.do[1:]) if advice and advice.do[:1] == (action,) else None

    def went_up(self, card: str) -> int:
        """The app has moved it to the foundations by itself, as soon as the advice let it.

        Gives how many actions came before that. The rest of the advice stands, if it still leads to the same place.
        """
        card, advice, notes = _card(card), self.advise(), self._notes
        for taken in range(len(advice.do) + 1):
            notes = notes.after_all(advice.do[max(0, taken - 1) : taken])
            if len(notes.awaited()) == 1 and card in notes.start.unseen():
                notes = notes.told(card)
            legal = [] if notes.awaited() else notes.now.legal_moves()
            if move := next((move for move in legal if move[:2] == card and move.endswith(" f")), None):
                require_few_moves(len(notes.moves) + 1)
                self._advice = _without(advice, move, advice.do[taken:], notes) if advice.do[taken:] else None
                self._notes = notes.after(move)
                return taken
        raise InputError(f"{pretty(card)} cannot go up, now or after any of these steps")

    def correct(self, wrong: str, right: str) -> None:
        """A card that was given wrongly. If both have been seen, they change places."""
        self._notes, self._advice = self._notes.corrected(_card(wrong), _card(right)), None

    def awaited(self) -> list[str]:
        """The pile of each card that the advice shows."""
        return self._notes.after_all(self.advise().do).awaited()

    def _with_points(self, advice: Advice) -> Advice:
        start = self._notes.start
        if not start.rules.scoring:
            return advice
        moves = self._notes.after_all(advice.do).moves
        return replace(advice, points=points_of(Deal(start.filled(), start.rules), moves))

    def _think(self, budget: Budget) -> Advice:
        notes = self._notes
        if awaited := notes.awaited():
            return Advice((), len(awaited), "playing")
        if sum(notes.now.position.foundations) == len(PACK):
            return Advice((), 0, "win")
        if self._is_hopeless(budget):
            return self._lost((), HOPELESS, budget)
        try:
            found = self._route(budget)
        except LimitError as error:
            return Advice((), 0, "unknown", str(error))
        return self._verified(found, budget) if found else self._lost((), self._why_lost(), budget)

    def _is_hopeless(self, budget: Budget) -> bool:
        """A player who came stuck is told at once, though some cards could still be shown."""
        view = self._notes.start if self.may_undo else self._notes.now
        is_asked = not self._notes.start.position.is_fresh() and not view.rules.is_for_money
        return is_asked and view.unseen_count() > 1 and UnseenCardsProver(budget, SEARCHES).is_hopeless(view)

    def _lost(self, actions: tuple[str, ...], reason: str, budget: Budget) -> Advice:
        start = self._notes.start
        if not start.position.is_fresh():
            verdict = Verdict.UNKNOWN
        else:
            verdict = (
                Verdict.UNWINNABLE if self.may_undo else UnseenCardsProver(budget, SEARCHES).outcome(start).verdict
            )
        return Advice(actions, 0, "lost", reason, deal_verdict=verdict)

    def _route(self, budget: Budget) -> Route | None:
        if self.may_undo:
            return route(self._notes.start, self._notes.moves, budget)
        moves = line_to_a_new_card(self._notes.now, budget)
        return Route(len(self._notes.moves), moves) if moves else None

    def _verified(self, found: Route, budget: Budget) -> Advice:
        notes = self._notes
        try:
            moves, end = notes.back_to(found.kept).now.up_to_a_new_card(found.moves)
        except IllegalMoveError as error:
            raise rejection(self._deal.name, str(error)) from None
        actions = tuple(Route(found.kept, moves).actions(notes.moves))
        if end and sum(end.position.foundations) < len(PACK):
            if not end.rules.is_for_money:
                raise rejection(self._deal.name, "it neither shows a card nor wins")
            return self._lost(actions, self._why_lost(), budget)
        return Advice(actions, len(notes.back_to(found.kept).after_all(moves).awaited()), "win" if end else "playing")

    def _why_lost(self) -> str:
        start = "from the start" if self.may_undo else "from here"
        if self._notes.start.rules.is_for_money:
            return "no line from the start pays more" if self.may_undo else "no line of known cards gains one more"
        if len(self._notes.start.unseen()) < 2:
            return f"every card is known, and no line {start} wins"
        return f"no line {start} shows another card, so none wins, whatever the unseen cards are"


def _without(advice: Advice, move: str, rest: tuple[str, ...], notes: Notes) -> Advice | None:
    """What is left of the advice once this card has gone up early."""
    if notes.start.rules.scoring:  # its points may differ
        return None
    index = next((index for index, action in enumerate(rest) if action[:2] == move[:2] and action.endswith(" f")), None)
    shorter = rest if index is None else rest[:index] + rest[index + 1 :]
    with suppress(InputError):
        early, planned = notes.after_all([move, *shorter]), notes.after_all(rest)
        if shorter and early.course[-1] == planned.course[-1]:
            return replace(advice, do=shorter)
    return None


def _as_given(start: View, moves: tuple[str, ...]) -> View:
    """A card that the reader deduced is still to be asked for, unless it has come into sight."""
    deduced, known = start.position.deduced, replace(start.position, deduced=None)
    hidden = View(mapped(known, lambda card: UNKNOWN if card == deduced else card), start.rules)
    return View(known, start.rules) if Notes.of(hidden).awaited() or not hidden.up_to_a_new_card(moves)[1] else hidden


def _card(word: str) -> Card:
    card = card_from(str(word))
    if card is None or card == UNKNOWN:
        raise InputError(f"{quoted(str(word))} is not a card; write rank and suit, such as 7H, 10S or QD")
    return card

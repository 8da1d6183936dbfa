"""Finds what a player should do next in a led game, from only the cards that have been seen."""

from dataclasses import dataclass, replace

from ..games.cards import PACK
from ..games.deal import Deal, doubts_in_words
from ..games.klondike.hidden.prover import HOPELESS, UnseenCardsProver
from ..games.klondike.players.best import line_to_a_new_card
from ..games.klondike.players.undoing import Route, route
from ..games.moves import points_of
from ..games.outcomes import Verdict
from ..support.errors import IllegalMoveError, LimitError, rejection
from ..support.limits import Budget
from .led import LedGame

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


class Adviser:
    """Works out one piece of advice within one budget. The referee checks every move of it."""

    def __init__(self, game: LedGame, may_undo: bool, budget: Budget) -> None:
        self.notes, self.name, self.may_undo, self.budget = game.notes, game.deal.name, may_undo, budget

    def advice(self) -> Advice:
        advice, start = self._search(), self.notes.start
        if self.notes.unsure and not self.notes.awaited() and not self.notes.is_won():
            advice = self._unproved(advice)
        if self.budget.is_cancelled() and not self.notes.awaited() and advice.status not in ("win", "lost"):
            advice = Advice((), 0, "unknown", self.budget.why_stopped())  # a search cut short gives rougher advice
        if not start.rules.scoring:
            return advice
        return replace(
            advice, points=points_of(Deal(start.filled(), start.rules), self.notes.after_all(advice.do).moves)
        )

    def _unproved(self, advice: Advice) -> Advice:
        """The advice as far as the first doubtful card that it uncovers, and with no claim to win or to be lost."""
        notes, done = self.notes, 0
        while done < len(advice.do) and not notes.awaited():
            notes, done = notes.after(advice.do[done]), done + 1
        if advice.do:
            return Advice(advice.do[:done], len(notes.awaited()), "playing")
        if advice.status == "lost":
            reason = f"the table is lost as it was read, but {doubts_in_words(notes.unsure)}"
            return Advice((), 0, "unknown", reason, deal_verdict=Verdict.UNKNOWN)
        return advice

    def _search(self) -> Advice:
        if awaited := self.notes.awaited():
            return Advice((), len(awaited), "playing")
        if self.notes.is_won():
            return Advice((), 0, "win")
        if self._is_hopeless():
            return self._lost((), HOPELESS)
        try:
            found = self._route()
        except LimitError as error:
            return Advice((), 0, "unknown", str(error))
        return self._verified(found) if found else self._lost((), self._why_lost())

    def _is_hopeless(self) -> bool:
        """Whether a game that was given under way is proved lost, though some cards could still be shown."""
        view = self.notes.start if self.may_undo else self.notes.now
        is_asked = not self.notes.start.position.is_fresh() and not view.rules.is_for_money
        return is_asked and view.unseen_count() > 1 and UnseenCardsProver(self.budget, SEARCHES).is_hopeless(view)

    def _lost(self, actions: tuple[str, ...], reason: str) -> Advice:
        if not self.notes.start.position.is_fresh():
            verdict = Verdict.UNKNOWN
        elif self.may_undo:
            verdict = Verdict.UNWINNABLE
        else:
            verdict = UnseenCardsProver(self.budget, SEARCHES).outcome(self.notes.start).verdict
        return Advice(actions, 0, "lost", reason, deal_verdict=verdict)

    def _route(self) -> Route | None:
        if self.may_undo:
            return route(self.notes.start, self.notes.moves, self.budget)
        moves = line_to_a_new_card(self.notes.now, self.budget)
        return Route(len(self.notes.moves), moves) if moves else None

    def _verified(self, found: Route) -> Advice:
        notes = self.notes
        try:
            moves, end = notes.back_to(found.kept).now.up_to_a_new_card(found.moves)
        except IllegalMoveError as error:
            raise rejection(self.name, str(error)) from None
        actions = tuple(Route(found.kept, moves).actions(notes.moves))
        if end and sum(end.position.foundations) < len(PACK):
            if not end.rules.is_for_money:
                raise rejection(self.name, "it neither shows a card nor wins")
            return self._lost(actions, self._why_lost())
        after = notes.doubting(()).back_to(found.kept).after_all(moves)
        return Advice(actions, len(after.awaited()), "win" if end else "playing")

    def _why_lost(self) -> str:
        start = "from the start" if self.may_undo else "from here"
        if self.notes.start.rules.is_for_money:
            return "no line from the start pays more" if self.may_undo else "no line of known cards gains one more"
        if len(self.notes.start.unseen()) < 2:
            return f"every card is known, and no line {start} wins"
        return f"no line {start} shows another card, so none wins, whatever the unseen cards are"

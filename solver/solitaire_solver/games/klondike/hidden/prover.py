"""Verdicts that hold for every way in which the unseen cards may lie."""

from itertools import islice, permutations
from math import factorial

from ....support.limits import Budget
from ...outcomes import SearchOutcome, Verdict
from ..verified import verified_win
from .showing import showing_line
from .view import View

GUESSES = 24
SEARCHES, NODES = 8000, 2_000_000  # for all the positions of one game. Work is counted, so the answer is reproducible.

DEPENDS = "it depends on cards that were never seen"
TOO_MANY = "too many cards were never seen to try every way in which they may lie"
HOPELESS = "no line wins, however the unseen cards lie"


class UnseenCardsProver:
    def __init__(self, budget: Budget, most_searches: int = SEARCHES) -> None:
        self.budget, self.most_searches = budget, most_searches
        self.searches = self.nodes = 0

    def outcome(self, view: View) -> SearchOutcome:
        """The verdict for every way that the unseen cards may lie. It has no moves, as a win depends on them."""
        verdicts = set()
        for guess in islice(view.guesses(), GUESSES if view.unseen_count() > 1 else 1):
            verdicts.add(self._verdict(guess))
            if len(verdicts) > 1 or Verdict.UNKNOWN in verdicts:
                return self._unknown(DEPENDS if Verdict.UNKNOWN not in verdicts else self.budget.exhausted())
        [likely] = verdicts
        other = self._exception_to_winning(view) if likely.is_win else self._exception_to_losing(view)
        if other is None:
            return SearchOutcome(likely, None, 0, reason=None if likely.is_win else HOPELESS)
        return self._unknown(TOO_MANY if other is Verdict.UNKNOWN else DEPENDS)

    def has_hope(self, view: View) -> bool:
        """Whether one of a few ways in which the cards may lie is not lost."""
        return any(self._verdict(guess) is not Verdict.UNWINNABLE for guess in islice(view.guesses(), GUESSES))

    def is_hopeless(self, view: View) -> bool:
        """Whether the view is proved lost, however the unseen cards lie."""
        return not self.has_hope(view) and self._exception_to_losing(view) is None

    def _exception_to_winning(self, view: View) -> Verdict | None:
        unseen = view.unseen()
        if self.searches + factorial(len(unseen)) > self.most_searches:
            return Verdict.UNKNOWN
        for cards in permutations(unseen):
            verdict = Verdict.UNKNOWN if self._is_spent() else self._verdict(View(view.filled(cards), view.rules))
            if not verdict.is_win:
                return verdict
        return None

    def _exception_to_losing(self, view: View) -> Verdict | None:
        """A verdict other than a loss for some arrangement, or None. Only a card that a line shows can matter."""
        unseen = view.unseen()
        if len(unseen) < 2:
            verdict = self._verdict(View(view.filled(), view.rules))
            return None if verdict is Verdict.UNWINNABLE else verdict
        if not (shown := view.stand_ins_in_sight([])):
            found = self._counted(showing_line(view, self.budget))
            if not found.moves:
                return None if found.verdict is Verdict.UNWINNABLE else found.verdict
            shown = view.stand_ins_in_sight(found.moves)
        if self._is_spent():
            return Verdict.UNKNOWN
        return next(filter(None, (self._exception_to_losing(view.knowing(shown[0], card)) for card in unseen)), None)

    def _verdict(self, known: View) -> Verdict:
        found, _ = verified_win(known.position, known.rules, "auto", self.budget, False, "a way that the cards may lie")
        return self._counted(found).verdict

    def _counted(self, found: SearchOutcome) -> SearchOutcome:
        self.searches, self.nodes = self.searches + 1, self.nodes + found.nodes
        return found

    def _is_spent(self) -> bool:
        return self.searches >= self.most_searches or self.nodes >= NODES

    def _unknown(self, reason: str) -> SearchOutcome:
        return SearchOutcome(
            Verdict.UNKNOWN, None, 0, reason=self.budget.why_stopped() if self.budget.is_over() else reason
        )

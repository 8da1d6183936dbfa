"""What the solver says of a game in play: a hint, a warning, or that no move can help."""

from functools import lru_cache

from solitaire_solver.analysis.analyze import can_be_reviewed
from solitaire_solver.analysis.klondike.hint_words import hint_lines
from solitaire_solver.analysis.klondike.hints import seen_by_then
from solitaire_solver.formats.text.narration import action_words
from solitaire_solver.games.deal import Deal
from solitaire_solver.games.klondike.hidden.guaranteed_score import guaranteed_score
from solitaire_solver.games.klondike.hidden.showing import showing_line
from solitaire_solver.games.klondike.hidden.view import View
from solitaire_solver.games.klondike.solitaire import Klondike
from solitaire_solver.games.moves import deal_after
from solitaire_solver.games.outcomes import Verdict
from solitaire_solver.games.solve import DEFAULT_LIMITS
from solitaire_solver.guide.coach import Coach
from solitaire_solver.guide.fair_coach import FairCoach
from solitaire_solver.guide.storing import transcript_in
from solitaire_solver.support.errors import LimitError
from solitaire_solver.support.limits import Budget

from .saved import Fields
from .stopping import limits

_STEPS_ON_A_PHONE = 2


@lru_cache(maxsize=1)
def _coach_for(deal: Deal) -> Coach:
    """The coach lasts from call to call, so that it keeps to one win."""
    return Coach(deal, DEFAULT_LIMITS)


@lru_cache(maxsize=1)
def _fair_coach_for(deal: Deal) -> FairCoach:
    return FairCoach(deal, DEFAULT_LIMITS)


def coach(saved: Fields, seconds: float, peeks: bool, hints: bool) -> Fields:
    """If it `hints`, the `move` to make and its `words`. Else any `warning`, and how many moves to go `back`."""
    deal, moves = transcript_in(saved)
    said: Fields = {"move": None, "words": "", "warning": "", "back": 0}
    if peeks or not can_be_reviewed(deal):
        return _peeking(deal, moves, seconds, said)
    (trainer := _fair_coach_for(deal)).limits = limits(seconds)
    if not hints:
        return said | ({"warning": warning, "back": 1} if moves and (warning := trainer.warning(moves)) else {})
    seen, found = trainer.hint(moves)
    words = " ".join(hint_lines(seen, found, most_steps=_STEPS_ON_A_PHONE))
    return said | {"move": next(iter(found.plan), None), "words": words}


def _peeking(deal: Deal, moves: tuple[str, ...], seconds: float, said: Fields) -> Fields:
    (trainer := _coach_for(deal)).limits = limits(seconds)
    found, line, number = trainer.tip(moves)
    if found.verdict is Verdict.UNKNOWN:
        return said | {"words": f"No win was found, and there may be one: {found.reason}."}
    if line:
        why = "With every card known: " if found.verdict.is_win else "The game cannot be won now. For the most money: "
        said |= {"move": line[0], "words": f"{why}{action_words(line[0])}."}
    if found.verdict.is_win:
        return said
    if not number:
        return said | {"warning": "This game can no longer be won." if moves else "This deal cannot be won."}
    which = "That move" if number == len(moves) else "An earlier move"
    warning = f"{which} threw the win away: {action_words(moves[number - 1])}."
    return said | {"warning": warning, "back": len(moves) - number + 1}


def stuck(saved: Fields, seconds: float) -> Fields:
    """Why no move can help, if that is proved. The proof has only the cards that the player has seen."""
    deal, moves = transcript_in(saved)
    referee = deal_after(deal, moves).solitaire.referee()
    if not referee.legal_moves():
        return {"words": "" if referee.is_won() else "No move is left."}
    seen = seen_by_then(deal, moves).solitaire
    try:
        return {"words": _why_stuck(seen, Budget(limits(seconds))) if isinstance(seen, Klondike) else ""}
    except LimitError:
        return {"words": ""}


def _why_stuck(game: Klondike, budget: Budget) -> str:
    view = View(game.position, game.rules)
    is_all_known = view.unseen_count() < 2  # a single unseen card is known
    if not is_all_known and showing_line(view, budget).verdict is not Verdict.UNWINNABLE:
        return ""
    if game.is_for_money:
        is_spent = guaranteed_score(view, budget).cards == sum(view.position.foundations)
        return "However you go on, no more cards can go up." if is_spent else ""
    if not is_all_known:
        return "However you go on, no new card can turn up."
    verdict = Klondike(view.filled(), view.rules).search("win", "auto", budget, False).verdict
    return "However you go on, the cards cannot all go up." if verdict is Verdict.UNWINNABLE else ""

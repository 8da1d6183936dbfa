"""A game with another program: advice goes out, and a line of cards comes in."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from solitaire_solver.formats.transcripts.saving import Saver
from solitaire_solver.games.moves import Transcript, require_legal
from solitaire_solver.games.outcomes import Verdict
from solitaire_solver.guide.advice import Advice
from solitaire_solver.guide.coach import Coach
from solitaire_solver.guide.guide import Guide
from solitaire_solver.support.errors import InputError, counted
from solitaire_solver.support.limits import Limits

from .typed import cards_typed

Message = dict[str, Any]  # the fields of an `Advice`, and maybe an `error`, or the file of an `attempt`


def converse(guide: Guide, answers: Iterator[str], saver: Saver) -> Iterator[Message]:
    """Yields each piece of advice, and reads an answer only once that has been taken."""
    saver.save_known(guide.transcript, guide.is_waiting)
    while (advice := guide.advise()).status == "playing":
        yield _message(advice, saver)
        for line in answers:
            try:
                if len(cards := cards_typed(line)) != advice.shows:
                    raise InputError(f"{counted(advice.shows, 'card')} turned up, and this line has {len(cards)}")
                guide.follow(cards)
                break
            except InputError as error:
                yield asdict(Advice((), advice.shows, "playing")) | {"error": str(error)}
        else:
            yield asdict(Advice((), 0, "unknown", "the input ended"))
            return
        saver.save_known(guide.transcript, guide.is_waiting)
    guide.follow()
    saver.save_known(guide.transcript, guide.is_waiting)
    yield _message(advice, saver)


def _message(advice: Advice, saver: Saver) -> Message:
    return asdict(advice) | ({"attempt": str(kept)} if (kept := saver.newly_kept()) else {})


def answer_at_once(game: Transcript, limits: Limits, saver: Saver) -> Message:
    """The one message for a game that has no unseen cards: its whole win, or why there is none."""
    require_legal(*game)
    found = Coach(game.deal, limits).outcome(game.moves)
    if not found.verdict.is_win:
        saver.save(game)
        return asdict(Advice((), 0, "unknown" if found.verdict is Verdict.UNKNOWN else "lost", found.reason))
    saver.save(Transcript(game.deal, (*game.moves, *(found.moves or ()))))
    return asdict(Advice(tuple(found.moves or ()), 0, "win"))

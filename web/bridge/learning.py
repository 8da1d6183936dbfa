"""Puzzles, a player's record, and the tips."""

from itertools import count

from solitaire_solver.analysis.analyze import analysis_of
from solitaire_solver.analysis.klondike.hints import hint, seen_by_then
from solitaire_solver.analysis.klondike.puzzles import Puzzle, graded, puzzle_at, puzzles_in
from solitaire_solver.analysis.klondike.record import Summary, record_of, standing_words, summary_of
from solitaire_solver.formats.text.narration import action_words
from solitaire_solver.formats.transcripts.writing import played_fields
from solitaire_solver.games.deal import numbered_deal
from solitaire_solver.games.klondike.players.guide import GUIDE_TIPS
from solitaire_solver.guide.storing import transcript_in
from solitaire_solver.support.errors import LimitError
from solitaire_solver.support.limits import Budget

from .saved import Fields
from .scenes import passes_left, path_of, scene
from .stopping import limits

_DEALS_FOR_A_LEVEL = 25  # after which a puzzle of any level will do


def _stored(puzzle: Puzzle) -> Fields:
    fields = puzzle.fields()
    return {"transcript": played_fields(puzzle.seen, ())} | {name: fields[name] for name in ("obvious", "tip", "level")}


def new_puzzle(seed: int, level: int, tip: str | None, seconds: float) -> Fields:
    budget, found = Budget(limits(seconds)), list[Fields]()
    for tried in count():
        if budget.is_over():
            break
        puzzles = map(_stored, puzzles_in(numbered_deal(seed + tried), limits(seconds)))
        found += (one for one in puzzles if tip in (None, one["tip"]))
        if any(one["level"] == level for one in found) or (found and tried >= _DEALS_FOR_A_LEVEL):
            break
    if not found:
        raise LimitError("no such puzzle was found in time")
    return min(found, key=lambda one: abs(one["level"] - level))


def shown_puzzle(puzzle: Fields, answer: str | None, seconds: float) -> Fields:
    """With an `answer`, its grade; and unless that leaves it open, the best move's path."""
    seen = transcript_in(puzzle).deal
    game = seen.solitaire
    shown: Fields = {"scene": scene(game, game.referee().legal_moves()), "passes": passes_left(game)}
    shown |= {"waste": seen.waste, "stock": seen.stock, "grade": None, "words": "", "path": None}
    if not answer:
        return shown
    advice = hint(seen, limits=limits(seconds))
    kind, words = graded(seen, advice, answer, puzzle["obvious"])
    path = path_of(advice.plan[0], game, game.picture()) if advice.plan and kind != "open" else None
    return shown | {"grade": kind, "words": words, "path": path}


def summed_up(saved: Fields, seconds: float) -> Fields:
    """One game's `summary`, and the `puzzles` in its mistakes."""
    deal, moves = transcript_in(saved)
    analysis = analysis_of(deal, list(moves), True, limits(seconds), lambda: None)
    mistakes = (one for one in analysis.review or () if one.kind == "mistake")
    puzzles = (puzzle_at(seen_by_then(deal, moves[: it.number - 1]), it.move, limits(seconds)) for it in mistakes)
    return {"summary": summary_of(analysis), "puzzles": [*map(_stored, filter(None, puzzles))]}


def record(summaries: list[Summary]) -> Fields:
    found = record_of(summaries)
    habits = [
        habit | {"tip": GUIDE_TIPS.get(habit["kind"]), "move": action_words(habit["example"]["move"])}
        for habit in found["habits"]
    ]
    return {"words": standing_words(found), "accuracies": found["accuracies"], "habits": habits}


def tips() -> Fields:
    return {"tips": list(GUIDE_TIPS.items())}

"""Which moves win, which move lost, and whether by a mistake."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ..formats.pages.page import Page
from ..formats.source import DealSource
from ..formats.text.narration import Remark, action_words, heading, move_list
from ..formats.transcripts.attempts import attempts_beside
from ..formats.transcripts.overwriting import keep_all_but_a_page_of, require_a_page
from ..formats.transcripts.writing import played_fields
from ..games.moves import Transcript, deal_after, points_of, referee_after
from ..games.outcomes import Verdict
from ..games.registry import game_of
from ..games.result import deal_fields
from ..support.errors import InputError
from ..support.files import write_text
from ..support.limits import Limits
from ..support.reporter import Reporter
from ..support.sources import source_of
from .other_draw import OtherDraw, other_draw
from .remarks import account, chances_along, most_costly, remarks_on, summary, totals
from .report import Analysis, analysis_of

MOST_TOLD = 3  # mistakes; the page and the JSON have them all


@dataclass(frozen=True)
class Findings:
    """An analysis, with the words for it."""

    analysis: Analysis
    moves: tuple[str, ...]
    other_draw: OtherDraw | None = None

    def fields(self) -> dict[str, Any]:
        analysis, cause = self.analysis, self.analysis.cause
        cost, luck = (None, None) if analysis.review is None else totals(analysis.review)
        return deal_fields(analysis.deal) | {
            "verdict": analysis.verdict,
            "reason": analysis.reason,
            "options": [{"move": move, "verdict": verdict} for move, verdict in analysis.options.items()],
            "losing_move": analysis.losing_move,
            "better_moves": analysis.better_moves,
            "instead": analysis.instead,
            "cause": cause and {"kind": cause.kind, "blockers": cause.blockers, "remedies": cause.remedies},
            "difficulty": analysis.difficulty,
            "rating": analysis.rating,
            "limit": analysis.limit,
            "points": points_of(analysis.deal, self.moves),
            "outcome": analysis.outcome and asdict(analysis.outcome),
            "total_cost": cost,
            "total_luck": luck,
            "review": None if analysis.review is None else list(map(asdict, analysis.review)),
            **(self.other_draw.fields() if self.other_draw else {}),
        }

    def heading(self) -> str:
        return heading(self.analysis.deal)

    def board(self) -> list[str]:
        """After the moves. In a review, it has only what the player saw."""
        analysis, end = self.analysis, deal_after(self.analysis.deal, self.moves).solitaire
        return end.board(analysis.cause.marked if analysis.cause else ()) if analysis.review is None else end.table()

    def _is_won(self) -> bool:
        return referee_after(self.analysis.deal, self.moves).is_won()

    def headline(self) -> str:
        if self.analysis.review is not None and not self.other_draw:
            return summary(self.analysis, self.moves)
        verdict = "Won" if self._is_won() else self.analysis.verdict.capitalize()
        verdict = self.other_draw.words() if self.other_draw else verdict
        return f"{verdict}: {self.analysis.reason}." if self.analysis.reason else f"{verdict}."

    def account(self) -> str:
        return account(self.analysis, self.moves)

    def of_the_game(self) -> Iterator[str]:
        """How hard its deal is, and the move that lost it."""
        analysis, moves = self.analysis, self.moves
        if analysis.difficulty and analysis.rating is None:
            yield f"The deal is {analysis.difficulty} for a casual player."
        elif analysis.difficulty:
            rated = f"it rates {analysis.rating:g} out of 100"
            yield f"The deal is {analysis.difficulty} for a player who cannot see the hidden cards; {rated}."
        if number := analysis.losing_move:
            yield from (
                "",
                f"Move {number} threw the win away: {action_words(moves[number - 1])}. These would have kept it:",
            )
            yield from (f"  {action_words(move)}" for move in analysis.better_moves)
            yield from (
                "",
                "A win from there:",
                *move_list(analysis.deal, moves[: number - 1] + analysis.instead, number),
            )
        elif moves and analysis.verdict is Verdict.UNWINNABLE:
            yield "No move is shown to have lost it: the deal was lost from the start, or a limit was reached."

    def page(self) -> Page:
        analysis, moves = self.analysis, self.moves
        marks = remarks_on(analysis, moves), chances_along(analysis.review or ())
        page = Page(analysis.deal, moves, summary(analysis, moves), played_fields(analysis.deal, moves), False, *marks)
        return replace(page, account=self.account(), opens_at=analysis.outcome.move or 0) if analysis.outcome else page

    def options(self) -> list[tuple[str, str, Verdict]]:
        """Each legal move, in words too, and the verdict after it; unless the game is over."""
        is_over = self.analysis.losing_move or self._is_won()
        return [] if is_over else [(move, action_words(move), it) for move, it in self.analysis.options.items()]

    def remarks(self) -> tuple[list[tuple[Remark, str]], list[int]]:
        """Those on the moves that mattered most, each with its move in words; and the other mistakes' numbers."""
        remarks = remarks_on(self.analysis, self.moves)
        named = self.analysis.outcome and self.analysis.outcome.move
        told = {named, self.analysis.losing_move, *most_costly(self.analysis.review or ())[:MOST_TOLD]}
        in_full = [(one, action_words(self.moves[one.number - 1])) for one in remarks if one.number in told]
        return in_full, [one.number for one in remarks if one.number not in told and one.kind == "mistake"]


class Pick(NamedTuple):
    """With a seed, these pick a game from a file of rows."""

    player: str | None = None
    line: int | None = None


def _picked(given: DealSource, pick: Pick) -> Transcript:
    from ..formats.results.picking import picked_game

    wanted = {name: value for name, value in pick._asdict().items() if value is not None}
    if given.seed is not None:
        wanted["seed"] = str(replace(given, file=None).transcript().deal.seed)
    if given.shuffle:
        wanted["shuffle"] = given.shuffle
    name = given.file or ""
    return DealSource(spelled=given.spelled, text=picked_game(source_of(name), name, wanted)).transcript()


def _whole(given: DealSource, pick: Pick) -> Transcript:
    if pick != Pick():
        raise InputError("--player and --line pick a game from a file of rows, and no file is given")
    lines = given.source.strip().split("\n", 2) if isinstance(given.source, str) else []
    if lines[1:] and "player_digest" in lines[0]:
        raise InputError("this is a file of rows; pick a game by --seed or --line, and --player")
    game = given.transcript()
    if given.file and not game.moves and game.deal.has_unseen_cards() and (kept := attempts_beside(Path(given.file))):
        raise InputError(f"this game was begun again, and has no move yet; the attempt before it is in {kept[-1]}")
    return game


@contextmanager
def run(
    given: DealSource, pick: Pick, review: bool, limits: Limits, output: Path | None, force: bool, reporter: Reporter
) -> Iterator[Findings]:
    """The page is written when the findings have been shown, so that a failure of either costs only itself."""
    is_picked = given.file is not None and (given.seed is not None or pick != Pick())
    deal, moves = _picked(given, pick) if is_picked else _whole(given, pick)
    if output:
        require_a_page(output)
        review = review or "players" in game_of(deal.rules).features
    check = None
    if output and not force:
        as_analysed = replace(deal, rules=deal.solitaire.with_every_choice().rules)
        piped = "" if is_picked else given.piped
        (check := partial(keep_all_but_a_page_of, Transcript(as_analysed, moves), output, given.file, piped))()
    with (reporter if review or deal.has_unseen_cards() else Reporter()).progress(len(moves), "move") as count_one:
        analysis = analysis_of(deal, list(moves), review, limits, count_one)
    is_lost_unplayed = analysis.verdict is Verdict.UNWINNABLE and not moves and not is_picked
    other = other_draw(deal, given.at_the_other_draw(), limits) if is_lost_unplayed else None
    try:
        yield Findings(analysis, moves, other)
    finally:
        if output:
            write_text(output, str(Findings(analysis, moves).page()), check)

"""Reads a deal with its moves, and plays the moves where a position is wanted."""

from ...games.deal import Deal
from ...games.moves import Transcript, position_after
from ...games.rules import Settings
from ...support.errors import ErrorKind, InputError
from ...support.sources import Source
from ..deals.assembly import ParsedDeal
from ..deals.layouts.draft import MovesKind
from ..deals.pictures import text_of
from ..deals.reading import parse_text
from ..text.resolving import exact_moves
from ..text.skipped_lines import SkippedLines


def read_transcript(source: Source) -> Transcript:
    """Reads the deal and the moves of a transcript, a KPat game or a video. Use `verify` to check the moves."""
    return transcript_from(text_of(source, {}), {})


def transcript_from(text: str, overrides: Settings, only_played: bool = False) -> Transcript:
    """With `only_played`, the solution of a level or of a row is left out."""
    parsed = parse_text(text, overrides, skipped := SkippedLines())
    moves = () if only_played and parsed.is_solution else moves_of(parsed)
    skipped.warn()
    return Transcript(parsed.deal, moves)


def position_from(text: str, overrides: Settings, after: int | None = None) -> tuple[Deal, Deal]:
    """Reads a transcript, and returns its deal and the position after its moves, or after the first `after`."""
    parsed = parse_text(text, overrides, skipped := SkippedLines())
    position = position_in(parsed, after)
    skipped.warn()
    return parsed.deal, position


def position_in(parsed: ParsedDeal, after: int | None) -> Deal:
    try:
        is_at_the_start = after == 0 or (after is None and parsed.moves_kind is not MovesKind.PLAYED)
        return parsed.deal if is_at_the_start else position_after(parsed.deal, moves_of(parsed), after)
    except InputError as error:
        if error.kind is ErrorKind.INVALID:
            error.kind = ErrorKind.BAD_MOVES
        raise


def moves_of(parsed: ParsedDeal) -> tuple[str, ...]:
    if parsed.unread_move:
        raise parsed.unread_move
    return tuple(exact_moves(parsed.deal.solitaire, parsed.moves))

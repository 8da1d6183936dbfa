"""Reads a deal with its moves, or many of them, and plays the moves where a position is wanted."""

from collections.abc import Iterable, Iterator

from ...games.deal import Deal
from ...games.moves import Transcript, position_after
from ...games.rules import Settings
from ...support.errors import ErrorKind, InputError
from ...support.sources import Source
from ..deals.assembly import ParsedDeal, assembled
from ..deals.grammar.gap import Gap
from ..deals.grammar.splitting import Splitter
from ..deals.pictures import text_of
from ..deals.reading import parse_text
from ..text.resolving import exact_moves
from ..text.skipped_lines import SkippedLines


def read_transcript(source: Source) -> Transcript:
    """Reads the deal and the moves of a transcript, a KPat game or a video. Use `verify` to check the moves."""
    return transcript_from(text_of(source, {}), {})


def transcript_from(text: str, overrides: Settings, name: str = "") -> Transcript:
    parsed = parse_text(text, overrides, skipped := SkippedLines())
    moves = _exact_moves(parsed)
    skipped.warn(name)
    return Transcript(parsed.deal, moves)


def position_from(text: str, overrides: Settings, after: int | None = None) -> tuple[Deal, Deal]:
    """Reads a transcript, and returns its deal and the position after its moves, or after the first `after`."""
    parsed = parse_text(text, overrides, skipped := SkippedLines())
    position = _position_in(parsed, after)
    skipped.warn()
    return parsed.deal, position


def deals_in(texts: Iterable[str], overrides: Settings, after: int | None) -> Iterator[tuple[int, Deal | InputError]]:
    """Yields the first line number of each game in a file, with its position or its error."""
    skipped, gap = SkippedLines(), Gap()
    for start, lines, header in Splitter(overrides, skipped).entries(gap.lines_of(texts)):
        try:
            deal = _position_in(assembled(lines, header, overrides, skipped), after)
            deal.require_every_card()
        except InputError as error:
            yield start, error if str(error).startswith("line ") else error.within(f"line {start}")
        else:
            gap.end()
            yield start, deal
    gap.refuse_if_too_long()
    skipped.warn()


def _position_in(parsed: ParsedDeal, after: int | None) -> Deal:
    try:
        return parsed.deal if after == 0 else position_after(parsed.deal, _exact_moves(parsed), after)
    except InputError as error:
        if error.kind is ErrorKind.INVALID:
            error.kind = ErrorKind.BAD_MOVES
        raise


def _exact_moves(parsed: ParsedDeal) -> tuple[str, ...]:
    if parsed.unread_move:
        raise parsed.unread_move
    return tuple(exact_moves(parsed.deal.solitaire, parsed.moves))

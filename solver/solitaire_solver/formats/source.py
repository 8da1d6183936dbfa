"""One deal as a user has given it: a game number or a text, with the settings that override its own."""

import warnings
from contextlib import suppress
from types import MappingProxyType
from typing import TYPE_CHECKING, NamedTuple

from ..games.deal import Deal
from ..games.moves import Transcript, position_after
from ..games.rules import Settings, leaves_the_draw_open, settings_of
from ..support.errors import InputError, InputWarning
from .text.game_numbers import GameNumber

if TYPE_CHECKING:
    from .deals.assembly import ParsedDeal


class DealSource(NamedTuple):
    """A game number or a text that names a deal. Each parser loads only when it is needed, for a quick start."""

    content: GameNumber | str
    settings: Settings = MappingProxyType({})
    shuffle: str | None = None  # the numbering of a number whose spelling shows none
    after: int | None = None  # how many of a transcript's moves to play, if not all

    def transcript(self) -> Transcript:
        if isinstance(self.content, GameNumber):
            return Transcript(self.content.deal(self.shuffle, self.settings), ())
        from .transcripts.reading import transcript_from

        return transcript_from(self.content, self.settings, only_played=True)

    def position(self) -> tuple[Deal, Deal]:
        """The deal, and the position after its moves."""
        if isinstance(self.content, GameNumber):
            deal = self.transcript().deal
            return deal, position_after(deal, (), self.after)
        from .deals.layouts.plain import plain_deal

        if not self.after and (plain := plain_deal(self.content, self.settings)):
            return plain, plain
        from .transcripts.reading import position_from

        return position_from(self.content, self.settings, self.after)

    def is_transcript(self) -> bool:
        """Whether the text has a list of moves that were played, even an empty one."""
        parsed = self._parsed_quietly(self.content) if isinstance(self.content, str) else None
        return bool(parsed and parsed.is_transcript and not parsed.is_solution)

    def at_the_other_draw(self) -> Deal | None:
        """The position at the other of draws 1 and 3. None if a draw was chosen, or the moves rule that out."""
        if not self._is_draw_assumed():
            return None
        with warnings.catch_warnings(action="ignore", category=InputWarning), suppress(InputError):
            other = 1 if settings_of(self.position()[0].rules)["draw"] == 3 else 3
            return self._replace(settings={**self.settings, "draw": other}).position()[1]
        return None

    def _is_draw_assumed(self) -> bool:
        if isinstance(self.content, str):
            return self._parsed_quietly(self.content).is_draw_assumed
        return leaves_the_draw_open(self.settings) and not self.content.draw_in(self.shuffle)

    def _parsed_quietly(self, text: str) -> "ParsedDeal":
        from .deals.reading import parse_text
        from .text.skipped_lines import SkippedLines

        return parse_text(text, self.settings, SkippedLines())

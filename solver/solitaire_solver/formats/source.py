"""What a job is given: a deal or many, as a user names them, and the workers to use."""

import os
import re
import warnings
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from ..games.deal import Deal
from ..games.moves import Transcript, position_after
from ..games.registry import AnyRules
from ..games.rules import Settings, leaves_the_draw_open
from ..games.shuffles.numberings import NUMBERINGS
from ..support.errors import InputError, InputWarning, quoted
from ..support.reporter import Reporter
from ..support.sources import is_piped, source_of, text_in
from .text.game_numbers import GameNumber, game_number, number_range
from .text.settings import setting_value
from .text.skipped_lines import SkippedLines

if TYPE_CHECKING:
    from .deals.assembly import ParsedDeal

WELL_SHUFFLED = 10**60  # a `microsoft` number below this leaves much of the pack in order


class Workers(NamedTuple):
    jobs: int = 1
    scheduler: str | None = None  # the address of Dask's, in place of processes here


class SeedRange(NamedTuple):
    numbers: range
    shuffle: str
    rules: AnyRules

    @property
    def total(self) -> int:
        return self.numbers.stop - self.numbers.start  # which may be too much for `len`


@dataclass(frozen=True)
class DealSource:
    """`file` may also be `-`, a game number or a range. `spelled` has the settings that override a file's own."""

    file: str | None = None
    seed: str | None = None
    shuffle: str | None = None
    spelled: Settings = field(default_factory=dict)
    after: int | None = None  # how many of a transcript's moves to play, if not all
    text: str | None = None  # a game number or what a file would hold, in place of `file` and `seed`

    @property
    def settings(self) -> Settings:
        return {name: setting_value(name, it) if isinstance(it, str) else it for name, it in self.spelled.items()}

    @cached_property
    def _content(self) -> GameNumber | str:
        """A file is preferred to a number of the same name."""
        if self.text is not None:
            if (number := game_number(self.text)) or not self.shuffle:
                return number or self.text
            raise InputError("a numbering goes with a game number, not with the text of a deal")
        if (name := self.seed if self.file is None else self.file) is None or None not in (self.file, self.seed):
            raise InputError("give a deal: either a file (`-` for standard input) or --seed")
        is_file = self.file is not None and os.path.lexists(name)
        if not is_file and (number := game_number(name)):
            return number
        if self.file is None:
            raise InputError(f"--seed takes a game number such as 24 or '#ms24', not {quoted(name)}")
        if self.shuffle:
            raise InputError("--shuffle goes with --seed, not with a file")
        return name if not is_file and re.fullmatch("[0-9]{100,}", name) else text_in(source_of(name))

    @cached_property
    def source(self) -> Deal | str:
        """A deal by its number, or the text of one."""
        return self._content if isinstance(self._content, str) else self._content.deal(self.shuffle, self.settings)

    @property
    def is_draw_assumed(self) -> bool:
        """Whether the game has a draw, and neither an option, nor the text, nor a number's spelling has chosen it."""
        if isinstance(self._content, str):
            return self._quietly_read(self._content).is_draw_assumed
        return leaves_the_draw_open(self.settings) and not self._content.draw_in(self.shuffle)

    @property
    def is_transcript(self) -> bool:
        return isinstance(self._content, str) and self._quietly_read(self._content).is_transcript

    def _quietly_read(self, text: str) -> "ParsedDeal":
        from .deals.reading import parse_text

        return parse_text(text, self.settings, SkippedLines())

    def at_the_other_draw(self) -> Deal | None:
        """If the draw is assumed, the game as it stands at the other usual one, unless its moves rule that out."""
        if not self.is_draw_assumed:
            return None
        with warnings.catch_warnings(action="ignore", category=InputWarning), suppress(InputError):
            settings = {**self.settings, "draw": 1 if self.position()[0].klondike()[1].draw == 3 else 3}
            if isinstance(self._content, str):
                from .deals.reading import position_from

                return position_from(self._content, settings, self.after)[1]
            return self._content.deal(self.shuffle, settings)
        return None

    @property
    def piped(self) -> str:
        """The text, if it came through a pipe, and so from a file that cannot be told by its name."""
        return self.source if isinstance(self.source, str) and is_piped(self.file) else ""

    def transcript(self) -> Transcript:
        if isinstance(self.source, Deal):
            return Transcript(self.source, ())
        from .deals.reading import transcript_from

        return transcript_from(self.source, self.settings)

    def position(self) -> tuple[Deal, Deal]:
        """The deal, and the game as it stands."""
        if isinstance(self.source, Deal):
            return self.source, position_after(self.source, (), self.after)
        from .deals.reading import position_from

        return position_from(self.source, self.settings, self.after)

    def is_range(self) -> bool:
        """Plain numbers come before a file of that name, and other spellings after it."""
        is_plain = re.fullmatch(r"-?[0-9]{1,99}(\.\.-?[0-9]{1,99})?", name := self.file or "")
        return bool(is_plain or (not os.path.lexists(name) and number_range(name)))

    def seeds(self, reporter: Reporter) -> SeedRange:
        """Those of the range, or all from `seed` on."""
        if self.file is None:
            first, last = self.transcript().deal, None
        elif not (ends := number_range(self.file)):
            raise InputError(f"{self.file!r} is not a range of seeds such as 1..1000")
        elif ends[0].seed > ends[1].seed:
            raise InputError(f"the range {self.file} is empty; write the lower seed first")
        else:
            first, last = (end.deal(self.shuffle, self.settings) for end in ends)
        shuffle, seed = first.shuffle or "", first.seed or 0
        if shuffle == "microsoft":
            flaw = "small microsoft numbers are barely shuffled" if seed < WELL_SHUFFLED else "neighbours differ little"
            reporter.warn(f"{flaw}, so a range of microsoft numbers is no random sample")
        stop = (last.seed or 0) + 1 if last else NUMBERINGS[shuffle].seeds.stop
        return SeedRange(range(seed, stop), shuffle, first.rules)

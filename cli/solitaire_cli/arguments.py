"""Turns the FILE argument, --seed, --shuffle and the rule options into one deal or many."""

import os
import re
from functools import cached_property
from typing import TYPE_CHECKING, cast

from solitaire_solver import InputError
from solitaire_solver.formats.source import DealSource
from solitaire_solver.formats.text.game_numbers import GameNumber, game_number, number_range
from solitaire_solver.games.rules import Settings
from solitaire_solver.games.shuffles.numberings import NUMBERINGS
from solitaire_solver.support.errors import quoted
from solitaire_solver.support.reporter import Reporter

from .display import Terminal
from .options import Options, settings_in

if TYPE_CHECKING:
    from solitaire_solver.studies.deals import Deals
    from solitaire_solver.vision.recordings.recording import Recording
    from solitaire_solver.vision.recordings.watching import Watcher
    from solitaire_solver.vision.scan import Scan

WELL_SHUFFLED = 10**60  # a `microsoft` number below this leaves much of the pack in order


class DealArguments:
    """The arguments that name deals. `file` may also be `-`, a game number or a range; `settings` override its own."""

    def __init__(self, options: Options, settings: Settings | None = None) -> None:
        self.files: tuple[str, ...] = options.get("files", ())  # several are screenshots of one game
        self.file: str | None = options.get("file", next(iter(self.files), None))
        self.seed: str | None = options.get("seed")
        self.shuffle: str | None = options.get("shuffle")
        self.after: int | None = options.get("after")
        self.left_to_draw: int | None = options.get("left_to_draw")
        self.settings = settings_in(options) if settings is None else settings

    @cached_property
    def source(self) -> DealSource:
        if isinstance(self.content, GameNumber):
            if self.left_to_draw is not None:
                raise InputError("--left-to-draw goes with a picture or a file, not with a game number")
            return DealSource(self.content, self.settings, self.shuffle, self.after)
        if isinstance(self.content, str) and self.left_to_draw is None:
            return DealSource(self.content, self.settings, self.shuffle, self.after)
        from solitaire_solver.formats.deals.pictures import deal_text
        from solitaire_solver.formats.deals.unsure import LEFT_TO_DRAW
        from solitaire_solver.formats.deals.writing import game_text

        if self.recording:
            text = game_text(self.recording.deal, self.recording.moves)
            return DealSource(text, self.settings, self.shuffle, self.after)
        text = self.content if isinstance(self.content, str) else deal_text(cast("Scan", self.content), self.settings)
        left = {} if self.left_to_draw is None else {LEFT_TO_DRAW: self.left_to_draw}
        return DealSource(text, {**self.settings, **left}, self.shuffle, self.after)

    @property
    def are_many_games(self) -> bool:
        """Several files are one game only if they are screenshots."""
        from solitaire_solver.support.not_text import is_a_screenshot
        from solitaire_solver.support.sources import buffered, is_piped

        if not self.files[1:] or is_piped(self.file):
            return False
        with buffered(self.files[0]) as (_, start):
            return not is_a_screenshot(start)

    @property
    def watcher(self) -> "Watcher | None":
        """If the files are a video, or several screenshots."""
        if self.file is None or isinstance(self.content, GameNumber | str):
            return None
        from solitaire_solver.vision.recordings.watching import Watcher

        return self.content if isinstance(self.content, Watcher) else None

    @cached_property
    def recording(self) -> "Recording | None":
        return self.watcher.recording(self.left_to_draw) if self.watcher else None

    @cached_property
    def content(self) -> "GameNumber | Scan | Watcher | str":
        """The one deal that the arguments name. A file is preferred to a game number of the same name."""
        if (self.file is None) == (self.seed is None):
            raise InputError("give a deal: either a file (`-` for standard input) or --seed")
        return self.number() if self.file is None else self._content_of(self.file)

    def number(self) -> GameNumber:
        if not (number := game_number(self.seed or "")):
            raise InputError(f"--seed takes a game number such as 24 or '#ms24', not {quoted(self.seed or '')}")
        return number

    def _content_of(self, name: str) -> "GameNumber | Scan | Watcher | str":
        is_file = os.path.lexists(name)
        if not is_file and not self.files[1:] and (number := game_number(name)):
            return number
        if self.shuffle:
            raise InputError("--shuffle goes with --seed, not with a file")
        from solitaire_solver.formats.deals.pictures import scan_or_text_in
        from solitaire_solver.support.sources import source_of

        if not is_file and re.fullmatch("[0-9]{100,}", name):
            return name
        return scan_or_text_in([*map(source_of, self.files or [name])], self.settings, Terminal())

    @property
    def piped(self) -> str:
        """The input's text if it came through a pipe, which hides the file's name; otherwise an empty string."""
        from solitaire_solver.support.sources import is_piped

        return self.source.content if isinstance(self.source.content, str) and is_piped(self.file) else ""

    def many(self, reporter: Reporter, *other_settings: Settings) -> "Deals":
        """The deals of the file or of the range of seeds, or with neither, every seed from --seed on.

        Each is also played under each of the other settings.
        """
        from solitaire_solver.studies.deals import DealFile, SeedRange

        if self.file is not None and not _is_a_range(self.file):
            if self.shuffle:
                raise InputError("--shuffle goes with a range of seeds such as 1..1000, not with a file")
            if any(other.get("decks") != self.settings.get("decks") for other in other_settings):
                raise InputError("a deal in a file has one number of decks, so give one value of --decks")
            return DealFile(self.file, [self.settings, *other_settings], self.after)
        if self.after:
            raise InputError("--after goes with a file of transcripts, not with seeds")
        first, *last = (end.deal(self.shuffle, self.settings) for end in self._ends())
        shuffle, seed = first.shuffle or "", first.seed or 0
        if shuffle == "microsoft":
            flaw = "small microsoft numbers are barely shuffled" if seed < WELL_SHUFFLED else "neighbours differ little"
            reporter.warn(f"{flaw}, so a range of microsoft numbers is no random sample")
        stop = (last[0].seed or 0) + 1 if last else NUMBERINGS[shuffle].seeds.stop
        others = [self._ends()[0].deal(self.shuffle, settings).rules for settings in other_settings]
        return SeedRange(range(seed, stop), shuffle, [first.rules, *others], is_open=not last)

    def _ends(self) -> tuple[GameNumber, ...]:
        if self.file is None:
            return (GameNumber(1) if self.seed is None else self.number(),)
        if not (ends := number_range(self.file)):
            raise InputError(f"{self.file!r} is not a range of seeds such as 1..1000")
        if ends[0].seed > ends[1].seed:
            raise InputError(f"the range {self.file} is empty; write the lower seed first")
        return ends


def _is_a_range(name: str) -> bool:
    """Whether the argument is a range. Plain numbers are one even if a file has that name; `#ms1..9` then is not."""
    is_plain = re.fullmatch(r"-?[0-9]{1,99}(\.\.-?[0-9]{1,99})?", name)
    return bool(is_plain or (not os.path.lexists(name) and number_range(name)))

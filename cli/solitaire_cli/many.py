"""What the commands over many deals share: seed ranges, progress, and transcripts."""

import re
from collections.abc import Iterable, Iterator
from io import StringIO
from pathlib import Path

import click

from solitaire_solver import InputError, numbered_deal
from solitaire_solver.batch.tasks import Done, Task
from solitaire_solver.files import write_text
from solitaire_solver.formats.text import LONGEST_TRANSCRIPT
from solitaire_solver.games import AnyRules
from solitaire_solver.transcripts.writing import SUFFIXES

from .options import Options, goal_in, limits_in, together
from .overwriting import holds_something, is_piped, keep_all_but_a_transcript

WELL_SHUFFLED = 10**60  # a `microsoft` number below this leaves much of the pack in order

transcript_options = together(
    click.option("--moves", is_flag=True, help="Put the moves in each row."),
    click.option("--transcripts", type=click.Path(file_okay=False, path_type=Path), help="A folder for the wins."),
    click.option("--transcript-format", type=click.Choice(list(SUFFIXES)), default="text", show_default=True),
)


def warn(message: str) -> None:
    click.echo(f"Warning: {message}", err=True)


def is_range(text: str) -> bool:
    return bool(re.fullmatch(r"-?[0-9]{1,99}(\.\.-?[0-9]{1,99})?", text))


def seeds_in(text: str, shuffle: str, rules: AnyRules) -> range:
    if not is_range(text):
        raise InputError(f"{text!r} is not a range of seeds such as 1..1000")
    first, last = int(text.partition("..")[0]), int(text.rpartition("..")[2])
    if first > last:
        raise InputError(f"the range {text} is empty; write the lower seed first")
    for seed in (first, last):
        numbered_deal(seed, shuffle=shuffle, rules=rules)
    if shuffle == "microsoft":
        flaw = "small microsoft numbers are barely shuffled" if first < WELL_SHUFFLED else "neighbours differ little"
        warn(f"{flaw}, so a range of microsoft numbers is no random sample")
    return range(first, last + 1)


def task_from(options: Options, rules: AnyRules, encodings: tuple[str, ...]) -> Task:
    transcript_format = options["transcript_format"] if options["transcripts"] else None
    shuffle, backend = options["shuffle"] or "pysolfc", options.get("backend", "auto")
    return Task(
        rules, shuffle, goal_in(options), backend, limits_in(options), options["moves"], encodings, transcript_format
    )


class TranscriptFolder:
    """`source` is the file of deals, if they are not seeds."""

    def __init__(self, options: Options, source: str | None = None) -> None:
        self.folder, self.force, self.source = options["transcripts"], options["force"], source
        self.piped = StringIO()
        self.name = f"{'line-' * bool(source)}{{}}{SUFFIXES[options['transcript_format']]}"

    def noting(self, lines: Iterable[str]) -> Iterator[str]:
        """Keeps the start of an input that is a pipe, by which to know the file that it came from."""
        room = LONGEST_TRANSCRIPT if self.folder and is_piped(self.source) else 0
        for line in lines:
            if room > 0:
                room -= self.piped.write(line + "\n")
            yield line

    def lacks(self, key: int) -> bool:
        return bool(self.folder) and not holds_something(self.folder / self.name.format(key))

    def save(self, done: Done) -> None:
        if done.transcript is not None:
            self.folder.mkdir(parents=True, exist_ok=True)
            path = self.folder / self.name.format(done.key)
            if not self.force and path.exists():
                keep_all_but_a_transcript(path, self.source, self.piped.getvalue())
            write_text(path, done.transcript)

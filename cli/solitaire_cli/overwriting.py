"""Which files may be replaced without --force: never an input, and only by output of their own kind."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from solitaire_solver import InputError
from solitaire_solver.formats.text import Source, text_in
from solitaire_solver.transcripts.reading import is_transcript

from .options import format_of, source_of

force_option = click.option("--force", is_flag=True, help="Replace a file even if that would lose what it holds.")


def holds_something(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


def refusal(path: Path, cause: str) -> InputError:
    return InputError(f"{path} {cause}, and is left as it is; choose another name, or give --force")


def keep_inputs(output: Path, *inputs: str | None) -> None:
    if output.is_file() and any(_is_same(name, output) for name in inputs if name):
        raise refusal(output, "is the input")


def _is_same(name: str, output: Path) -> bool:
    try:
        return os.path.samestat(os.fstat(sys.stdin.fileno()) if name == "-" else Path(name).stat(), output.stat())
    except (OSError, ValueError):  # a file that is not there, or a stream that is no file
        return False


def is_piped(source: str | None) -> bool:
    return source is not None and (source == "-" or not Path(source).is_file())


@contextmanager
def replaceable(name: str, force: bool) -> Iterator[Source]:
    """Windows replaces no file that is open, so there an input that --force may replace is read from a copy."""
    if sys.platform == "win32" and force and not is_piped(name):
        from shutil import copyfile
        from tempfile import TemporaryDirectory

        with TemporaryDirectory() as folder:
            yield copyfile(name, Path(folder, "input"))
    else:
        yield source_of(name)


def keep_all_but_a_transcript(output: Path, source: str | None, piped: str = "") -> None:
    """`piped` is text that came through a pipe, and so maybe from this very file."""
    keep_inputs(output, source)
    if holds_something(output):
        text = text_in(output)
        if not is_transcript(text):
            raise refusal(output, "holds something other than a transcript")
        if text.strip() in piped:
            raise refusal(output, "is the input")


def keep_all_but_a_page(output: Path, source: str | None, text: str, force: bool) -> None:
    """For the commands that write only pages. `text` is what they have read."""
    if format_of(output) != "html":
        raise InputError(f"-o writes a page, so its name must end in .html, and {output} does not")
    if not force:
        keep_all_but_a_transcript(output, source, text if is_piped(source) else "")


def keep_all_but_the_game(output: Path, source: str | None) -> None:
    """A game in play may be saved over the file that it goes on from, and no other."""
    if holds_something(output) and not (source and _is_same(source, output)):
        raise refusal(output, "is not the game that is being played")


def keep_results(output: Path, *inputs: str) -> None:
    keep_inputs(output, *inputs)
    if holds_something(output) and "verdict" in text_in(output)[:2000]:
        raise refusal(output, "holds results")

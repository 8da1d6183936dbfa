"""Opens and decodes every file that is read, within the limits on its size."""

import io
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from os import PathLike
from os.path import isfile
from typing import IO, Any, TextIO, cast

from .errors import InputError, file_errors
from .limits import LARGEST_PICTURE, LONGEST_TRANSCRIPT
from .not_text import SIGNATURE_BYTES, require_text

LONGEST_LINE = 2 * LONGEST_TRANSCRIPT

Source = str | PathLike[str] | IO[bytes]


@contextmanager
def buffered(source: Source) -> Iterator[tuple[IO[bytes], bytes]]:
    """Yields the file, and its first bytes, which are still to be read. A stream is left open."""
    if isinstance(source, str | PathLike):
        with file_errors("read", source):
            file = open(source, "rb")  # noqa: SIM115
        with file, buffered(file) as both:
            yield both
        return
    binary = source if isinstance(source, io.BufferedReader) else io.BufferedReader(source)  # type: ignore[type-var]
    try:
        with file_errors("read", name_of(source)):
            start = binary.peek(SIGNATURE_BYTES)[:SIGNATURE_BYTES]
        yield binary, start
    finally:
        if binary is not source and not binary.closed:
            binary.detach()


@contextmanager
def opened(source: Source, is_input: bool = True) -> Iterator[TextIO]:
    """Opens a file as text, in UTF-8 or any Unicode encoding with a byte order mark. A stream is left open.

    An input that is no text is refused. A file that is only about to be replaced may hold anything.
    """
    with buffered(source) as (binary, start):
        text = io.TextIOWrapper(binary, json.detect_encoding(start[:4]), errors="replace")
        try:
            if is_input:
                require_text(start, text.encoding, name_of(binary))
            yield text
        finally:
            if not text.closed:  # the garbage collector may close it before it ends a reader that was left unfinished
                text.detach()


def name_of(file: IO[Any]) -> str:
    name = getattr(file, "name", None)
    return name if isinstance(name, str) and name != "<stdin>" else "the input"


def text_in(source: Source, is_input: bool = True) -> str:
    """Reads a file's text, stopping one character past the longest transcript."""
    with opened(source, is_input) as file, file_errors("read", name_of(file)):
        return file.read(LONGEST_TRANSCRIPT + 1)


def picture_in(source: Source) -> bytes:
    """Reads a file's bytes, stopping one past the largest picture."""
    with buffered(source) as (binary, _), file_errors("read", name_of(binary)):
        return binary.read(LARGEST_PICTURE + 1)


def bounded_lines(file: TextIO) -> Iterator[str]:
    """Yields the lines with their newlines. One that is too long is refused, as it may never end."""
    with file_errors("read", name_of(file)):
        for number, line in enumerate(iter(partial(file.readline, LONGEST_LINE + 1), ""), 1):
            if len(line) > LONGEST_LINE:
                raise too_long_a_line(number, file)
            yield line


def too_long_a_line(number: int, file: TextIO) -> InputError:
    return InputError(f"line {number} of {name_of(file)} has more than {LONGEST_LINE:,} characters")


def start_of(file: TextIO) -> str:
    """As much of a newly opened file as has arrived, which is still to be read."""
    return cast(io.BufferedReader, file.buffer).peek().decode(file.encoding, "ignore")


def source_of(name: str) -> Source:
    return sys.stdin.buffer if name == "-" else name


def is_piped(name: str | None) -> bool:
    return name is not None and (name == "-" or not isfile(name))

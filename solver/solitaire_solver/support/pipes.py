"""Reads the lines of a pipe, and tells when its writer falls silent."""

import codecs
import io
import select
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from time import perf_counter, sleep
from typing import TextIO, cast

from .errors import file_errors
from .sources import LONGEST_LINE, name_of, too_long_a_line

_BYTES_AT_ONCE = 1 << 20  # more than any buffer, which each read must empty


def lines_and_pauses(file: TextIO, patience: Callable[[str], float]) -> Iterator[str | None]:
    """Like `bounded_lines`, with None for each silence that lasts as long as `patience` gives for the latest text."""
    binary = cast(io.BufferedReader, file.buffer)
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(file.encoding)("replace"), translate=True)
    count, unfinished = 0, ""
    with file_errors("read", name_of(file)):
        while data := binary.read1(_BYTES_AT_ONCE):
            *lines, unfinished = (text := unfinished + decoder.decode(data)).split("\n")
            yield from (line + "\n" for line in lines)
            count += len(lines)
            if len(unfinished) > LONGEST_LINE:
                raise too_long_a_line(count + 1, file)
            if lines and _stays_silent(binary, patience(text)):
                yield None
    if unfinished := unfinished + decoder.decode(b"", final=True):
        yield unfinished


def _stays_silent(file: io.BufferedReader, seconds: float) -> bool:
    try:
        descriptor = file.fileno()
    except OSError:  # it is all in memory
        return False
    if sys.platform == "win32":
        import _winapi
        import msvcrt

        deadline = perf_counter() + seconds
        with suppress(OSError):  # a closed pipe, or a console
            while not _winapi.PeekNamedPipe(msvcrt.get_osfhandle(descriptor))[0]:
                if perf_counter() >= deadline:
                    return True
                sleep(0.002)
            return False
        return file.isatty()
    return not select.select([descriptor], [], [], seconds)[0]

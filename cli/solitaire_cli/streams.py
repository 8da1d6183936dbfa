"""Makes the standard streams behave alike everywhere. Click handles neither closed ones nor Windows' code pages."""

import errno
import io
import os
import stat
import sys
from typing import TextIO


def stand_in_for_closed() -> None:
    """Opens the null device for each closed stream, so that no file takes its place. Writing output still fails."""
    for name, access, mode in (("stdin", os.O_RDONLY, "r"), ("stdout", os.O_RDONLY, "w"), ("stderr", os.O_WRONLY, "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, access), mode))


def takes_output() -> bool:
    try:
        sys.stdout.flush()
        os.write(sys.stdout.fileno(), b"")
    except OSError as error:
        return isinstance(error, io.UnsupportedOperation)
    return True


def use_utf_8() -> None:
    """Sets both output streams to UTF-8, as the system's code page may have no suit symbols."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="strict" if stream is sys.stdout else "backslashreplace")


def is_terminal(stream: TextIO | None) -> bool:
    if not (stream and stream.isatty()):
        return False
    if sys.platform == "win32":  # where `isatty` is also true of the null device
        from ctypes import byref, windll
        from ctypes.wintypes import DWORD, HANDLE
        from msvcrt import get_osfhandle

        return bool(windll.kernel32.GetConsoleMode(HANDLE(get_osfhandle(stream.fileno())), byref(DWORD())))
    return True


def forbids_colour() -> bool:
    if os.environ.get("NO_COLOR"):
        return True
    if sys.platform == "win32" and is_terminal(sys.stdout):
        from colorama import AnsiToWin32

        return AnsiToWin32(sys.stdout).convert  # this turns escape codes on, or finds the console too old for them
    return False


def is_closed_pipe(error: OSError) -> bool:
    """Whether the error comes from writing to a closed pipe, which Windows reports as an invalid argument."""
    if sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename:
        return stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    return isinstance(error, BrokenPipeError)


def drop_output() -> None:
    """Sends standard output to the null device, so that Python's last flush cannot fail and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

"""Checks before a file is replaced, so that nothing is lost unless the user has forced it."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .errors import ErrorKind, InputError
from .sources import Source, is_piped, source_of


def has_content(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


def refusal(path: Path, cause: str) -> InputError:
    return InputError(f"{path} {cause}, and is left as it is", ErrorKind.WOULD_OVERWRITE)


def require_empty(path: Path) -> None:
    if has_content(path):
        raise refusal(path, "exists")


def refuse_inputs(output: Path, *inputs: str | None) -> None:
    if output.is_file() and any(is_same_file(name, output) for name in inputs if name):
        raise refusal(output, "is the input")


def is_same_file(name: str, output: Path) -> bool:
    try:
        return os.path.samestat(os.fstat(sys.stdin.fileno()) if name == "-" else Path(name).stat(), output.stat())
    except (OSError, ValueError):  # a file that is not there, or a stream that is no file
        return False


@contextmanager
def replaceable(name: str, force: bool) -> Iterator[Source]:
    """Yields an input that `force` may replace. Windows cannot replace an open file, so there it is a copy."""
    if sys.platform == "win32" and force and not is_piped(name):
        from shutil import copyfile
        from tempfile import TemporaryDirectory

        with TemporaryDirectory() as folder:
            yield copyfile(name, Path(folder, "input"))
    else:
        yield source_of(name)

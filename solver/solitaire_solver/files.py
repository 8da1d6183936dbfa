"""The one way in which a whole file is written."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any


@contextmanager
def replacing(path: Path, binary: bool = False) -> Iterator[IO[Any]]:
    """Writes beside the target and then renames, so that a full disk or a kill leaves the old file as it was."""
    options: dict[str, Any] = {} if binary else {"encoding": "utf-8", "errors": "surrogateescape", "newline": ""}
    if path.exists() and not path.is_file():  # such as a pipe, which holds nothing to lose
        with path.open("w" + "b" * binary, **options) as file:
            yield file
        return
    target = path.resolve()
    beside = target.with_name(f".{target.name[:50]}.{os.urandom(4).hex()}.tmp")
    try:
        if target.exists():
            target.open("ab").close()  # a rename would take no notice of a file's being read-only
        with beside.open("x" + "b" * binary, **options) as file:
            yield file
            if target.exists():
                file.flush()
                os.fsync(file.fileno())
                beside.chmod(target.stat().st_mode)
        beside.replace(target)
    except OSError as error:
        if error.filename == str(beside):
            error.filename = str(path)
        raise
    finally:
        if os.path.lexists(beside):
            beside.unlink()


def write_text(path: Path, text: str) -> None:
    with replacing(path) as file:
        file.write(text)

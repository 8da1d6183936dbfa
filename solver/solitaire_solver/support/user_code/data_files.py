"""Tracks the files that a user's function reads, such as weights. A *listing* has each one's digest and name."""

import os
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from hashlib import blake2b, file_digest
from pathlib import Path
from typing import Any

MOST_LISTED = 8  # only the largest files are listed
_INSTALLED = r".*[/\\](site-packages|dist-packages|__pycache__)[/\\]"
_OF_THE_SYSTEM = r"/(dev|etc|proc|run|sys|usr/(local/)?(lib\w*|share)|System|Library)/|\w:\\Windows\\"
_OURS = Path(os.__file__).parent, Path(__file__).parents[2]


class DataFiles:
    """Records the files that this process reads from now on, except those that it also writes, such as logs."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.left_out = folder, set[str]()
        self.opened: set[str] = set()  # since the last listing
        self.writable: dict[str, int | None] = {}  # each file opened to read and write, with its mtime then
        self.known: dict[str, tuple[int, str]] = {}  # the size and the digest of each, when it was first read
        sys.addaudithook(self._on_audit_event)

    def _on_audit_event(self, event: str, details: tuple[Any, ...]) -> None:
        if event in ("open", "sqlite3.connect") and not isinstance(details[0], int):
            with suppress(OSError):  # the current folder may have gone
                path = os.path.abspath(os.fsdecode(details[0]))  # noqa: PTH100
                flags = details[2] if event == "open" else os.O_RDWR
                (self.left_out if flags & (os.O_WRONLY | os.O_CREAT) else self.opened).add(path)
                if flags & os.O_RDWR:
                    self.writable.setdefault(path, _time_of(path))

    def leave_out(self, paths: Iterable[str]) -> None:
        self.left_out.update(paths)

    def listing(self) -> str | None:
        self.leave_out(path for path, time in list(self.writable.items()) if _time_of(path) != time)
        for path in self.opened - self.left_out - self.known.keys():
            if self._is_data(Path(path)) and (digest := _digest_of(Path(path))):
                self.known[path] = Path(path).stat().st_size, digest
        self.opened.clear()
        largest = sorted(((*it, path) for path, it in self.known.items() if path not in self.left_out), reverse=True)
        return "; ".join(f"{digest} {self._name_of(Path(path))}" for _, digest, path in largest[:MOST_LISTED]) or None

    def _is_data(self, path: Path) -> bool:
        if re.match(_INSTALLED, str(path)) or any(map(path.is_relative_to, _OURS)):
            return False
        return path.is_relative_to(self.folder) or not re.match(_OF_THE_SYSTEM, str(path))

    def _name_of(self, path: Path) -> str:
        return (path.relative_to(self.folder) if path.is_relative_to(self.folder) else path).as_posix()


def _time_of(path: str) -> int | None:
    with suppress(OSError):
        return Path(path).stat().st_mtime_ns
    return None


def _digest_of(path: Path) -> str | None:
    """A short digest of a file. It begins with a letter, so that no spreadsheet takes it for a number."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return "x" + file_digest(file, blake2b).hexdigest()[:12]
    return None


def digests_in(listing: str | None) -> dict[str, str]:
    return {name: digest for digest, name in re.findall(r"(x[0-9a-f]{12}) (.+?)(?=; x[0-9a-f]{12} |$)", listing or "")}


def changed_file(listings: Iterable[str | None], folder: Path) -> str | None:
    """The name of a listed file that has changed since, or None."""
    listed = {pair for listing in listings for pair in digests_in(listing).items()}
    return next((name for name, digest in sorted(listed) if _digest_of(folder / name) != digest), None)

"""Holds chunks that finished ahead of their turn. Behind a hard deal they go to disk, so that no worker waits."""

import pickle
from contextlib import ExitStack
from tempfile import TemporaryFile
from typing import IO, Any

CHUNKS_IN_MEMORY = 16


class ReorderBuffer:
    def __init__(self, files: ExitStack) -> None:
        self.files = files
        self.disk: IO[bytes] | None = None
        self.chunks: dict[int, bytes | tuple[int, int]] = {}

    def put(self, number: int, data: bytes) -> None:
        if len(self.chunks) < CHUNKS_IN_MEMORY:
            self.chunks[number] = data
            return
        self.disk = self.disk or self.files.enter_context(TemporaryFile())  # noqa: SIM115
        self.chunks[number] = self.disk.seek(0, 2), self.disk.write(data)

    def take(self, number: int) -> list[Any]:
        data = self.chunks.pop(number)
        if isinstance(data, tuple):
            assert self.disk
            self.disk.seek(data[0])
            data = self.disk.read(data[1])
        if self.disk and not self.chunks:
            self.disk.truncate(0)
        values: list[Any] = pickle.loads(data)
        return values

"""Decodes a recording with PyAV, and finds what changes from frame to frame. A browser does this part itself."""

from collections.abc import Iterator
from itertools import pairwise
from typing import IO

import av
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from .recordings.frames import RATE, THRESHOLD, Frame, thumbnail_size

Thumbnail = NDArray[np.int16]


class Video:
    def __init__(self, file: IO[bytes]) -> None:
        self.container = av.open(file)
        self.stream = self.container.streams.video[0]
        self.stream.thread_count = 1
        self.decoded: av.VideoFrame
        self.thumbnail = self.looked_at = np.zeros(0, np.int16)
        self.scaler = av.video.reformatter.VideoReformatter()
        self.converter = av.video.reformatter.VideoReformatter()

    def frames(self) -> Iterator[Frame]:
        for self.decoded, seconds, lasts in self._thinned():
            size = self.decoded.width, self.decoded.height
            small = self.scaler.reformat(self.decoded, *thumbnail_size(size), "gray", interpolation="AREA", threads=1)
            before, self.thumbnail = self.thumbnail, small.to_ndarray().astype(np.int16).ravel()
            yield Frame(seconds, lasts, size, *(_differences(self.thumbnail, it) for it in (before, self.looked_at)))

    def picture(self) -> Image.Image:
        """Of the last frame, which later ones are then compared with."""
        self.looked_at = self.thumbnail
        return Image.fromarray(self.converter.reformat(self.decoded, format="rgba", threads=1).to_ndarray())

    def _thinned(self) -> Iterator[tuple[av.VideoFrame, float, float]]:
        last = None
        for frame in self.container.decode(self.stream):
            if last and int(frame.time * RATE + 0.01) > int(last.time * RATE + 0.01):
                yield last, last.time, frame.time - last.time
            last = frame
        if last:
            yield last, last.time, 1


def _differences(thumbnail: Thumbnail, other: Thumbnail) -> int:
    if thumbnail.shape != other.shape:
        return (1 << thumbnail.size) - 1
    return int.from_bytes(np.packbits(abs(thumbnail - other) > THRESHOLD, bitorder="little").tobytes(), "little")

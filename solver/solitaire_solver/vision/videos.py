"""Decodes a recording with PyAV, and finds what changes from frame to frame. A browser does this part itself."""

from collections.abc import Iterator
from typing import IO

import av
import numpy as np
from av.video.reformatter import VideoReformatter
from numpy.typing import NDArray
from PIL import Image

from ..support.errors import InputError
from . import refusals
from .recordings.frames import RATE, THRESHOLD, Frame, thumbnail_size

Thumbnail = NDArray[np.int16]

_LAST_FRAME = 1.0  # seconds for which it is taken to last


class Video:
    """Use it in a `with`. It holds two frames at a time, however long the video is."""

    def __init__(self, file: IO[bytes], format: str) -> None:
        """With the format given, FFmpeg does not take the file for a playlist, and so opens nothing else."""
        if not file.seekable():
            raise InputError("a video cannot be read from a pipe; give its file")
        try:
            self.container = av.open(file, "r", format, metadata_errors="ignore")
        except (av.FFmpegError, OSError, ValueError):
            raise InputError("the video is damaged, or its recording was not stopped properly") from None
        self.length = self.container.duration and self.container.duration / av.time_base
        self.is_cut_short = False
        self._thumbnail = self._looked_at = np.zeros(0, np.int16)
        self._scaler, self._converter = VideoReformatter(), VideoReformatter()

    def __enter__(self) -> "Video":
        return self

    def __exit__(self, *_: object) -> None:
        self.container.close()

    def frames(self) -> Iterator[Frame]:
        last = 0.0
        for frame, seconds, lasts in self._thinned():
            self._frame, size = frame, (frame.width, frame.height)
            refusals.require_readable_video(*size, seconds)
            small = self._scaler.reformat(self._frame, *thumbnail_size(size), "gray", interpolation="AREA")
            before, self._thumbnail = self._thumbnail, self._upright(small).astype(np.int16).ravel()
            masks = (_differences(self._thumbnail, other) for other in (before, self._looked_at))
            yield Frame(seconds, seconds - last, lasts, (size[1], size[0]) if self._turns() % 2 else size, *masks)
            last = seconds

    def picture(self) -> Image.Image:
        """Of the last frame, which later ones are then compared with."""
        self._looked_at = self._thumbnail
        return Image.fromarray(self._upright(self._converter.reformat(self._frame, format="rgba")))

    def _turns(self) -> int:
        """A phone that is held sideways may store its frames upright, and say how to turn them."""
        return round(self._frame.rotation / 90)

    def _upright(self, frame: av.VideoFrame) -> NDArray[np.uint8]:
        return np.ascontiguousarray(np.rot90(frame.to_ndarray(), self._turns()), np.uint8)

    def _thinned(self) -> Iterator[tuple[av.VideoFrame, float, float]]:
        """The frame that is on the screen at each tick, with its second and how long it lasts."""
        last, first, began = None, 0.0, 0.0
        for frame in self._decoded():
            first = first if last else frame.time
            seconds = frame.time - first
            if last and int(seconds * RATE + 0.01) > int(began * RATE + 0.01):
                yield last, began, seconds - began
            last, began = frame, seconds
        if not last:
            raise InputError("the video has no frame that can be decoded")
        yield last, began, _LAST_FRAME

    def _decoded(self) -> Iterator[av.VideoFrame]:
        if not (stream := next(iter(self.container.streams.video), None)) or not stream.codec_context:
            raise InputError("this file has no pictures, or has them in a form that is not known")
        refusals.require_readable_video(stream.width, stream.height, self.length or 0)
        try:
            yield from (frame for frame in self.container.decode(stream) if frame.pts is not None)
        except av.FFmpegError:
            self.is_cut_short = True


def _differences(thumbnail: Thumbnail, other: Thumbnail) -> int:
    if thumbnail.shape != other.shape:
        return (1 << thumbnail.size) - 1
    return int.from_bytes(np.packbits(abs(thumbnail - other) > THRESHOLD, bitorder="little").tobytes(), "little")

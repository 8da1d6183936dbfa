"""Scans a picture file, with Pillow and ONNX Runtime. A browser does this part itself."""

import io
import os
import warnings
from functools import cache
from typing import Any

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from ..support.errors import InputError
from ..support.sources import Source, picture_in
from . import refusals
from .networks import Look, Numbers, path_of
from .scan import Scan
from .scanning import scanning


def scan(source: Source) -> Scan:
    """Reads the table in a PNG, JPEG or WebP screenshot, which is given by its path or opened in binary mode."""
    return scan_picture(_decoded(picture_in(source)))


def scan_picture(picture: Image.Image) -> Scan:
    steps = scanning(picture.size)
    try:
        looks = next(steps)
        while True:
            looks = steps.send([_numbers(picture, look) for look in looks])
    except StopIteration as end:
        found: Scan = end.value
        return found


def _decoded(content: bytes) -> Image.Image:
    refusals.require_few_bytes(len(content))
    try:
        with warnings.catch_warnings(action="ignore"):  # of a size, for which there is a lower limit here
            picture = Image.open(io.BytesIO(content), formats=("PNG", "JPEG", "WEBP"))
            refusals.require_readable_size(*picture.size)
            return ImageOps.exif_transpose(picture).convert("RGBA")
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise refusals.too_large("too many pixels") from None
    except UnidentifiedImageError:
        raise InputError("this is no PNG, JPEG or WebP picture, or it is damaged") from None
    except (OSError, SyntaxError, ValueError) as error:
        raise InputError(f"the picture is damaged: {error}") from None


@cache
def _session(network: str) -> Any:
    # Its builds report to their maker by default. The variable stops that from the start; the call is for older ones.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # more gain little on so small a network, and would outlive a fork
    return onnxruntime.InferenceSession(path_of(network), options, ["CPUExecutionProvider"])


def _numbers(picture: Image.Image, look: Look) -> Numbers:
    inputs = {"pixels": np.asarray(picture.crop(look.box)), "size": np.array(look.size[::-1], np.int64)}
    numbers: Numbers = _session(look.network).run(None, inputs)[0].ravel().tolist()
    return numbers

"""Scans a picture file, with Pillow and ONNX Runtime. A browser does this part itself."""

import io
import warnings
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime
from PIL import Image, ImageOps

from ..support.errors import InputError
from ..support.sources import Source, picture_in
from . import refusals
from .networks import Look, Numbers
from .scan import Scan, scanning

ASSETS = Path(__file__).with_name("assets")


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
    except Image.UnidentifiedImageError:
        raise InputError("this is no PNG, JPEG or WebP picture") from None
    except (OSError, SyntaxError, ValueError) as error:
        raise InputError(f"the picture is damaged: {error}") from None


@cache
def _session(network: str) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # more gain little on so small a network, and would outlive a fork
    return onnxruntime.InferenceSession(ASSETS / f"{network}.onnx", options, ["CPUExecutionProvider"])


def _numbers(picture: Image.Image, look: Look) -> Numbers:
    inputs = {"pixels": np.asarray(picture.crop(look.box)), "size": np.array(look.size[::-1], np.int64)}
    numbers: Numbers = _session(look.network).run(None, inputs)[0].ravel().tolist()
    return numbers

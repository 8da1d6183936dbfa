"""Runs the networks with ONNX Runtime, wherever the library asks to look. A browser does this part itself."""

import os
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import numpy as np
from PIL import Image

from .networks import Look, Numbers, path_of
from .scanning import Looking

T = TypeVar("T")


def run(steps: Looking[T], picture: Callable[[], Image.Image]) -> T:
    """The picture, in RGBA, is asked for only if there is a look at it."""
    try:
        looks, pixels = next(steps), picture()
        while True:
            looks = steps.send([_numbers(pixels, look) for look in looks])
    except StopIteration as end:
        found: T = end.value
        return found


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

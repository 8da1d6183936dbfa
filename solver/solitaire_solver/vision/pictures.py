"""Decodes a screenshot with Pillow. A browser does this part itself."""

import io
import warnings

from PIL import Image, ImageOps, UnidentifiedImageError

from ..support.errors import InputError
from . import refusals


def decoded(content: bytes) -> Image.Image:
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

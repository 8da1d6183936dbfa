"""Recognises pictures and other files that are not text by their first bytes, and refuses them."""

import re

from .errors import ErrorKind, InputError

SIGNATURE_BYTES = 256  # bytes
_SCREENSHOT = re.compile(rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP", re.DOTALL)
_VIDEOS = {
    rb"\0...(ftyp(?!hei|hev|mif|avi)|moov|mdat|wide)": "mov",
    rb"\x1aE\xdf\xa3": "matroska",
    rb"RIFF....AVI ": "avi",
}
_KINDS = {
    # PySolFC's save is a pickle, which must never be loaded.
    rb"(\x80.(\x95.{8})?)?(X.\0\0\0|[U\x8c].)PySol": (
        "a game saved by PySolFC",
        "open it there, and give the game number from the status bar, such as '#ms24'",
    ),
    rb"GIF8[79]a|BM....\0\0\0\0|II\*\0|MM\0\*|....ftyp(hei|hev|mif|avi)"
    rb"|\xff\x0a|\0\0\0\x0cJXL|\s*(<\?xml[^>]*>\s*)?<(!DOCTYPE )?svg": (
        "a kind of picture",
        "save it as PNG, JPEG or WebP",
    ),
    rb"%PDF-": ("a PDF", "copy its text"),
    rb"PK\x03\x04|\xd0\xcf\x11\xe0|\{\\rtf": ("a document, a workbook or an archive", "save it as plain text or CSV"),
    rb"\x1f\x8b|BZh[1-9]1AY|\xfd7zXZ|\x28\xb5\x2f\xfd": ("compressed", "unpack it first"),
}


def is_a_screenshot(start: bytes) -> bool:
    return bool(_SCREENSHOT.match(start))


def video_format(start: bytes) -> str | None:
    """As FFmpeg names it."""
    return next((name for signature, name in _VIDEOS.items() if re.match(signature, start, re.DOTALL)), None)


def require_text(start: bytes, encoding: str, name: str) -> None:
    if is_a_screenshot(start) or video_format(start):
        raise InputError(
            f"{name} is a {'video' if video_format(start) else 'picture'}, and this needs text", ErrorKind.PICTURE
        )
    for signature, (kind, advice) in _KINDS.items():
        if re.match(signature, start, re.DOTALL):
            raise InputError(f"{name} is {kind}, which is not read; {advice}")
    if "\0" in start.decode(encoding, "ignore"):
        raise InputError(f"{name} is not text")

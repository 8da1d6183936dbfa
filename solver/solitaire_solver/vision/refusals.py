"""Why a picture is not read."""

from ..support.errors import InputError
from ..support.limits import LARGEST_PICTURE

MOST_PIXELS = 40_000_000
NARROWEST_CARD = 24  # pixels
LONGEST_VIDEO = 60  # minutes
MOST_PIXELS_OF_A_FRAME = 16_000_000
MOST_SCREENSHOTS = 1000


def require_few_bytes(count: int) -> None:
    if count > LARGEST_PICTURE:
        raise too_large("too many bytes")


def require_readable_size(width: int, height: int) -> None:
    if width * height > MOST_PIXELS:
        raise too_large(f"{width:,} by {height:,} pixels")
    if min(width, height) < 2 * NARROWEST_CARD or max(width, height) > 8 * min(width, height):
        raise InputError(f"a picture of {width:,} by {height:,} pixels cannot hold a table")


def require_readable_video(width: int, height: int, seconds: float) -> None:
    if seconds > 60 * LONGEST_VIDEO:
        raise InputError(f"the video is longer than the limit of {LONGEST_VIDEO} minutes; cut it to the game")
    if width * height > MOST_PIXELS_OF_A_FRAME:
        limit = f"{MOST_PIXELS_OF_A_FRAME // 10**6} million"
        raise InputError(f"the video has {width:,} by {height:,} pixels, and the limit is {limit}")
    require_readable_size(width, height)


def require_few_screenshots(count: int) -> None:
    if count > MOST_SCREENSHOTS:
        raise InputError(f"at most {MOST_SCREENSHOTS:,} screenshots are read at once, and these are {count:,}")


def too_large(size: str) -> InputError:
    limits = f"{MOST_PIXELS // 10**6} million pixels and {LARGEST_PICTURE // 10**6} MB"
    return InputError(f"the picture has {size}, and the limit is {limits}")


def no_game() -> InputError:
    return InputError("no game of solitaire was found in the picture; give an upright screenshot of the whole table")


def another_game(sign: str) -> InputError:
    return InputError(f"the picture does not look like Klondike: {sign}")


def only_a_part(sign: str) -> InputError:
    return InputError(f"the picture shows only a part of the table: {sign}")


def too_small(width: float) -> InputError:
    return InputError(f"the cards in the picture are {width:.0f} pixels wide, and need at least {NARROWEST_CARD}")

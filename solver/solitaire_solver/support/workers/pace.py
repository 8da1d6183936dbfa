"""How many items go in a chunk: enough that handing it over costs little, and few enough that results flow."""

CHUNK_SECONDS = 0.05, 0.3  # chunks grow or shrink to take about this long
LARGEST_CHUNK = 2048


def next_size(size: int, finished: int, seconds: float) -> int:
    """The size of the next chunk, given that `finished` items have just taken `seconds`."""
    if seconds < CHUNK_SECONDS[0]:
        return min(max(size, 2 * finished), LARGEST_CHUNK)
    return max(size // 2, 1) if seconds > CHUNK_SECONDS[1] else size

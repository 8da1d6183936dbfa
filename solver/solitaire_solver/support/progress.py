"""A progress bar for a script or a notebook."""

from collections.abc import Generator
from contextlib import closing
from typing import TypeVar

Value = TypeVar("Value")


def with_a_bar(values: Generator[Value, None, None], total: int | None, unit: str) -> Generator[Value, None, None]:
    from tqdm.auto import tqdm

    with closing(values):
        yield from tqdm(values, total=total, unit=unit)

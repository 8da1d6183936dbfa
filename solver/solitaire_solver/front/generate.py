"""Winnable deals from a seed on, or a pack of levels."""

import json
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from ..api.solitaires import require_feature
from ..batches.folder import TranscriptFolder
from ..batches.tasks import Done
from ..core.errors import InputError
from ..core.files import growing, replacing
from ..core.limits import Limits
from ..core.overwriting import holds_something, refusal
from ..generating.levels import MOST_LEVELS as MOST_LEVELS
from ..generating.levels import LevelMaker, candidates_for, spread
from ..generating.sieve import Find, Sieve, first_finds
from ..klondike.difficulty import GRADES as GRADES
from ..result_files.result_file import encoding_of
from ..result_files.rows import CSV_HEADER
from ..workers.in_order import KILLED, in_order
from .audience import Audience
from .given import Given, Seeds, Workers
from .keeping import Keeping


@dataclass(frozen=True)
class Order:
    count: int | None = None  # 10 if it is not said
    difficulty: str | None = None
    levels: int | None = None  # in place of both
    pack: Path | None = None  # for the levels; with none, their document is yielded


def run(
    given: Given, order: Order, limits: Limits, keeping: Keeping, workers: Workers, audience: Audience
) -> Generator[str, None, None]:
    """Yields the lines that go to no file."""
    seeds = given.seeds(audience)
    if order.pack and not order.levels:
        raise InputError("--pack needs --levels, the number of levels in it")
    of_a_list = {
        "count": order.count,
        "difficulty": order.difficulty,
        "output": keeping.output,
        "transcripts": keeping.transcripts,
    }
    for name, value in of_a_list.items():
        if value and order.levels:
            raise InputError(f"--{name} is for a list of deals, and --levels makes a pack, which goes to --pack")
    if order.levels:
        require_feature(seeds.rules, "players", "--levels")
    output = None if str(path := order.pack or keeping.output) == "-" else path
    if output and holds_something(output) and not keeping.force:
        raise refusal(output, "exists")
    encoding = encoding_of(keeping.output) if keeping.output else "json" if keeping.as_json else "text"
    if order.levels:
        lines = _pack(LevelMaker(seeds.rules, seeds.shuffle, limits), order.levels, seeds, workers, audience)
    else:
        sieve = Sieve(keeping.task(seeds, "win", "auto", limits, encoding), order.difficulty)
        lines = _rows(_first(order.count or 10, sieve, seeds, workers, audience, not output), keeping.folder())
    with closing(lines):
        if not output:
            yield from lines
        elif order.levels:
            with replacing(output) as file:
                file.writelines(lines)
        else:
            with growing(output, CSV_HEADER if encoding == "csv" else "") as add:
                for line in lines:
                    add(line)


def _rows(finds: Generator[Done, None, None], folder: TranscriptFolder) -> Generator[str, None, None]:
    with closing(finds):
        for done in finds:
            folder.save(done)
            yield done.lines[0]


def _pack(
    maker: LevelMaker, count: int, seeds: Seeds, workers: Workers, audience: Audience
) -> Generator[str, None, None]:
    chosen, levels = spread(_first(candidates_for(count), maker.candidate, seeds, workers, audience), count), []
    with audience.progress(count, "level") as count_one, closing(in_order(maker.level, chosen, *workers)) as made:
        for level in made:
            levels.append(level)
            count_one()
    yield json.dumps(maker.pack(levels)) + "\n"


def _first(
    count: int,
    sieve: Callable[[int], Find | None],
    seeds: Seeds,
    workers: Workers,
    audience: Audience,
    has_rows: bool = False,
) -> Generator[Find, None, None]:
    sieved: Generator[Find | str | None, None, None] = in_order(sieve, seeds.numbers, *workers, lambda _: KILLED)
    with audience.progress(count, "deal", has_rows) as count_one, closing(sieved):
        for find in first_finds(count, seeds.numbers, sieved, audience.warn):
            yield find
            count_one()

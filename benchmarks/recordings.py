"""How well recordings are followed: python -m benchmarks.recordings --real FOLDER --artwork FOLDER"""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from difflib import SequenceMatcher
from functools import partial
from itertools import count, islice
from pathlib import Path
from statistics import median
from typing import NamedTuple

import av
import click

from solitaire_solver import Deal, InputError, Recording, read_transcript, scan
from solitaire_solver.games.cards import UNKNOWN

from .running import RESULTS, print_header, print_row

FIRST = 71_000_000
OUTCOMES = {
    "exact": "move for move",
    "unordered": "so, but for an order that it marks",
    "said": "wrong, and says so",
    "silent": "wrong in silence",
}


class Read(NamedTuple):
    found: Recording | None
    times_as_fast: float  # as the video plays


def read(path: Path) -> Read:
    with av.open(path) as file:
        seconds = (file.duration or 0) / av.time_base
    began = time.process_time()
    try:
        found = scan(path)
    except InputError:
        found = None
    assert isinstance(found, Recording | None)
    return Read(found, seconds / (time.process_time() - began))


def outcome_of(found: Recording | None, deal: Deal, moves: Sequence[str]) -> str:
    """A game is right only if no card is wrong either, unless that is marked unsure."""
    if not found:
        return "said"
    games, mine, real = (*found.earlier, found), list(found.moves), list(moves)
    for first, last in found.deal.unordered:
        for line in (mine, real):
            line[first - 1 : last] = sorted(line[first - 1 : last])
    pairs = zip(found.deal.piles.cards(), deal.piles.cards(), strict=True)
    misnamed = {card for card, right in pairs if card not in (right, UNKNOWN)}
    if mine == real and not found.earlier:
        if misnamed <= set(found.unsure):
            return "exact" if found.moves == tuple(moves) else "unordered"
        return "said" if misnamed & set(found.unsure) or {"stock", "draw"} & set(found.unsure) else "silent"
    has_warned = any(remark.kind in ("lost", "unclear") for game in games for remark in game.remarks)
    return "said" if has_warned or found.unsure or _differs_only_where_marked(found, moves) else "silent"


def _differs_only_where_marked(found: Recording, moves: Sequence[str]) -> bool:
    changes = SequenceMatcher(None, found.moves, moves, autojunk=False).get_opcodes()
    return all(
        kind == "equal" or any(first - 1 <= begins and ends <= last for first, last in found.deal.unordered)
        for kind, begins, ends, *_ in changes
    )


def measure_real(folder: Path) -> None:
    """A transcript beside a video, with the same name, is its game."""
    for path in sorted(folder.glob("*.mp4")):
        (found, speed), known = read(path), path.with_suffix(".txt")
        outcome = OUTCOMES[outcome_of(found, *read_transcript(known))] if known.exists() else "its moves are not known"
        is_won = found and not found.earlier and found.is_won
        print_row(path.stem, outcome + "; followed to its win" * bool(is_won), f"{speed:.1f}×")


def drawn_seeds(artwork: Path) -> Iterator[int]:
    from solitaire_solver import numbered_deal
    from solitaire_solver.training.vision.drawing.artwork import Artwork

    from .drawn_recordings import Screen

    held_out, deal = Artwork(artwork, held_out=True), numbered_deal(FIRST)
    return (seed for seed in count(FIRST) if Screen(seed, held_out, [deal]).has_piles_apart(deal))


def measure_drawn(artwork: Path, videos: Path, seed: int) -> tuple[str, bool, float]:
    """Its outcome, whether anything but an order is in doubt, and its speed. The video is kept for the next run."""
    from solitaire_solver.training.vision.drawing.artwork import Artwork

    from .drawn_recordings import draw_recording, played

    if not (path := videos / f"{seed}.mp4").exists():
        draw_recording(seed, Artwork(artwork, held_out=True), partial_path := path.with_suffix(".part.mp4"))
        partial_path.rename(path)
    (found, speed), (positions, moves) = read(path), played(seed)
    has_doubts = not found or bool(found.unsure) or any(remark.kind != "unordered" for remark in found.remarks)
    return outcome_of(found, positions[0], moves), has_doubts, speed


@click.command(help=__doc__)
@click.option("--real", type=click.Path(True, False, path_type=Path), multiple=True, help="Videos and transcripts.")
@click.option("--artwork", type=click.Path(True, False, path_type=Path), help="As training fetches it.")
@click.option("--drawn", default=200, show_default=True, help="Games to draw with it.")
@click.option("--videos", type=click.Path(path_type=Path), default=RESULTS / "recordings", help="Where they are kept.")
@click.option("--verbose", is_flag=True, help="List each drawn game's outcome.")
def main(real: tuple[Path, ...], artwork: Path | None, drawn: int, videos: Path, verbose: bool) -> None:
    print_header("", "outcome", "as fast as it plays, on one core")
    for folder in real:
        measure_real(folder)
    if not artwork:
        return
    videos.mkdir(parents=True, exist_ok=True)
    seeds, outcomes, doubted, speeds = list(islice(drawn_seeds(artwork), drawn)), Counter[str](), 0, []
    with ProcessPoolExecutor() as pool:
        for seed, (outcome, has_doubts, speed) in zip(
            seeds, pool.map(partial(measure_drawn, artwork, videos), seeds), strict=True
        ):
            outcomes[outcome] += 1
            doubted += has_doubts and outcome in ("exact", "unordered")
            speeds.append(speed)
            click.echo(f"{seed}: {outcome}\n" * verbose, err=True, nl=False)
    counts = "; ".join(f"{words}: {outcomes[name]}" for name, words in OUTCOMES.items())
    slow = sum(speed < 5 for speed in speeds)
    print_row(
        f"{drawn} drawn", f"{counts}; right, with a doubt: {doubted}", f"median {median(speeds):.1f}×; {slow} under 5×"
    )


if __name__ == "__main__":
    main()

"""How well screenshots are read: python -m benchmarks.pictures --real FOLDER --artwork FOLDER"""

import csv
import io
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

import click

from solitaire_solver import Game, InputError, Scan, numbered_deal, scan
from solitaire_solver.games.cards import IS_RED, PACK, UNKNOWN, Card

from .running import print_header, print_row

FIRST = 70_000_000


class Known(NamedTuple):
    """A picture and its table. A covered card that shows only its colour may be given as `7r` or `7b`."""

    name: str
    content: bytes
    columns: list[list[Card]]
    foundations: list[Card]
    waste: list[Card]  # as far down as is known


def real_pictures(folder: Path) -> Iterator[Known]:
    """Its `truth.tsv` has `file`, `columns` such as `0 KS | 1 9H 8C | ...`, `foundations` and `waste`."""
    with (folder / "truth.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            columns = [[UNKNOWN] * int(down) + up for down, *up in map(str.split, row["columns"].split("|"))]
            tops = (row[pile].strip("-").split() for pile in ("foundations", "waste"))
            yield Known(row["file"], (folder / row["file"]).read_bytes(), columns, *tops)


def drawn_pictures(folder: Path, count: int) -> Iterator[Known]:
    """Games that a careless player has begun, with the decks and fonts that training never sees."""
    from solitaire_solver.training.vision.drawing.artwork import Artwork
    from solitaire_solver.training.vision.drawing.chance import Chance
    from solitaire_solver.training.vision.drawing.layouts import Table
    from solitaire_solver.training.vision.drawing.screenshots import draw_screenshot, worn

    artwork = Artwork(folder, held_out=True)
    for seed in range(FIRST, FIRST + count):
        chance, game = Chance(seed), Game(numbered_deal(seed))
        for _ in range(chance.randrange(150)):
            if moves := [move for move in game.legal_moves() if " f " not in move]:
                game.play(chance.choice(moves))
        seen = game.view
        columns = [
            (down, [*map(PACK.index, cards[down:])]) for cards, down in zip(seen.columns, seen.hidden, strict=True)
        ]
        tops = [*map(PACK.index, seen.foundations), None, None, None, None][:4]
        table = Table(columns, chance.sample(tops, 4), [*map(PACK.index, seen.waste[-3:])], bool(seen.stock))
        shot = draw_screenshot(chance, artwork, table, chance.randint(64, 150), is_whole_screen=True)
        picture = worn(chance, shot, min(1, 1600 / max(shot.picture.size)), compressed=0).picture
        picture.save(file := io.BytesIO(), "JPEG", quality=chance.randint(70, 92))
        yield Known(str(seed), file.getvalue(), [*map(list, seen.columns)], [*seen.foundations], [*seen.waste])


def errors_in(found: Scan, known: Known) -> Iterator[tuple[str, bool]]:
    """Each difference, and whether it was marked. A covered suit that is marked unsure is none."""
    columns = known.columns
    if list(map(len, columns)) != list(map(len, found.columns)) == list(map(len, columns[::-1])):
        columns = columns[::-1]  # late in a game, nothing shows that it was dealt from the right
    for number, (read, real) in enumerate(zip(found.columns, columns, strict=True), 1):
        pile, what = f"t{number}", f"{' '.join(read)} for {' '.join(real)}"
        if (len(read), read.count(UNKNOWN)) != (len(real), real.count(UNKNOWN)):
            yield f"{pile}: {what}", pile in found.unsure
            continue
        for card, right in zip(read, real, strict=True):
            is_twin = card != read[-1] and card in found.unsure and _colour(card) == _colour(right)
            if card != right and not is_twin:
                yield f"{pile}: {card} for {right}", card in found.unsure or pile in found.unsure
    depth = max(1, min(len(found.waste), len(known.waste)))
    for pile, tops, real in (
        ("f", sorted(found.foundations), sorted(known.foundations)),
        ("w", [*found.waste[-depth:]], known.waste[-depth:]),
    ):
        if tops != real:
            wrong = set(tops) - set(real)
            is_marked = pile in found.unsure or (len(tops) == len(real) and bool(wrong) and wrong <= set(found.unsure))
            yield f"{pile}: {' '.join(tops)} for {' '.join(real)}", is_marked


def _colour(card: Card) -> str:
    return card[0] + "br"[IS_RED[card]] if card in PACK else card


def measure(label: str, pictures: Iterable[Known], is_verbose: bool) -> None:
    right, silent, refused, covered, others, seconds = 0, 0, 0, list[int](), list[int](), list[float]()
    for known in pictures:
        began = time.process_time()
        try:
            found = scan(io.BytesIO(known.content))
        except InputError as error:
            refused += 1
            click.echo(f"{known.name}: {error}\n" * is_verbose, err=True, nl=False)
            continue
        finally:
            seconds.append(time.process_time() - began)
        assert isinstance(found, Scan)
        errors = dict(errors_in(found, known))
        right, silent = right + (not errors), silent + (not all(errors.values()))
        covered.append(len({card for cards in found.columns for card in cards[:-1]} & set(found.unsure)))
        others.append(len(found.unsure) - covered[-1])
        if is_verbose and (errors or found.unsure):
            listed = "; ".join(what + " (NOT MARKED)" * (not is_marked) for what, is_marked in errors.items())
            click.echo(f"{known.name}: {listed or 'right'}. Unsure: {' '.join(found.unsure)}", err=True)
    shares = (f"{number} ({number / len(seconds):.0%})" for number in (right, silent, refused))
    print_row(
        label, str(len(seconds)), *shares, f"{mean(covered):.2f}", f"{mean(others):.2f}", f"{median(seconds):.2f}"
    )


@click.command(help=__doc__)
@click.option("--real", type=click.Path(True, False, path_type=Path), multiple=True, help="Pictures and a truth.tsv.")
@click.option("--artwork", type=click.Path(True, False, path_type=Path), help="As training fetches it.")
@click.option("--drawn", default=300, show_default=True, help="Pictures to draw with it.")
@click.option("--verbose", is_flag=True, help="List every error and doubt.")
def main(real: tuple[Path, ...], artwork: Path | None, drawn: int, verbose: bool) -> None:
    print_header(
        "", "pictures", "right", "error not marked", "refused", "covered cards unsure", "else unsure", "seconds"
    )
    for folder in real:
        measure(folder.name, real_pictures(folder), verbose)
    if artwork:
        measure("drawn", drawn_pictures(artwork, drawn), verbose)


if __name__ == "__main__":
    main()

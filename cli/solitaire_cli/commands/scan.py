import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import click

from solitaire_solver import InputError, Recording, Scan
from solitaire_solver.formats.deals.pictures import deal_to_save, recording_fields, scan_fields, scan_text
from solitaire_solver.formats.text.narration import length_words
from solitaire_solver.formats.transcripts.writing import format_game, format_of
from solitaire_solver.games.deal import Deal
from solitaire_solver.games.rules import Settings
from solitaire_solver.support.files import is_a_stream, write_text
from solitaire_solver.support.overwriting import refuse_inputs, require_empty
from solitaire_solver.support.sources import source_of
from solitaire_solver.vision.files import scanned

from ..display import Terminal, bold, show, show_json
from ..options import INPUT, OUTPUT, force_option, json_option, left_option, rule_options, settings_in
from ..scan_text import numbered_path, recording_notes, remarks_on, table_lines


class Found(NamedTuple):
    """A table or a game, in each form."""

    lines: list[str]
    fields: dict[str, Any]
    text: partial[str]  # raises if it cannot be saved


@click.command("scan")
@click.argument("files", type=INPUT, nargs=-1, required=True, metavar="FILE...")
@rule_options
@left_option
@click.option("-o", "--output", type=OUTPUT, help="Save the table or the game (.txt, .json), with what is unsure.")
@force_option
@json_option
def command(files: tuple[str, ...], output: Path | None, force: bool, as_json: bool, **options: Any) -> None:
    """Read the table in a screenshot of Klondike, or the game in a video or in several screenshots.

    A screenshot is a PNG, JPEG or WebP. A video is an MP4, MOV, WebM, MKV or AVI, and needs the extra `video`.
    `play`, `hint` and `analyze` take the pictures themselves, or what -o saves.

    \b
    Examples:
      solitaire-solve scan shot.png
      solitaire-solve scan shot.png --draw 3 --left-to-draw 12 -o table.txt
      solitaire-solve scan game.mp4 -o game.txt
    """
    settings, left = settings_in(options), options["left_to_draw"]
    if output:
        if format_of(output) not in ("text", "json"):
            raise InputError(f"a table or a game is saved as text or as JSON, not as {output.suffix}")
        refuse_inputs(output, *files)
    read = scanned([*map(source_of, files)], settings, Terminal())
    every = [_table(read, settings, left)] if isinstance(read, Scan) else list(_games(read.recording(left)))
    for found in every:
        show_json(found.fields) if as_json else show(*found.lines)
    if output:
        _save(every, output, files, force)


def _table(scan: Scan, settings: Settings, left: int | None) -> Found:
    doubts = (
        "What has a star is unsure: a card, or the number of cards in a pile." if scan.unsure else "Nothing is unsure."
    )
    lines = [*table_lines(scan), "", doubts, *remarks_on(scan, ())]
    return Found(lines, scan_fields(scan, settings, left), partial(scan_text, scan, settings, left))


def _games(last: Recording) -> Iterator[Found]:
    for number, game in enumerate(games := (*last.earlier, last), 1):
        table = Deal(game.last_table, game.rules).solitaire
        title = f"Game {number} of {len(games)}: " if last.earlier else ""
        outcome = "Won in" if game.is_won else "Followed for"
        start = "" if game.first_table.is_fresh() else ", from a game under way"
        notes = [f"{outcome} {length_words(game.moves)}{start}.", *recording_notes(game)]
        lines = [*[""] * (number > 1), bold(f"{title}{game.rules}"), "", *table.table(), "", *notes]
        remark = "\n# ".join(["Read from a recording.", *notes])
        yield Found(lines, recording_fields(game), partial(format_game, deal_to_save(game), game.moves, remark, "text"))


def _save(every: list[Found], output: Path, inputs: tuple[str, ...], force: bool) -> None:
    """No file is written unless all can be."""
    paths = [output if is_a_stream(output) else numbered_path(output, number + 1) for number in range(len(every))]
    texts = [found.text().rstrip("\n") for found in every]
    for path in paths:
        refuse_inputs(path, *inputs)
        if not force:
            require_empty(path)
    for found, text, path in zip(every, texts, paths, strict=True):
        content = json.dumps(found.fields) if format_of(output) == "json" else text
        write_text(path, f"{content}\n", None if force else partial(require_empty, path))
    if every[1:]:
        Terminal().note(f"The games are saved in {', '.join(map(str, dict.fromkeys(paths)))}.")

import json
from functools import partial
from pathlib import Path
from typing import Any

import click

from solitaire_solver import InputError, scan
from solitaire_solver.formats.deals.pictures import scan_fields, scan_text
from solitaire_solver.formats.transcripts.writing import format_of
from solitaire_solver.support.files import write_text
from solitaire_solver.support.overwriting import refuse_inputs, require_empty
from solitaire_solver.support.sources import source_of

from ..display import show, show_json
from ..options import INPUT, OUTPUT, force_option, json_option, left_option, rule_options, settings_in
from ..scan_text import remarks_on, table_lines


@click.command("scan")
@click.argument("picture", type=INPUT)
@rule_options
@left_option
@click.option("-o", "--output", type=OUTPUT, help="Save the table (.txt, .json), with what is unsure.")
@force_option
@json_option
def command(picture: str, output: Path | None, force: bool, as_json: bool, **options: Any) -> None:
    """Read the table in a screenshot of Klondike: PNG, JPEG or WebP.

    A star marks what is unsure. `play` and `hint` take the picture itself, or the table that -o saves.

    \b
    Examples:
      solitaire-solve scan shot.png
      solitaire-solve scan shot.png --draw 3 --left-to-draw 12 -o table.txt
    """
    settings = settings_in(options)
    if output:
        if format_of(output) not in ("text", "json"):
            raise InputError(f"a table is saved as text or as JSON, not as {output.suffix}")
        refuse_inputs(output, picture)
    found = scan(source_of(picture))
    fields = scan_fields(found, settings, options["left_to_draw"])
    if as_json:
        show_json(fields)
    else:
        doubts = (
            "What has a star is unsure: a card, or the number of cards in a pile."
            if found.unsure
            else "Nothing is unsure."
        )
        show(*table_lines(found), "", doubts, *remarks_on(found, ()))
    if output:
        text = scan_text(found, settings, options["left_to_draw"])
        text = json.dumps(fields) if format_of(output) == "json" else text
        write_text(output, f"{text}\n", None if force else partial(require_empty, output))

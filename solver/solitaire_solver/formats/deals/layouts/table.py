"""The table of Klondike's formats, each with its signature, its reader and its writer."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ....games.klondike.drawing import deal_text
from ....games.klondike.position import Position
from ...text.lines import Line
from . import (
    documents,
    klondike_solver,
    kpat,
    ksolve,
    plain,
    pysol,
    sigoden,
    solvitaire,
    solvitaire_board,
    textarena,
    typed,
)
from .draft import ParsedLayout


class Format(NamedTuple):
    """One way of writing a deal. A format with no signature (`begins`) is read by the grammar of typed deals."""

    write: Callable[[Position], str] | None = None
    begins: str | None = None  # a pattern for its first line
    extent: Callable[[Iterator[str]], int] = lambda _: 1  # counts its lines; 0 if the text is of another format
    read: Callable[[Line], ParsedLayout] | None = None
    holds_games_under_way: bool = False


FORMATS = {
    "text": Format(deal_text, holds_games_under_way=True),
    "cards": Format(plain.write_list),
    "columns": Format(typed.write_columns),
    "rows": Format(typed.write_rows),
    "klondike-solver": Format(
        klondike_solver.write_digits,
        klondike_solver.DIGITS,
        klondike_solver.extent_of_digits,
        klondike_solver.read_digits,
    ),
    "diagram": Format(
        klondike_solver.write_diagram,
        klondike_solver.DIAGRAM,
        klondike_solver.extent_of_diagram,
        klondike_solver.read_diagram,
    ),
    "pysol": Format(pysol.write),
    "solvitaire": Format(solvitaire.write, holds_games_under_way=True),  # the format `json` reads it
    "json": Format(None, documents.JSON, documents.extent_of_json, documents.read_json),
    "page": Format(None, documents.PAGE, documents.extent_of_markup, documents.read_page),
    "kpat": Format(None, kpat.BEGINS, documents.extent_of_markup, kpat.read),
    "number": Format(None, klondike_solver.NUMBER, read=klondike_solver.read_number),
    "board": Format(None, solvitaire_board.BEGINS, solvitaire_board.extent, solvitaire_board.read),
    "ksolve": Format(None, ksolve.BEGINS, ksolve.extent, ksolve.read),
    "sigoden": Format(None, sigoden.BEGINS, sigoden.extent, sigoden.read),
    "textarena": Format(None, textarena.BEGINS, textarena.extent, textarena.read),
}
WRITTEN = tuple(name for name, format in FORMATS.items() if format.write)
